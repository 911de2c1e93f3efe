package io.rdmawatch.model.history;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The records of a node's agent or of a sweeper. Any thread may ask. */
public interface Watcher {
    HistoryReport report(Span window) throws IOException;

    /** One subject's counts, summed over steps of a whole number of ten minutes, oldest first. */
    List<Count> countsOf(String subject, Span window, Duration step) throws IOException;

    /** Without an end, up to the latest poll, unless that is more than {@code lag} ago. */
    default HistoryReport report(Instant since, Optional<Instant> until, Instant now, Duration lag) throws IOException {
        HistoryReport report = report(new Span(since, until.filter(now::isAfter).orElse(now)));
        return report.latestPollAfter(now.minus(lag))
                .filter(_ -> until.filter(now::isAfter).isEmpty())
                .map(report::upTo)
                .orElse(report);
    }
}
