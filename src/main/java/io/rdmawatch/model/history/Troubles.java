package io.rdmawatch.model.history;

import io.rdmawatch.model.finding.Subject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers records by their subjects. A subject goes by the name that it had last. */
public final class Troubles {
    private static final class Gathered {
        Subject subject;
        final Map<List<Object>, Episode> findings = new HashMap<>();
        final Map<List<Object>, Count> counts = new HashMap<>();

        Gathered(Subject subject) {
            this.subject = subject;
        }
    }

    private final Map<String, Gathered> bySubject = new HashMap<>();

    public void add(Subject subject, Count count) {
        of(subject)
                .counts
                .merge(List.of(count.kind(), count.counter(), count.place(), count.timed()), count, Count::plus);
    }

    public void add(Subject subject, Episode finding) {
        of(subject)
                .findings
                .merge(
                        List.of(finding.kind(), finding.counter(), finding.health(), finding.silenced()),
                        finding,
                        Episode::plus);
    }

    public void add(Trouble trouble) {
        trouble.counts().forEach(count -> add(trouble.subject(), count));
        trouble.findings().forEach(finding -> add(trouble.subject(), finding));
    }

    public void add(PollRecords records) {
        records.counts().forEach(each -> add(each.subject(), each.count()));
        records.span()
                .ifPresent(span ->
                        records.findings().forEach(finding -> add(finding.subject(), Episode.of(finding, span))));
    }

    /** Worst first. */
    public List<Trouble> list() {
        return bySubject.values().stream()
                .map(each -> new Trouble(
                        each.subject, List.copyOf(each.findings.values()), List.copyOf(each.counts.values())))
                .sorted(Trouble.WORST_FIRST)
                .toList();
    }

    /** Findings about the subnet are apart if they touch other hosts. */
    private Gathered of(Subject subject) {
        Gathered gathered = bySubject.computeIfAbsent(
                subject.id() + (subject instanceof Subject.Subnet ? subject.hosts() : ""), _ -> new Gathered(subject));
        gathered.subject = subject;
        return gathered;
    }
}
