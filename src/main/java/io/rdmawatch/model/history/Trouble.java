package io.rdmawatch.model.history;

import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import java.util.Comparator;
import java.util.List;

/** All that is recorded of one link, port or device in some time. */
public record Trouble(Subject subject, List<Episode> findings, List<Count> counts) {
    public static final Comparator<Trouble> WORST_FIRST = Comparator.comparing(
                    Trouble::health, Comparator.reverseOrder())
            .thenComparingInt(trouble -> trouble.findings.isEmpty()
                    ? Integer.MAX_VALUE
                    : trouble.findings.getFirst().kind().rank())
            .thenComparing(
                    trouble ->
                            trouble.counts.stream().mapToDouble(Count::amount).sum(),
                    Comparator.reverseOrder())
            .thenComparing(trouble -> trouble.subject.id());

    public Trouble {
        findings = findings.stream()
                .sorted(Comparator.comparing(Episode::silenced)
                        .thenComparing(Episode::health, Comparator.reverseOrder())
                        .thenComparingInt(episode -> episode.kind().rank()))
                .toList();
        counts = counts.stream()
                .sorted(Comparator.comparing(Count::kind).thenComparing(Count::amount, Comparator.reverseOrder()))
                .toList();
    }

    /** What was silenced is shown, and does not count. */
    public Health health() {
        return findings.isEmpty() || findings.getFirst().silenced()
                ? Health.HEALTHY
                : findings.getFirst().health();
    }

    public List<Count> counts(Count.Kind kind) {
        return counts.stream().filter(count -> count.kind() == kind).toList();
    }

    /** Its findings without those that are no fault, such as congestion. */
    public List<Episode> faults() {
        return findings.stream()
                .filter(finding -> finding.health() != Health.HEALTHY)
                .toList();
    }
}
