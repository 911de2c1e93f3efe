package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class LinksCommandTest {
    private static final String[] QUICK = {"links", "--simulate", "--interval=1s", "--fabric.timeout=20ms"};

    @TempDir
    Path folder;

    @Test
    void theDemosFaultsAreNamedInEightyColumns() {
        Run run = links();

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).contains("simulated");
        assertThat(run.out().lines()).allMatch(line -> line.length() <= 80);
        assertThat(run.out().replaceAll("\\s+", " "))
                .containsSubsequence(
                        "UNHEALTHY",
                        "sustained BER",
                        "Replace the cable",
                        "DEGRADED",
                        "2x NDR",
                        "spine06",
                        "cannot be read");
    }

    @Test
    void aHealthyFabricNamesNoLinkAndAllListsThemAll() {
        JsonNode quiet = json(links("--no-simulate.faults", "--interval=1ms", "--format=json"), 0);
        Run csv = links("--no-simulate.faults", "--interval=1ms", "--all", "--format=csv");

        assertThat(quiet.get("links")).isEmpty();
        assertThat(quiet.at("/totals/links").intValue()).isEqualTo(192);
        assertThat(csv.out())
                .hasLineCount(193)
                .contains("healthy,,node001 mlx5_0,0x0200000000010000,1,leaf01,0x0200000000010600,1,4x NDR");
    }

    @Test
    void aBaselineIsComparedWithOneSweep() {
        String saved = folder.resolve("saved.json").toString();
        Run.rdmawatch("snapshot", "--simulate", "--fabric", "--no-simulate.faults", "--output", saved);
        JsonNode report = json(links("--baseline", saved, "--format=json"), 2);

        assertThat(report.get("links").findValuesAsString("kind")).contains("flapping", "physical_errors", "narrow");
        assertThat(Run.rdmawatch("links", "--baseline", saved).err())
                .contains("is of the simulated cluster; add --simulate");
    }

    @Test
    void anAgentGivesTheSameFindingsAsJsonMetricsAndEventsAndKeepsItsOwnVerdict() throws Exception {
        try (var agent = RunningAgent.inThisJvm(
                "serve",
                "--simulate",
                "--fabric",
                "--poll.interval=100ms",
                "--fabric.timeout=20ms",
                "--state.dir",
                folder.toString())) {
            Await.until(
                    "the noisy cable is condemned",
                    () -> agent.get("/api/v1/links").body().contains("suspect the sender"));
            JsonNode remote = json(Run.rdmawatch("links", "--agent", agent.address(), "--format=json"), 2);
            JsonNode noisy = remote.get("links")
                    .valueStream()
                    .filter(link -> link.findValuesAsString("kind").contains("physical_errors"))
                    .findFirst()
                    .orElseThrow();
            String host = noisy.at("/a/name").asString().replace(" mlx5_0", "");

            assertThat(Run.rdmawatch("links", "--agent", agent.url(), "--hosts", "node001," + host, "--format=hostlist")
                            .out())
                    .isEqualTo(host + "\n");
            assertThat(agent.scrape().keySet())
                    .anyMatch(series -> series.startsWith("rdmawatch_link_finding")
                            && series.contains(host)
                            && series.contains("physical_errors"));
            assertThat(Run.rdmawatch("events", "--simulate", "--state.dir", folder.toString())
                            .out())
                    .contains(host);
            assertThat(agent.get("/v1/states").body()).contains("\"Healthy\"");
            JsonNode page = JsonMapper.shared()
                    .readTree(agent.get("/api/v1/links?all=true&offset=190&limit=5")
                            .body());
            assertThat(page.get("links")).hasSize(2);
            assertThat(page.at("/page/total").intValue()).isEqualTo(192);
            assertThat(agent.get("/api/v1/links?limit=-1").statusCode()).isEqualTo(400);
            assertThat(Run.rdmawatch(
                                    "links",
                                    "--agent",
                                    agent.url(),
                                    "--forget=node[001-002]",
                                    "--forget",
                                    host,
                                    "--dry-run")
                            .out())
                    .startsWith("Would forget 3 links.\n")
                    .contains("node002");
            assertThat(agent.get("/api/v1/events").body()).doesNotContain("forgotten");
            assertThat(Run.rdmawatch("links", "--agent", agent.url(), "--forget", host)
                            .out())
                    .startsWith("Forgot 1 link.\n  " + host);
            assertThat(agent.get("/api/v1/events").body()).contains("\"forgotten\"");
            assertThat(Run.rdmawatch("links", "--agent", agent.url(), "--forget", "nobody")
                            .err())
                    .contains("knows no link of 'nobody'");
        }
    }

    @Test
    void anAgentWithoutAFabricSaysSo() throws Exception {
        try (var agent = RunningAgent.inThisJvm("serve", "--simulate")) {
            Run run = Run.rdmawatch("links", "--agent", "http://me:secret@" + agent.address());

            assertThat(run.exitCode()).isEqualTo(3);
            assertThat(run.err())
                    .hasLineCount(1)
                    .contains("start it with --fabric")
                    .doesNotContain("secret");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--hosts=node[1-       | brackets do not pair",
                "--format=cvs          | did you mean 'csv'",
                "--baseline=/no/file   | /no/file",
                "--forget=gone         | name it with --agent",
                "--agent=localhost     | cannot go with"
            })
    void misuseIsUnknownAndOneLine(String flag, String message) {
        Run run = links(flag);

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).hasLineCount(1).contains(message);
    }

    private static Run links(String... more) {
        return Run.rdmawatch(Stream.concat(Stream.of(QUICK), Stream.of(more)).toArray(String[]::new));
    }

    private static JsonNode json(Run run, int exitCode) {
        assertThat(run.exitCode()).as(run.err()).isEqualTo(exitCode);
        return JsonMapper.shared().readTree(run.out());
    }
}
