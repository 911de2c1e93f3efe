package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Ibsim;
import io.rdmawatch.testing.Prometheus;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class LinksIT {
    @TempDir
    Path folder;

    @Test
    void underIbsimTheNoisyPortAndThePulledCableAreNamedAndNothingElse() throws Exception {
        try (var fabric = new Ibsim(folder, 4, 2, 4)) {
            assertThat(fabric.rdmawatch("snapshot", "--fabric", "--output", "before.json")
                            .exitCode())
                    .isZero();
            assertThat(badLinks(fabric, 0)).isEmpty();

            fabric.console("PerformanceSet \"leaf3\"[5] PortCounters.SymbolErrorCounter=5000");
            fabric.console("Unlink \"leaf2\"[3]");

            assertThat(badLinks(fabric, 2))
                    .containsExactly("link_gone gpu0007 mlx5_0/1 leaf2/3", "physical_errors leaf3/5 spine1/3");
        }
    }

    @Test
    void fourShardsInOnePrometheusGiveEveryPortAndFindingOnceAlsoAfterASwitchIsAdded() throws Exception {
        var agents = new ArrayList<RunningAgent>();
        try (var fabric = new Ibsim(folder, 4, 2, 4)) {
            fabric.console("Unlink \"leaf4\"");
            for (int shard = 0; shard < 4; shard++) {
                agents.add(RunningAgent.launch(fabric.attach(Run.launcher(
                        "serve",
                        "--fabric",
                        "--fabric.shard=" + shard + "/4",
                        "--poll.interval=1s",
                        "--fabric.discovery-interval=1s",
                        "--state.dir=" + folder.resolve("state" + shard),
                        RunningAgent.ANY_PORT))));
            }
            var targets = new ArrayList<String>();
            for (RunningAgent agent : agents) {
                targets.add(agent.address());
            }
            try (var prometheus = Prometheus.scraping(folder, targets.toArray(String[]::new))) {
                awaitEachOnce(prometheus, 36, 18);
                fabric.console("ReLink \"leaf4\"");
                awaitEachOnce(prometheus, 48, 24);

                for (int leaf = 1; leaf <= 4; leaf++) {
                    fabric.console("PerformanceSet \"leaf" + leaf + "\"[2] PortCounters.SymbolErrorCounter=5000");
                }
                fabric.console("Unlink \"leaf2\"[3]");
                prometheus.await(
                        "count(rdmawatch_link_finding) == 5 and count(count by (kind, b_name, b_port) (rdmawatch_link_finding)) == 5");
                fabric.console("Unlink \"leaf4\"");
                prometheus.await(
                        "count(rdmawatch_fabric_finding) == 1 and count(rdmawatch_fabric_finding{kind='switch_gone',name='leaf4'}) == 1");
            }
        } finally {
            for (RunningAgent agent : agents) {
                agent.close();
            }
        }
    }

    private static void awaitEachOnce(Prometheus prometheus, int ports, int links) throws Exception {
        String series = "{__name__=~'infiniband_(switch|hca)_port_symbol_error_total'}";
        prometheus.await("count(" + series + ") == " + ports + " and count(count by (guid, port) (" + series + ")) == "
                + ports + " and sum(rdmawatch_fabric_links) == " + links);
    }

    private static List<String> badLinks(Ibsim fabric, int exitCode) throws Exception {
        Run run = fabric.rdmawatch("links", "--baseline", "before.json", "--format", "json");
        assertThat(run.exitCode()).as(run.out() + run.err()).isEqualTo(exitCode);
        JsonNode report = JsonMapper.shared().readTree(run.out());
        assertThat(report.get("findings")).isEmpty();
        return report.get("links")
                .valueStream()
                .map(link -> String.join("+", link.findValuesAsString("kind")) + " " + end(link.get("a")) + " "
                        + end(link.get("b")))
                .toList();
    }

    private static String end(JsonNode end) {
        return end.get("name").asString() + "/" + end.get("port");
    }
}
