package io.rdmawatch.released;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.links.LinksJson;
import io.rdmawatch.store.SnapshotFile;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.LoopbackServer;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code links --agent} and the agent may be of different releases. */
class RollingUpgradeTest {
    /** What the release's client parses strictly, and fails on any other word for. */
    private static final List<String> KINDS = List.of(
            ("not_checked no_subnet_manager duplicate_guid duplicate_lid switch_gone host_off link_gone flapping physical_errors"
                            + " fec_corrections narrow slow stuck_in_initialize moved silent untraced_damage supply_failed fan_failed master_changed link_fell disabled saturated congestion")
                    .split(" "));

    @Test
    void theRouteGivesTheReleasesClientOnlyKindsThatItKnows() throws Exception {
        try (RunningAgent agent = RunningAgent.inThisJvm(
                "serve",
                "--simulate",
                "--simulate.hosts=16",
                "--fabric",
                "--poll.interval=100ms",
                "--health.threshold=symbol_error=1")) {
            Await.until(
                    "a threshold fires",
                    () -> agent.get("/api/v1/links").body().contains("\"exact_kind\":\"threshold\""));

            JsonNode report = JsonMapper.shared()
                    .readTree(agent.get("/api/v1/links?limit=1000000&all=true").body());

            assertThat(report.findValuesAsString("kind"))
                    .contains("physical_errors")
                    .isSubsetOf(KINDS);
            assertThat(Run.rdmawatch("links", "--agent", agent.url(), "--format=csv")
                            .out())
                    .contains("unhealthy,threshold,");
        }
    }

    @Test
    void everyKindThatExistsOrWillExistHasAStandInThatKeepsItsLevelAndItsDrain() {
        List<FindingKind> kinds = Stream.concat(
                        Stream.of(FindingKind.class.getFields()).map(RollingUpgradeTest::kindIn),
                        Stream.of(FindingKind.named("not_thought_of_yet")))
                .toList();

        assertThat(kinds).hasSizeGreaterThan(KINDS.size()).allSatisfy(kind -> {
            LinksJson.FindingJson sent = LinksJson.FindingJson.of(
                    Finding.of(kind, new Subject.Subnet(List.of()), Health.UNHEALTHY, "text"), true);
            assertThat(sent.kind()).isIn(KINDS);
            assertThat(sent.exactKind().orElse(sent.kind())).isEqualTo(kind.wireName());
            assertThat(List.<Object>of(sent.health(), sent.drains())).containsExactly("unhealthy", true);
        });
    }

    @Test
    void theReleasesResponseIsReadWhole() throws IOException {
        JsonNode read = JsonMapper.shared()
                .readTree(linksOf(Files.readString(Release.FOLDER.resolve("links.json")), "--format=json")
                        .out());

        for (String field : List.of("time", "span_seconds", "health", "totals", "findings", "links")) {
            assertThat(read.get(field))
                    .as(field)
                    .isEqualTo(Release.json("links.json").get(field));
        }
    }

    @Test
    void kindsCountersWordsAndFieldsOfANewerAgentAreShownOrPassedOver() throws IOException {
        String newer = Files.readString(Release.FOLDER.resolve("links.json"))
                .replace("physical_errors", "dim_light")
                .replace("SymbolErrorCounter", "NewCounter")
                .replace("\"NDR\"", "\"GDR\"")
                .replace("\"degraded\",\"text\"", "\"suspect\",\"text\"")
                .replace("\"drains\":", "\"tenants\":[{\"id\":null}],\"drains\":");

        Run run = linksOf(newer, "--format=json");

        assertThat(run.exitCode()).as(run.err()).isEqualTo(2);
        assertThat(run.out()).contains("dim_light", "NewCounter");
    }

    @Test
    void aSnapshotWithCountersWordsAndFieldsOfANewerReleaseOpens(@TempDir Path folder) throws IOException {
        String newer = Release.json("after.json.gz")
                .toString()
                .replace("\"QP1Dropped\"", "\"NewCounter\"")
                .replace("\"counters/VL15_dropped\"", "\"ethtool/new_count\"")
                .replace("\"fec\"", "\"registers\"")
                .replace("\"hdr\"", "\"gdr\"")
                .replace("\"lid\":", "\"optics\":{\"lanes\":[1]},\"lid\":");

        SavedSnapshot read = SnapshotFile.read(Files.writeString(folder.resolve("newer.json"), newer));

        SavedSnapshot released = SnapshotFile.read(Release.FOLDER.resolve("after.json.gz"));
        assertThat(read.fabric().orElseThrow().counters().get(0, Counters.TRANSMIT_DATA))
                .isEqualTo(released.fabric().orElseThrow().counters().get(0, Counters.TRANSMIT_DATA));
        assertThat(read.host().orElseThrow().devices())
                .hasSameSizeAs(released.host().orElseThrow().devices());
    }

    private static FindingKind kindIn(java.lang.reflect.Field constant) {
        try {
            return (FindingKind) constant.get(null);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Run linksOf(String response, String format) throws IOException {
        try (var agent = new LoopbackServer(_ -> new LoopbackServer.Response(200, response))) {
            return Run.rdmawatch("links", "--agent", agent.url(), format);
        }
    }
}
