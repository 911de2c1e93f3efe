package io.rdmawatch.output.cloudwatch;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import io.rdmawatch.testing.SysfsTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CloudWatchProcessIT {
    @TempDir
    Path folder;

    @Test
    void sigtermFlushesWhatThrottlingHeldBack() throws Exception {
        try (var logs = new FakeLogs()) {
            logs.hasGroup = true;
            logs.hasStream = true;
            logs.scripted.addAll(Collections.nCopies(1000, FakeLogs.error(400, "ThrottlingException")));
            ProcessBuilder launcher = Run.launcher(
                    "serve",
                    RunningAgent.ANY_PORT,
                    "--simulate",
                    "--cloudwatch.output=logs",
                    "--cloudwatch.cluster-name=demo",
                    "--cloudwatch.interval=500ms");
            launcher.environment().putAll(logs.environment());
            try (RunningAgent agent = RunningAgent.launch(launcher)) {
                Await.until("three tries have failed", () -> logs.actions.size() >= 3);
                Map<String, Double> series = agent.scrape();
                assertThat(series).containsEntry("rdmawatch_cloudwatch_success", 0.0);
                logs.scripted.clear();
                agent.signal("TERM");
                assertThat(agent.process().waitFor()).isZero();
                assertThat(logs.messages)
                        .isNotEmpty()
                        .hasSizeGreaterThanOrEqualTo(series.get("rdmawatch_cloudwatch_records_waiting")
                                .intValue());
                assertThat(agent.log()).containsOnlyOnce("ThrottlingException").doesNotContain("undelivered");
            }
        }
    }

    @Test
    void withoutTheirFlagsNoLibraryOfTheseFeaturesIsLoaded() throws Exception {
        var tree = new SysfsTree(folder);
        tree.efa("efa_0");
        Path classes = folder.resolve("classes");
        ProcessBuilder launcher =
                Run.launcher("serve", RunningAgent.ANY_PORT, tree.flag(), "--state.dir=" + folder.resolve("state"));
        launcher.environment().put("RDMAWATCH_JAVA_OPTS", "-Xlog:class+load:file=" + classes);
        try (RunningAgent agent = RunningAgent.launch(launcher)) {
            assertThat(agent.scrape()).containsEntry("rdmawatch_devices", 1.0);
        }
        assertThat(Files.readAllLines(classes))
                .anyMatch(line -> line.contains("HostMetrics"))
                .filteredOn(Pattern.compile(
                                "software\\.amazon|com\\.google\\.protobuf|jetty\\.http2\\.client|HttpURLConnection")
                        .asPredicate())
                .isEmpty();
    }
}
