package io.rdmawatch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.FakeTools;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import io.rdmawatch.testing.Series;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class VerifyCommandTest {
    private static final List<String> CLUSTER =
            List.of("--simulate", "--simulate.rails=4", "--simulate.hosts=16", "--fabric.timeout=20ms");
    private static final String CROSSED = """
            Rack,U,Name,HCA/Port,Rack,U,Name,Port,Label
            R1,10,gpu01,1,R9,40,leaf01,2,=C1
            R1,12,gpu02,1,R9,40,leaf01,1,C2
            """;

    @TempDir
    Path folder;

    @Test
    void theSimulatorsMiswiringIsFoundWithoutAPlan() {
        Run run = simulated("verify", "--format=json");
        JsonNode findings = JsonMapper.shared().readTree(run.out()).get("findings");

        assertThat(run.exitCode()).isOne();
        assertThat(findings.findValuesAsString("kind")).containsOnlyOnce("wrong_rail", "missing_rail", "fewer_uplinks");
        assertThat(findings)
                .allSatisfy(finding ->
                        assertThat(finding.propertyNames()).contains("kind", "health", "text", "action", "hosts"));
    }

    @Test
    void theTextGivesTheMovesAndEndsWithWhatWasNotChecked() throws IOException {
        Run run = saved("--plan", write(CROSSED));

        assertThat(run.exitCode()).isOne();
        assertThat(run.out().replaceAll("\\s+", " "))
                .containsSubsequence(
                        "2 miswired",
                        "DEGRADED swapped",
                        "[cable =C1, plan.csv row 2]",
                        "Exchange the plugs in leaf01 port 1 (rack R9, U40) and leaf01 port 2 (rack R9, U40).",
                        "Not checked:",
                        "Error counters");
    }

    @Test
    void theInstallersListHasARowForEachCable() throws IOException {
        Run run = saved("--plan", write(CROSSED), "--format=csv");

        assertThat(run.out().lines())
                .satisfiesExactly(
                        headings -> assertThat(headings).startsWith("finding,kind,health,cable_label,end_device,"),
                        first -> assertThat(first)
                                .startsWith(
                                        "1,swapped,degraded,'=C1,gpu01,mlx5_0,,R1,10,leaf01,2,,R9,40,leaf01,1,,R9,40,plan.csv row 2,"),
                        second -> assertThat(second).startsWith("1,swapped,degraded,C2,gpu02,"));
        assertThat(run.err()).contains("not checked: Error counters");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --expect-rate=400G      | write it as 4xNDR
            --plan=absent.csv       | cannot read the plan absent.csv
            --plan.columns=a-dvice=x | a-device
            --plan.adapters=mlx5_0  | is not a pair
            --simulate              | leave one out
            """)
    void misuseGetsOneMessageAndIsUnknown(String flag, String message) {
        Run run = saved(flag);

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).hasLineCount(1).contains(message);
    }

    @Test
    void anAgentFollowsItsPlanAndNeverPassesAnUnreadableOneOffAsMet() throws Exception {
        String accepted = simulated("topology", "--no-simulate.faults").out();
        String plan = write(accepted);
        try (var agent = RunningAgent.inThisJvm(
                arguments("serve", "--fabric", "--no-simulate.faults", "--poll.interval=100ms", "--plan", plan))) {
            Await.until(
                    "the plan is met",
                    () -> agent.scrape().getOrDefault("rdmawatch_cabling_planned_cables{state=\"as_planned\"}", 0.0)
                            == accepted.lines().count() - 1);
            assertThat(Run.rdmawatch("verify", "--agent", agent.url()).exitCode())
                    .isZero();
            assertThat(Run.rdmawatch("topology", "--agent", agent.url()).out()).isEqualTo(accepted);
            assertThat(Run.rdmawatch("verify", "--agent", agent.url(), "--expect-rate=4xXDR")
                            .out())
                    .contains("slow: much of the fabric");

            write(accepted + "gpu099,mlx5_0,gpu098,mlx5_0,ib,\n");
            awaitOnlyFinding(agent, "missing");
            assertThat(Run.rdmawatch("verify", "--agent", agent.url()).exitCode())
                    .isEqualTo(2);
            assertThat(Series.named(agent.scrape(), "rdmawatch_link_finding")).isEmpty();

            write("no plan");
            awaitOnlyFinding(agent, "not_checked");
            assertThat(Run.rdmawatch("verify", "--agent", agent.url()))
                    .matches(run -> run.exitCode() == 3 && run.out().contains("headings"));
        }
    }

    private static void awaitOnlyFinding(RunningAgent agent, String kind) throws Exception {
        Await.until("the only finding is " + kind, () -> {
            Set<String> series =
                    Series.named(agent.scrape(), "rdmawatch_cabling_finding").keySet();
            return series.size() == 1 && series.iterator().next().contains("kind=\"" + kind + "\"");
        });
    }

    private String write(String plan) throws IOException {
        return Files.writeString(folder.resolve("plan.csv"), plan).toString();
    }

    private static Run saved(String... flags) {
        return Run.rdmawatch(
                Map.of(),
                FakeTools.PORTS.getBytes(UTF_8),
                Stream.concat(Stream.of("verify", "--topology.file=-"), Stream.of(flags))
                        .toArray(String[]::new));
    }

    private static Run simulated(String... args) {
        return Run.rdmawatch(arguments(args));
    }

    private static String[] arguments(String... args) {
        return Stream.concat(Stream.of(args), CLUSTER.stream()).toArray(String[]::new);
    }
}
