package io.rdmawatch.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.model.GoDuration;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterFolder;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.source.mad.CounterCapabilities;
import io.rdmawatch.store.CableFile;
import io.rdmawatch.store.History;
import io.rdmawatch.store.StateFolder;
import io.rdmawatch.testing.InMemory;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.SysfsTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One table of faults on a 400 Gb/s link, put to the host's judge and to the sweeper's, through their real stores. */
class OneJudgeTest {
    private static final Duration POLL = Duration.ofSeconds(15);

    /**
     * Steps are parted by semicolons, and each ends with a reading. {@code NAME+N} counts errors, {@code clear} clears the counters,
     * {@code reboot} reboots the host, and a duration takes the place of the usual 15 s.
     */
    private static final String FAULTS = """
            HEALTHY   |                      | symbol_error+9
            DEGRADED  |                      | symbol_error+10
            DEGRADED  |                      | symbol_error+100
            DEGRADED  |                      | symbol_error+1440
            UNHEALTHY |                      | symbol_error+1441
            UNHEALTHY |                      | symbol_error+800; 30m; symbol_error+800
            DEGRADED  |                      | symbol_error+800; 61m; symbol_error+800
            HEALTHY   |                      | 24h symbol_error+200
            UNHEALTHY |                      | symbol_error+9000; 9m
            HEALTHY   |                      | symbol_error+9000; 10m
            DEGRADED  |                      | symbol_error+100; symbol_error+100
            UNHEALTHY |                      | symbol_error+100; symbol_error+100; symbol_error+100
            DEGRADED  |                      | symbol_error+100; symbol_error+100; 15s; symbol_error+100
            DEGRADED  |                      | symbol_error+59; symbol_error+59; symbol_error+59
            DEGRADED  |                      | 1s symbol_error+33; 1s symbol_error+33; 1s symbol_error+33
            UNHEALTHY |                      | 1s symbol_error+34; 1s symbol_error+33; 1s symbol_error+33
            DEGRADED  |                      | symbol_error+900; symbol_error+1; symbol_error+1
            UNHEALTHY |                      | port_rcv_errors+2000
            HEALTHY   |                      | port_rcv_errors+2000 port_rcv_remote_physical_errors+2000
            DEGRADED  |                      | link_error_recovery+10
            UNHEALTHY |                      | local_link_integrity_errors+1
            UNHEALTHY |                      | excessive_buffer_overrun_errors+1
            DEGRADED  |                      | link_downed+2
            UNHEALTHY |                      | link_downed+1; 20m link_downed+1; 20m link_downed+1
            DEGRADED  |                      | link_downed+1 symbol_error+65000
            DEGRADED  |                      | link_downed+1 port_rcv_errors+999 local_link_integrity_errors+9
            UNHEALTHY |                      | link_downed+1 port_rcv_errors+50000
            UNHEALTHY |                      | link_downed+1 local_link_integrity_errors+10
            HEALTHY   |                      | symbol_error+5; clear
            UNHEALTHY |                      | symbol_error+5; clear symbol_error+50000
            UNHEALTHY |                      | clear link_downed+40
            HEALTHY   |                      | reboot link_downed+2 symbol_error+60000
            UNHEALTHY |                      | reboot link_downed+40
            UNHEALTHY |                      | reboot link_downed+1 port_rcv_errors+50000
            UNHEALTHY |                      | symbol_error+70000; 5h
            UNHEALTHY |                      | symbol_error+65000; 5m symbol_error+1000; 5h
            HEALTHY   |                      | symbol_error+70000; 5h; clear
            DEGRADED  |                      | link_downed+1 symbol_error+70000; 5h
            HEALTHY   | symbol_error=off     | symbol_error+70000
            HEALTHY   | LinkDownedCounter=off | link_downed+40
            UNHEALTHY | 1                    | symbol_error+1
            HEALTHY   | 1                    | symbol_error+0; reboot link_downed+2 symbol_error+60000
            HEALTHY   | symbol_error=5000    | symbol_error+4999
            UNHEALTHY | PortRcvErrors=3/1m   | port_rcv_errors+2; port_rcv_errors+1
            HEALTHY   | PortRcvErrors=3/1m   | port_rcv_errors+2; 1m; port_rcv_errors+1
            """;

    static Stream<String> faults() {
        return FAULTS.lines();
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultGetsOneVerdictFromBothJudgesAtAnyUptimeAndThroughRestarts(
            String row, @TempDir(factory = InMemory.class) Path folder) throws Exception {
        String[] cells = row.split("\\s*\\|\\s*", -1);
        var rules = new HealthRules(
                Thresholds.parse(cells[1].isEmpty() ? List.of() : List.of(cells[1]), _ -> List.of()),
                OptionalInt.empty(),
                0,
                Duration.ofMinutes(10),
                _ -> true);
        var verdicts = new TreeMap<String, Health>();
        for (String uptime : List.of("", "4m; ", "2h; 2h; ")) {
            for (boolean restarts : List.of(false, true)) {
                var link = new WatchedLink(Files.createTempDirectory(folder, null), rules, restarts);
                for (String step : (uptime + cells[2]).split("; ", -1)) {
                    link.take(step);
                }
                verdicts.put("host after " + uptime + "restarts " + restarts, link.verdict.health());
                verdicts.put("link after " + uptime + "restarts " + restarts, link.report.health());
                assertThat(link.report.hostsToDrain().contains("node002"))
                        .isEqualTo(link.report.health() == Health.UNHEALTHY);
                link.node.monitor().close();
            }
        }

        assertThat(verdicts.values()).as("%s", verdicts).hasSize(12).containsOnly(Health.valueOf(cells[0]));
    }

    /** One cable, whose host end counts the same in sysfs and in MADs. */
    private static final class WatchedLink {
        private final SimRig rig = new SimRig(2);
        private final SimPort port = rig.port("node002 mlx5_0", 1);
        private final Map<String, Long> counts = new HashMap<>();
        private final SysfsTree tree;
        private final AdapterFiles adapter;
        private final StateFolder state;
        private final HealthRules rules;
        private final boolean restarts;
        private long traffic = 1_000_000;
        private NodeMonitor node;
        private Monitor<FabricState, LinkReport> links;
        private Verdict verdict;
        private LinkReport report;

        WatchedLink(Path folder, HealthRules rules, boolean restarts) throws InterruptedException {
            this.rules = rules;
            this.restarts = restarts;
            tree = new SysfsTree(folder);
            adapter = tree.infiniBand("mlx5_0");
            state = new StateFolder(folder.resolve("state"));
            rig.discoveryInterval = Duration.ZERO;
            // Error counters as narrow as those in sysfs.
            port.device.counters = new CounterCapabilities(CounterCapabilities.EXTENDED_WIDTH, 0);
            start();
            take("15s");
        }

        void take(String step) throws InterruptedException {
            Duration wait = POLL;
            for (String word : step.split(" ", -1)) {
                if (word.contains("+")) {
                    count(word.substring(0, word.indexOf('+')), Long.parseLong(word.substring(word.indexOf('+'))));
                } else if (word.equals("clear") || word.equals("reboot")) {
                    clear(word.equals("reboot"));
                } else {
                    wait = GoDuration.parse(word);
                }
            }
            rig.time.advance(wait);
            tree.pass(wait);
            adapter.counter("port_rcv_data", ++traffic);
            if (restarts) {
                node.monitor().close();
                start();
            }
            verdict = node.monitor().poll();
            report = links.poll();
        }

        private void count(String file, long amount) {
            Counter counter = CounterCatalogue.describe(CounterFolder.COUNTERS, file, false);
            adapter.counter(file, Math.min(counts.merge(file, amount, Long::sum), counter.maxValue()));
            port.add(counter, amount);
            if (counter.equals(Counters.LINK_DOWNED)) {
                port.farEnd().add(counter, amount);
            } else if (counter.equals(Counters.REMOTE_PHYSICAL_ERRORS)) {
                // The link that did the damage, so that the switch is not blamed for it.
                rig.port("leaf01", 1).add(Counters.RECEIVE_ERRORS, 1);
            }
        }

        private void clear(boolean reboot) {
            counts.keySet().forEach(file -> adapter.counter(file, 0));
            counts.clear();
            traffic = 0;
            port.clearCounters();
            if (reboot) {
                tree.reboot();
            }
        }

        private void start() {
            var history = new History(state, History.Bounds.DEFAULT, rig.time);
            node = NodeMonitor.of(
                    rules,
                    () -> Observation.of(tree.read(rig.time)),
                    new NodeStateStore(state, history, rules, POLL),
                    POLL,
                    rig.time,
                    UnaryOperator.identity());
            links = new Monitor<>(
                    new FabricTarget(rules, rig::observe),
                    new LinkStateStore(new CableFile(state, ""), history, Shard.WHOLE),
                    Optional.empty(),
                    POLL,
                    rig.time);
        }
    }
}
