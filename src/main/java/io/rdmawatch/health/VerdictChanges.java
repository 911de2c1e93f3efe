package io.rdmawatch.health;

import io.rdmawatch.model.health.Event;
import io.rdmawatch.model.health.Finding;
import io.rdmawatch.model.health.FindingKind;
import io.rdmawatch.model.health.Health;
import io.rdmawatch.model.health.Subject;
import io.rdmawatch.model.health.Verdict;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compares a verdict with the one before it. */
final class VerdictChanges {
    /** Ports report their own comings and goings. */
    private static final Set<FindingKind> WITHOUT_EVENT =
            EnumSet.of(FindingKind.PORT_DOWN, FindingKind.DEVICE_GONE, FindingKind.STARTING);

    private VerdictChanges() {}

    /** The new verdict, where each finding that goes on keeps the time at which it began. */
    static Verdict dated(Verdict before, Verdict after) {
        Map<String, Finding> earlier = byCause(before);
        var findings = new ArrayList<Finding>();
        for (Finding finding : after.findings()) {
            findings.add(finding.withSince(
                    earlier.getOrDefault(causeOf(finding), finding).since()));
        }
        return Verdict.of(after.time(), findings, after.ports());
    }

    /** A first verdict is news only if it names a fault. */
    static List<Event> between(Verdict before, Verdict after) {
        var events = new ArrayList<Event>();
        Map<String, Finding> earlier = byCause(before);
        for (Finding finding : after.findings()) {
            if (!finding.device().isEmpty()
                    && !WITHOUT_EVENT.contains(finding.kind())
                    && !earlier.containsKey(causeOf(finding))) {
                events.add(new Event(
                        after.time(),
                        Subject.port(finding.device(), Math.max(1, finding.port())),
                        finding.kind().word(),
                        finding.health().severity(),
                        finding.text()));
            }
        }
        if (after.health() != before.health() && !(before.initializing() && after.health() == Health.HEALTHY)) {
            String text = "the node is " + after.health().word() + ": " + after.reason();
            events.add(new Event(
                    after.time(),
                    Subject.NODE,
                    "verdict_changed",
                    after.health().severity(),
                    text));
        }
        return events;
    }

    private static Map<String, Finding> byCause(Verdict verdict) {
        var findings = new HashMap<String, Finding>();
        verdict.findings().forEach(finding -> findings.put(causeOf(finding), finding));
        return findings;
    }

    private static String causeOf(Finding finding) {
        return finding.kind() + " " + finding.health() + " " + finding.device() + "/" + finding.port() + " "
                + finding.counter();
    }
}
