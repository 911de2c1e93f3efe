package io.rdmawatch.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.ManualPage;
import io.rdmawatch.testing.Prometheus;
import io.rdmawatch.testing.RunningAgent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Every query of every dashboard, and the rules, in a real Prometheus that scrapes the simulator. */
class DashboardQueriesIT {
    private static final Pattern LABEL_VALUES = Pattern.compile("label_values\\((.+), (\\w+)\\)");
    private static final Pattern QUERY_RESULT = Pattern.compile("query_result\\((.+)\\)");

    @TempDir
    static Path folder;

    private static RunningAgent agent;
    private static Prometheus prometheus;
    private static Map<String, String> chosen;

    @BeforeAll
    static void scrapeASimulatedClusterWithoutAClusterLabel() throws Exception {
        agent = RunningAgent.inThisJvm(
                "demo",
                "--simulate.hosts=24",
                "--collector.lldp",
                "--poll.interval=1s",
                "--scrape.max-age=0s",
                "--simulate.host-fault=mlx5_0=flapping",
                "--simulate.host-fault=mlx5_1=noisy-cable",
                "--simulate.host-fault=rdmap19s0=lossy-path");
        prometheus = new Prometheus(folder, """
                rule_files: ['%s']
                scrape_configs:
                  - job_name: agents
                    static_configs: [{targets: ['%s']}]
                """.formatted(RulesIT.RULES, agent.address()));
        String badSwitch = prometheus
                .await("rdmawatch_link_finding{kind='narrow'}")
                .keySet()
                .iterator()
                .next()
                .get("b_guid");
        chosen = Map.of(
                "cluster",
                ".*",
                "device",
                ".*",
                "namespace",
                ".*",
                "instance",
                agent.address(),
                "guid",
                badSwitch,
                "__rate_interval",
                "1m");
    }

    @AfterAll
    static void stop() throws IOException {
        try (RunningAgent _ = agent) {
            prometheus.close();
        }
    }

    @Test
    void everyQueryGivesDataWithTheLabelsThatItsPanelShows() throws Exception {
        for (Dashboard dashboard : Dashboard.all()) {
            for (JsonNode panel : dashboard.panels()) {
                for (JsonNode target : panel.get("targets")) {
                    String query = Dashboard.fill(target.get("expr").asString(), chosen);
                    var labels = new HashSet<>(Set.of("cluster", "Value"));
                    prometheus.await(query).keySet().forEach(series -> labels.addAll(series.keySet()));
                    assertThat(labels).as("%s: %s", dashboard, query).containsAll(shown(panel, target));
                }
            }
        }
    }

    @Test
    void everyVariableOffersAChoiceAndAllClustersIncludesSeriesWithoutOne() throws Exception {
        for (Dashboard dashboard : Dashboard.all()) {
            for (JsonNode variable : dashboard.variables()) {
                switch (variable.get("name").asString()) {
                    case "datasource" ->
                        assertThat(variable.get("query").asString()).isEqualTo("prometheus");
                    case "cluster" ->
                        assertThat(variable.get("allValue").asString()).isEqualTo(chosen.get("cluster"));
                    default ->
                        assertThat(choices(variable))
                                .as("%s", variable)
                                .isNotEmpty()
                                .doesNotContainNull();
                }
            }
        }
    }

    @Test
    void everyQueryInTheManualGivesData() throws Exception {
        List<String> queries = ManualPage.all().stream()
                .flatMap(page -> page.blocks("promql").stream())
                .toList();
        assertThat(queries)
                .isNotEmpty()
                .allSatisfy(query -> assertThat(prometheus.await(query)).isNotEmpty());
    }

    @Test
    void aDeviceThatPodsShareCountsForNoneOfThem() throws Exception {
        assertThat(prometheus.await("rdmawatch:pod_transmit_bytes:rate5m").keySet())
                .extracting(labels -> labels.get("namespace"))
                .containsExactlyInAnyOrder("training", "serving");
    }

    @Test
    void theInjectedFaultsRaiseTheirAlertsAndNoOtherFires() throws Exception {
        var expected = Set.of(
                "RdmaNodeUnhealthy",
                "RdmaNodeDegraded",
                "RdmaEfaDrops",
                "RdmaLinkErrors",
                "RdmaLinkFlapping",
                "RdmaLinkDegraded",
                "RdmaCableModuleFault",
                "RdmaSwitchSilent",
                "RdmaSwitchSupplyFailed");
        for (String alert : expected) {
            prometheus.await("ALERTS{alertname='" + alert + "'}");
        }
        assertThat(prometheus.query("ALERTS{alertstate='firing'}").keySet())
                .extracting(labels -> labels.get("alertname"))
                .isSubsetOf(expected);
        assertThat(prometheus.query("ALERTS{alertname='RdmaEfaDrops'}").keySet())
                .extracting(labels -> labels.get("eni_id"))
                .containsExactly("eni-05151a7ed3b41c9a0");
    }

    private static List<String> shown(JsonNode panel, JsonNode target) {
        var labels = new ArrayList<>(
                panel.at("/transformations/0/options/renameByName").propertyNames());
        Pattern.compile("\\{\\{(\\w+)}}")
                .matcher(target.path("legendFormat").asString(""))
                .results()
                .forEach(label -> labels.add(label.group(1)));
        return labels;
    }

    private static List<String> choices(JsonNode variable) throws Exception {
        String query = Dashboard.fill(variable.get("query").asString(), chosen);
        Matcher values = LABEL_VALUES.matcher(query);
        if (values.matches()) {
            return prometheus.await(values.group(1)).keySet().stream()
                    .map(labels -> labels.get(values.group(2)))
                    .toList();
        }
        Pattern regex = Pattern.compile(variable.get("regex").asString().replaceAll("^/|/$", ""));
        return prometheus.await(QUERY_RESULT.matcher(query).replaceFirst("$1")).keySet().stream()
                .flatMap(labels -> regex.matcher(asGrafanaPrints(labels)).results())
                .map(match -> match.group("value"))
                .toList();
    }

    private static String asGrafanaPrints(Map<String, String> labels) {
        return labels.entrySet().stream()
                .map(label -> label.getKey() + "=\"" + label.getValue() + "\"")
                .collect(Collectors.joining(",", "{", "} 1 1700000000000"));
    }
}
