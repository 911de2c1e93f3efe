package io.rdmawatch.source.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.source.mad.CounterField;
import io.rdmawatch.source.mad.CounterLayout;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Ibsim;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import io.rdmawatch.testing.Series;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The native backend through the real libibumad, beside the real tools. */
class IbsimIT {
    private static final Pattern LINK = Pattern.compile(
            "(SW|CA) +\\d+ +(\\d+) (0x\\w+) 4x EDR - (SW|CA) +(\\d+) +(\\d+) (0x\\w+) \\( '(.*)' - '(.*)' \\)");

    @TempDir
    Path folder;

    private Ibsim fabric;

    @BeforeEach
    void start() throws Exception {
        fabric = new Ibsim(folder, 4, 2, 4);
    }

    @AfterEach
    void stop() {
        fabric.close();
    }

    @Test
    void countersAndLinksAgreeWithPerfqueryAndIbnetdiscoverAfterACableIsPulled() throws Exception {

        var injected = new LinkedHashMap<String, Long>();
        for (Counter counter : CounterField.ALL.stream()
                .filter(field -> field.layout() == CounterLayout.ERRORS || field.layout() == CounterLayout.WAIT)
                .map(CounterField::counter)
                .toList()) {
            injected.put("PortCounters." + counter.specName(), injected.size() + 1L);
        }
        injected.put("PortCountersExtended.PortMulticastRcvPkts", 9_000_000_000L);
        injected.put("PortRcvErrorDetails.PortLoopingErrors", 77L);
        for (Map.Entry<String, Long> counter : injected.entrySet()) {
            fabric.console("PerformanceSet \"leaf3\"[2] " + counter.getKey() + "=" + counter.getValue());
        }
        fabric.console("Unlink \"leaf2\"[3]");

        String links = fabric.tool("ibnetdiscover", "--ports");
        String leaf = guidOf("leaf3", links);
        String before = fabric.tool("perfquery", "-x", "-G", leaf, "2");
        Run run = fabric.rdmawatch("metrics", "--fabric", "--collector.switch.rcv-err-details");
        String after = fabric.tool("perfquery", "-x", "-G", leaf, "2");
        String errors = fabric.tool("perfquery", "-G", leaf, "2") + fabric.tool("perfquery", "-E", "-G", leaf, "2");
        Map<String, Double> series = Series.parse(run.out());

        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(series.keySet())
                .filteredOn(name -> name.contains("_uplink_info"))
                .hasSize(46)
                .containsExactlyInAnyOrderElementsOf(uplinksIn(links));
        assertThat(Series.named(series, "infiniband_switch_port_state"))
                .hasSize(32)
                .allSatisfy((name, linked) ->
                        assertThat(linked).isEqualTo(name.endsWith("port=\"3\",switch=\"leaf2\"}") ? 0 : 1));
        assertThat(valueIn(errors, "SymbolErrorCounter")).isEqualTo(1);
        for (Counter counter : CounterCatalogue.onFabric()) {
            Double ours = series.get(
                    "infiniband_switch_port_" + counter.onFabric().metric() + "{guid=\"" + leaf + "\",port=\"2\"}");
            if (before.contains(counter.specName() + ":")) {
                assertThat(ours)
                        .as(counter.specName())
                        .isBetween(
                                valueIn(before, counter.specName()) * counter.scale(),
                                valueIn(after, counter.specName()) * counter.scale());
            } else if (counter.equals(Counters.QP1_DROPPED)
                    || counter.onFabric().group() == CounterGroup.FEC) {
                assertThat(ours)
                        .as("%s, which ibsim does not keep", counter.specName())
                        .isNull();
            } else {
                assertThat(ours).as(counter.specName()).isEqualTo(valueIn(errors, counter.specName()));
            }
        }
    }

    @Test
    void theAgentRidesOutTheLossOfTheSubnetManagerOfASwitchAndOfItsOwnLink() throws Exception {
        Path names = Files.writeString(folder.resolve("names"), "0x200000 \"rack 1\"\n");
        ProcessBuilder serve = Run.launcher(
                "serve",
                "--fabric",
                "--scrape.max-age=0s",
                "--fabric.discovery-interval=1s",
                "--ibnetdiscover.node-name-map=" + names,
                RunningAgent.ANY_PORT);
        serve.environment().put("XDG_STATE_HOME", folder.toString());
        try (var agent = RunningAgent.launch(fabric.attach(serve))) {
            awaitSwept(agent, 32, 16);
            assertThat(agent.scrape().keySet())
                    .anyMatch(name -> name.startsWith("infiniband_switch_info") && name.contains("switch=\"rack 1\""));
            assertThat(agent.process().descendants()).isEmpty();

            fabric.stopManager();
            Await.until(
                    "the subnet manager is missed",
                    () -> agent.scrape().get("rdmawatch_fabric_subnet_manager_up") == 0);
            awaitSwept(agent, 32, 16);
            fabric.startManager();
            Await.until(
                    "the subnet manager is back", () -> agent.scrape().get("rdmawatch_fabric_subnet_manager_up") == 1);

            fabric.console("Unlink \"leaf4\"");
            awaitSwept(agent, 24, 12);
            fabric.console("ReLink \"leaf4\"");
            awaitSwept(agent, 32, 16);

            fabric.console("Unlink \"leaf1\"[1]");
            Await.until(
                    "the failure is named",
                    () -> agent.scrape().get("rdmawatch_source_success{source=\"fabric\"}") == 0);
            assertThat(agent.log()).contains("the local port's link is down");
            fabric.console("ReLink \"leaf1\"[1]");
            awaitSwept(agent, 32, 16);
        }
    }

    @Test
    void aSwitchThatGoesAndReturnsDuringSweepsPutsNoCounterUnderAnotherName() throws Exception {
        for (int leaf = 1; leaf <= 4; leaf++) {
            fabric.console("PerformanceSet \"leaf" + leaf + "\"[2] PortCounters.SymbolErrorCounter=" + leaf);
        }
        try (var agent = RunningAgent.launch(fabric.attach(Run.launcher(
                        "serve",
                        "--fabric",
                        "--scrape.max-age=0s",
                        "--fabric.gmp-window=1",
                        "--fabric.discovery-interval=1s",
                        "--state.dir=state",
                        RunningAgent.ANY_PORT)));
                ExecutorService scraper = Executors.newSingleThreadExecutor()) {
            awaitSwept(agent, 32, 16);
            Map<String, Double> right = Series.named(agent.scrape(), "infiniband_switch_port_symbol_error_total");
            var cycling = new AtomicBoolean(true);
            Future<Integer> scrapes = scraper.submit(() -> {
                int count = 0;
                for (; cycling.get(); count++) {
                    assertThat(Series.named(agent.scrape(), "infiniband_switch_port_symbol_error_total")
                                    .entrySet())
                            .isSubsetOf(right.entrySet());
                }
                return count;
            });
            try {
                for (int round = 0; round < 25; round++) {
                    fabric.console("Unlink \"leaf3\"");
                    fabric.console("ReLink \"leaf3\"");
                }
            } finally {
                cycling.set(false);
            }

            assertThat(scrapes.get()).isPositive();
            awaitSwept(agent, 32, 16);
            assertThat(Series.named(agent.scrape(), "infiniband_switch_port_symbol_error_total"))
                    .isEqualTo(right);
        }
    }

    @Test
    void readingCablesWhereNoRegisterIsKnownAddsNoFindingAndIsSaidOnce() throws Exception {
        try (var agent = RunningAgent.launch(fabric.attach(Run.launcher(
                "serve",
                "--fabric",
                "--collector.cables",
                "--cables.interval=200ms",
                "--poll.interval=200ms",
                "--state.dir=state",
                RunningAgent.ANY_PORT)))) {
            Await.until(
                    "a later round has sent nothing",
                    () -> agent.scrape().getOrDefault("rdmawatch_cable_round_mads", 1.0) == 0);
            awaitSwept(agent, 32, 16);
            Await.until(
                    "the links are judged",
                    () -> agent.scrape().containsKey("rdmawatch_fabric_judged_timestamp_seconds"));
            Map<String, Double> series = agent.scrape();

            assertThat(Series.named(series, "rdmawatch_link_finding")).isEmpty();
            assertThat(series).containsEntry("rdmawatch_cable_devices{access=\"read\"}", 0.0);
            assertThat(Run.rdmawatch("links", "--agent", agent.url()).exitCode())
                    .isZero();
            assertThat(agent.log().lines().filter(line -> line.contains("cables:")))
                    .singleElement()
                    .asString()
                    .contains("not supported");
            assertThat(Run.rdmawatch("cables", "--agent", agent.url()))
                    .matches(run -> run.exitCode() == 1 && run.out().isEmpty())
                    .extracting(Run::err)
                    .asString()
                    .hasLineCount(1)
                    .contains("not supported");
        }
    }

    private static void awaitSwept(RunningAgent agent, int switchPorts, int adapters) throws Exception {
        Await.until(switchPorts + " switch ports and " + adapters + " adapters are swept without an error", () -> {
            Map<String, Double> series = agent.scrape();
            return Series.named(series, "infiniband_switch_port_symbol_error_total")
                                    .size()
                            == switchPorts
                    && Series.named(series, "infiniband_hca_port_symbol_error_total")
                                    .size()
                            == adapters
                    && Series.named(series, "infiniband_exporter_collect_errors").values().stream()
                            .allMatch(errors -> errors == 0);
        });
    }

    private static List<String> uplinksIn(String ibnetdiscover) {
        return LINK.matcher(ibnetdiscover)
                .results()
                .map(link -> {
                    boolean isSwitch = link.group(1).equals("SW");
                    String port = "port=\"" + link.group(2) + "\"";
                    return "infiniband_%s_uplink_info{guid=\"%s\",%s,uplink=\"%s\",uplink_guid=\"%s\",uplink_lid=\"%s\",uplink_port=\"%s\",uplink_type=\"%s\"}"
                            .formatted(
                                    isSwitch ? "switch" : "hca",
                                    link.group(3),
                                    isSwitch
                                            ? port + ",switch=\"" + link.group(8) + "\""
                                            : "hca=\"" + link.group(8) + "\"," + port,
                                    link.group(9),
                                    link.group(7),
                                    link.group(5),
                                    link.group(6),
                                    link.group(4));
                })
                .toList();
    }

    private static String guidOf(String name, String ibnetdiscover) {
        return LINK.matcher(ibnetdiscover)
                .results()
                .filter(link -> link.group(8).equals(name))
                .findFirst()
                .orElseThrow()
                .group(3);
    }

    private static double valueIn(String perfquery, String field) {
        return Double.parseDouble(Pattern.compile("(?m)^" + field + ":\\.*(\\d+)")
                .matcher(perfquery)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
