package io.rdmawatch.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import io.rdmawatch.testing.SysfsTree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuickCheckTest {
    @Test
    void besideAnAgentItAnswersAsTheWholeCommandDoesAndLeavesAllElseToThat(@TempDir Path folder) throws Exception {
        var tree = new SysfsTree(folder);
        AdapterFiles rail = tree.infiniBand("mlx5_0");
        String state = "--state.dir=" + folder.resolve("state");
        assertThat(quick(Map.of(), state).exitCode()).as("without an agent").isNegative();

        try (var agent = RunningAgent.inThisJvm("serve", tree.flag(), state, "--poll.interval=1h")) {
            Await.until("it has judged", () -> agent.get("/v1/states").body().contains("Healthy"));
            rail.down();
            agent.get("/v1/components/trigger-check?tagName=gpu");

            for (String format : List.of("text", "json", "nagios", "slurm")) {
                Run whole = Run.rdmawatch("check", state, "--format", format, "--log.level=info");
                assertThat(whole.exitCode()).isPositive();
                assertThat(quick(Map.of(), state, "--format", format)).isEqualTo(whole);
            }
            assertThat(List.of(
                            quick(Map.of(), state, "--health.min-ports=8"),
                            quick(Map.of(), state, "--format"),
                            quick(Map.of("RDMAWATCH_CONFIG_FILE", "rules.yml"), state)))
                    .containsOnly(new Run(-1, "", ""));
        }
    }

    private static Run quick(Map<String, String> environment, String... args) {
        return Run.capture(
                environment,
                new byte[0],
                invocation -> QuickCheck.run(List.of(args), invocation).orElse(-1));
    }
}
