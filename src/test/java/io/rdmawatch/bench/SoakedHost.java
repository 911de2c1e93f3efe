package io.rdmawatch.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.agent.NodeMonitor;
import io.rdmawatch.agent.NodeStateStore;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.output.prometheus.HealthMetrics;
import io.rdmawatch.output.prometheus.HostMetrics;
import io.rdmawatch.output.prometheus.TextWriter;
import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.source.host.InterfaceSource;
import io.rdmawatch.store.History;
import io.rdmawatch.store.StateFolder;
import io.rdmawatch.testing.FakeNetdevs;
import io.rdmawatch.testing.MovingClock;
import io.rdmawatch.testing.SysfsTree;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A host on which something goes wrong every few polls: read, judged, stored and written as in the agent. */
final class SoakedHost {
    private static final Duration INTERVAL = Duration.ofSeconds(15);

    final Map<Health, Integer> verdicts = new EnumMap<>(Health.class);
    private final Random random = new Random(1);
    private final MovingClock clock = new MovingClock();
    private final SysfsTree tree;
    private final List<AdapterFiles> adapters;
    private final Set<AdapterFiles> unplugged = new HashSet<>();
    private final NodeMonitor monitor;
    private final FakeNetdevs kernel;
    private final FakeNetdevs.Nic nic;
    private HostSnapshot latest;
    private long errors;

    SoakedHost(Path folder) {
        tree = new SysfsTree(folder);
        adapters = List.of(tree.infiniBand("mlx5_0"), tree.infiniBand("mlx5_1"), tree.roce("mlx5_2"));
        tree.efa("efa_0");
        kernel = new FakeNetdevs(tree);
        nic = kernel.on(adapters.getLast(), "mlx5").cabledTo("leaf1", "swp1");
        InterfaceSource source = kernel.source(clock);
        var state = new StateFolder(folder.resolve("state"));
        var store = new NodeStateStore(
                state, new History(state, History.Bounds.DEFAULT, clock), HealthRules.DEFAULT, INTERVAL);
        monitor = NodeMonitor.of(
                HealthRules.DEFAULT,
                () -> {
                    latest = source.read();
                    return Observation.of(latest);
                },
                store,
                INTERVAL,
                clock,
                UnaryOperator.identity());
    }

    void poll() throws InterruptedException {
        if (random.nextInt(40) == 0) {
            disturb(adapters.get(random.nextInt(adapters.size())));
        }
        step();
    }

    /** Puts every adapter back, so that samples compare like with like. */
    void repair() throws InterruptedException {
        unplugged.forEach(AdapterFiles::plugIn);
        unplugged.clear();
        adapters.forEach(adapter -> adapter.up().counter("port_rcv_errors", 0));
        for (int i = 0; i < 500; i++) {
            step();
        }
    }

    private void step() throws InterruptedException {
        clock.advance(INTERVAL);
        tree.pass(INTERVAL);
        kernel.asked.clear();
        Verdict verdict = monitor.monitor().poll();
        assertThat(verdict.notes()).isEmpty();
        verdicts.merge(verdict.health(), 1, Integer::sum);
        var out = new TextWriter(OutputStream.nullOutputStream());
        HostMetrics.write(latest, out);
        HealthMetrics.write(verdict, out);
    }

    private void disturb(AdapterFiles adapter) throws InterruptedException {
        if (unplugged.remove(adapter)) {
            adapter.plugIn();
            return;
        }
        switch (random.nextInt(12)) {
            case 0 -> adapter.down();
            case 1 -> unplugged.add(adapter.unplug());
            case 2 -> tree.reboot();
            case 3 -> clock.advance(Duration.ofMinutes(random.nextInt(-90, 90)));
            case 4 -> monitor.clear();
            case 5 -> adapter.set(adapter.counterPath("port_rcv_errors"), "N/A (no PMA)");
            case 8 ->
                nic.add("rx_prio3_pause_duration", random.nextInt(9_000_000))
                        .add("rx_crc_errors_phy", random.nextInt(50));
            case 6, 7 -> adapter.counter("symbol_error", (errors += random.nextInt(3000)) % 65_536);
            default -> adapter.up().counter("port_rcv_errors", 0);
        }
    }
}
