package io.rdmawatch.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.prometheus.CableMetrics;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.source.fabric.registers.RegisterTrial;
import io.rdmawatch.source.fabric.registers.SwitchSensors;
import io.rdmawatch.source.mad.Payload;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.testing.CableOutputs;
import io.rdmawatch.testing.Series;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.WatchedCables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What is read of cables: the devices' registers, and the stored history of serial numbers. */
final class CableFuzz {
    private CableFuzz() {}

    /** Each four bytes name a register, some of its responses, a place in them and a new value. What comes of it is judged and written. */
    static FuzzTarget registers(Path scratch) {
        return new FuzzTarget("registers", List.of(new byte[] {3, 1, 104, 27, 7, 2, 60, 1, 9, 1, 41, 30}), input -> {
            Path folder = Files.createDirectories(scratch.resolve("registers"));
            Files.deleteIfExists(folder.resolve("modules.json"));
            WatchedCables watched = small(folder);
            var responses = new AtomicInteger();
            watched.tap.onArrival = seen -> {
                if (seen.query().payload() instanceof Payload.RegisterRead read) {
                    int response = responses.getAndIncrement();
                    for (int i = 0; i + 3 < input.length; i += 4) {
                        if (Math.floorMod(input[i], Register.values().length)
                                        == read.register().ordinal()
                                && response % Math.max(1, input[i + 1]) == 0) {
                            seen.mad()[Byte.toUnsignedInt(input[i + 2])] = input[i + 3];
                        }
                    }
                }
                return List.of(seen);
            };
            watched.rounds(2);
            watched.flap(watched.rig.port("leaf01", 2), 1);
            watched.rounds(2);
            write(watched);
            FabricSnapshot sweep = watched.rig.sweep();
            new SwitchSensors(watched.registers, watched.rig.time)
                    .read(sweep.topology().devices());
            RegisterTrial.run(watched.registers, sweep);
        });
    }

    static FuzzTarget history(Path scratch) throws Exception {
        Path folder = Files.createDirectories(scratch.resolve("modules"));
        Path file = folder.resolve("modules.json");
        WatchedCables first = small(folder);
        first.rounds(1);
        first.rig.port("node002 mlx5_0", 1).receiver().module.serialNumber = "NEW";
        first.rounds(3);
        return FuzzTarget.ofFile(
                "modules",
                file,
                _ -> {
                    WatchedCables watched = small(folder);
                    Files.deleteIfExists(folder.resolve("modules.json.damaged-1"));
                    watched.rounds(1);
                    watched.rig.port("leaf01", 2).add(Counters.SYMBOL_ERRORS, 9000);
                    watched.rounds(2);
                    write(watched);
                },
                Files.readString(file));
    }

    /** One switch with two hosts. */
    private static WatchedCables small(Path folder) {
        var rig = new SimRig();
        List<SimDevice> hosts = Stream.of("node001 mlx5_0", "node002 mlx5_0")
                .map(name -> rig.fabric.add(NodeKind.ADAPTER, name, 1))
                .toList();
        SimDevice leaf = rig.fabric.add(NodeKind.SWITCH, "leaf01", 4);
        IntStream.range(0, hosts.size())
                .forEach(i -> rig.fabric.plug(hosts.get(i).port(1), leaf.port(i + 1)));
        return new WatchedCables(rig, folder);
    }

    private static void write(WatchedCables watched) {
        assertThat(CableOutputs.text(watched.json())).doesNotContain("\u001b", "NaN", "Infinity");
        assertThat(new String(Json.line(Json.of(watched.json())), UTF_8)).doesNotContain(":\"NaN\"", "Infinity\"");
        Series.of(out -> new CableMetrics().write(watched.observation(), out));
    }
}
