package io.rdmawatch.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The rules, with promtool as the judge. */
class RulesIT {
    static final Path RULES =
            Path.of("integrations/prometheus/rdmawatch.rules.yml").toAbsolutePath();
    private static final Path CASES = Path.of("src/test/resources/prometheus/rules-test.yml");

    @Test
    void promtoolAcceptsTheRulesAndPassesTheirCases() throws Exception {
        for (List<String> command : List.of(
                List.of("promtool", "check", "rules", "--lint-fatal", RULES.toString()),
                List.of("promtool", "test", "rules", CASES.toString()))) {
            Run run = Run.program(new ProcessBuilder(command));
            assertThat(run.exitCode()).as(run.out() + run.err()).isZero();
        }
    }

    @Test
    void everyAlertHasACaseInWhichItFiresAndOneInWhichItHasCleared() throws IOException {
        assertThat(found(CASES, "alertname: (\\w+)\\s+eval_time: \\w+\\s+exp_alerts:\\s+- exp_labels"))
                .containsAll(alerts());
        assertThat(found(CASES, "alertname: (\\w+), eval_time: \\w+, exp_alerts: \\[]"))
                .containsAll(alerts());
    }

    @Test
    void everyAlertPointsToItsOwnEntryInTheRunbook() throws IOException {
        assertThat(found(Path.of("docs/runbook.md"), "(?m)^### (\\w+)$")).isEqualTo(alerts());
        assertThat(found(RULES, "runbook: docs/runbook.md#(\\w+)"))
                .isEqualTo(alerts().stream()
                        .map(alert -> alert.toLowerCase(Locale.ROOT))
                        .toList());
    }

    private static List<String> alerts() throws IOException {
        List<String> alerts = found(RULES, "- alert: (\\w+)");
        assertThat(alerts).isNotEmpty();
        return alerts;
    }

    private static List<String> found(Path file, String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
