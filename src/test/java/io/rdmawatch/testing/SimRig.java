package io.rdmawatch.testing;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.fabric.FabricCounter;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.sim.fabric.FatTree;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimFabric;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.sim.fabric.SimTransport;
import io.rdmawatch.source.fabric.NodeNameMap;
import io.rdmawatch.source.fabric.mad.Pace;
import io.rdmawatch.source.fabric.mad.Transport;
import io.rdmawatch.source.fabric.sweep.NativeFabric;
import io.rdmawatch.source.fabric.sweep.NativeSettings;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The native backend on a simulated fat tree without faults, in virtual time. Change the fields before the first sweep. */
public final class SimRig {
    public final VirtualTime time = new VirtualTime();
    public final SimFabric fabric;
    public SweepScope scope = SweepScope.of(FabricCounter.Group.BASE);
    public Duration discoveryInterval = Duration.ofMinutes(1);
    public NodeNameMap names = NodeNameMap.EMPTY;
    public double loss;
    public UnaryOperator<Transport> wire = UnaryOperator.identity();
    private NativeFabric source;

    public SimRig(int hosts) {
        this(hosts, 1, 1);
    }

    public SimRig(int hosts, int adaptersPerHost, long seed) {
        fabric = FatTree.build(hosts, adaptersPerHost, seed, time);
    }

    public NativeFabric source() {
        if (source == null) {
            var settings = new NativeSettings(
                    scope, Pace.DEFAULT, discoveryInterval, Duration.ofSeconds(8), true, () -> names);
            source = new NativeFabric(
                    () -> wire.apply(new SimTransport(fabric, Duration.ofNanos(20_000), loss, 1)), settings, time);
        }
        return source;
    }

    public FabricSnapshot sweep() {
        return source().read();
    }

    /** Lets time pass as in a running agent, which tends its source every second. */
    public void idle(int seconds) {
        for (int second = 0; second < seconds; second++) {
            time.advance(Duration.ofSeconds(1));
            source().tend();
        }
    }

    public SimPort port(String device, int number) {
        return fabric.device(device).port(number);
    }

    public static OptionalLong value(FabricSnapshot snapshot, SimPort port, FabricCounter counter) {
        int row = snapshot.topology().rowOf(port.id());
        return row >= 0 && snapshot.counters().has(row, counter)
                ? OptionalLong.of(snapshot.counters().get(row, counter))
                : OptionalLong.empty();
    }

    public static Attempt attempt(FabricSnapshot snapshot, SimDevice device) {
        return snapshot.readings().get(snapshot.topology().indexOf(device.guid)).base();
    }

    public static FabricPort found(FabricSnapshot snapshot, SimPort port) {
        return snapshot.topology().portAt(snapshot.topology().rowOf(port.id()));
    }

    /** The names of the devices that were not read in full. */
    public static List<String> failed(FabricSnapshot snapshot) {
        return IntStream.range(0, snapshot.readings().size())
                .filter(i -> snapshot.readings().get(i).base() != null
                        && !snapshot.readings().get(i).base().isOk())
                .mapToObj(i -> snapshot.topology().devices().get(i).name())
                .toList();
    }
}
