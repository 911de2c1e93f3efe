package io.rdmawatch.output.terminal;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.Verdict;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** This node's verdict for a person, and as the one line that a scheduler keeps. */
public final class VerdictText {
    /** NRPE 2 passes on one kilobyte. */
    private static final int MAX_LINE_LENGTH = 900;

    private VerdictText() {}

    public static Style styleOf(Health health) {
        return switch (health) {
            case HEALTHY -> Style.GREEN;
            case DEGRADED, UNKNOWN -> Style.YELLOW;
            case UNHEALTHY -> Style.RED;
        };
    }

    /** Findings are never wrapped, so that they can be searched for. Those with one fix share it. */
    public static void print(Verdict verdict, PrintStream out, Screen screen) {
        String word = screen.paint(styleOf(verdict.health()), verdict.health().name());
        if (verdict.findings().isEmpty()) {
            out.println(word + ": " + verdict.reason());
            printSilenced(verdict, out);
            return;
        }
        out.println(word + ": " + meaningOf(verdict.health()));
        var byFix = new LinkedHashMap<String, List<Finding>>();
        for (Finding finding : verdict.findings()) {
            byFix.computeIfAbsent(finding.health() + finding.action(), _ -> new ArrayList<>())
                    .add(finding);
        }
        for (List<Finding> findings : byFix.values()) {
            out.println();
            for (Finding finding : findings) {
                String level = finding.health().wireName();
                out.println(screen.paint(styleOf(finding.health()), level)
                        + " ".repeat(11 - level.length())
                        + SafeText.of(finding.text()));
            }
            Prose.print(out, screen, "  to do    ", findings.getFirst().action());
        }
        printSilenced(verdict, out);
    }

    private static void printSilenced(Verdict verdict, PrintStream out) {
        verdict.silenced().stream()
                .collect(Collectors.groupingBy(
                        finding -> finding.context().silence().orElseThrow(), LinkedHashMap::new, Collectors.toList()))
                .forEach((silence, findings) -> {
                    out.println();
                    findings.forEach(finding -> out.println("silenced   " + SafeText.of(finding.text())));
                    out.println(SafeText.of("           " + silence + " (" + silence.id() + ")"));
                });
    }

    /** {@code unhealthy: REASON}. Scripts go by the first word, and by the last if it is {@code silenced}. */
    public static String line(Verdict verdict) {
        return verdict.health().wireName() + ": " + reasonOf(verdict);
    }

    /** The status line with its performance data, then a line for each finding. */
    public static void printNagios(Verdict verdict, PrintStream out) {
        String status = switch (verdict.health()) {
            case HEALTHY -> "OK";
            case DEGRADED -> "WARNING";
            case UNKNOWN -> "UNKNOWN";
            case UNHEALTHY -> "CRITICAL";
        };
        out.println("RDMA " + status + " - " + withoutBars(reasonOf(verdict)) + " | active_ports=" + verdict.ports()
                + ";;;0 findings=" + verdict.findings().size() + ";;;0");
        for (Finding finding : verdict.findings()) {
            out.println(withoutBars(SafeText.of(finding.text() + ". " + finding.action())));
        }
    }

    private static String reasonOf(Verdict verdict) {
        String reason = SafeText.of(verdict.reason());
        return reason.length() <= MAX_LINE_LENGTH ? reason : reason.substring(0, MAX_LINE_LENGTH) + "...";
    }

    /** Nagios reads whatever follows a bar as performance data. */
    private static String withoutBars(String text) {
        return text.replace('|', '/');
    }

    private static String meaningOf(Health health) {
        return switch (health) {
            case HEALTHY -> "this node is fit to run a job";
            case DEGRADED -> "this node can run a job, but needs a look";
            case UNKNOWN -> "this node could not be fully checked";
            case UNHEALTHY -> "this node is not fit to run a job";
        };
    }
}
