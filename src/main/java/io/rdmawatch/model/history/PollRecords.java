package io.rdmawatch.model.history;

import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.links.Cable;
import java.util.List;
import java.util.Optional;

/**
 * What one poll adds to the history.
 *
 * @param span since the poll before; empty if this step read nothing
 * @param removed cables that are no longer known, because they were moved or forgotten
 */
public record PollRecords(Optional<Span> span, List<Finding> findings, List<Counted> counts, List<Cable> removed) {
    public static final PollRecords NONE = new PollRecords(Optional.empty(), List.of(), List.of(), List.of());

    public record Counted(Subject subject, Count count) {}

    public boolean isQuiet() {
        return findings.isEmpty() && counts.isEmpty() && removed.isEmpty();
    }

    public PollRecords withFindings(List<Finding> others) {
        return new PollRecords(span, others, counts, removed);
    }

    public PollRecords withRemoved(List<Cable> cables) {
        return new PollRecords(span, findings, counts, cables);
    }
}
