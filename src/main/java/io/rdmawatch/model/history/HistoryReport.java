package io.rdmawatch.model.history;

import io.rdmawatch.model.finding.Health;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What one watcher, a node's agent or a sweeper, has recorded of a window of time.
 *
 * @param unwatched the parts of the window of which it knows nothing
 * @param troubles worst first
 */
public record HistoryReport(Span window, List<Span> unwatched, List<Trouble> troubles) {
    /** The worst that was found. With a gap and nothing unhealthy, it is unknown. */
    public Health health() {
        Health worst = troubles.stream().map(Trouble::health).reduce(Health.HEALTHY, Health::worse);
        return worst == Health.HEALTHY && !unwatched.isEmpty() ? Health.UNKNOWN : worst;
    }

    public HistoryReport only(Predicate<Trouble> kept) {
        return new HistoryReport(
                window, unwatched, troubles.stream().filter(kept).toList());
    }

    /** Of a watcher whose latest poll is as new as can be asked for, the time since that poll is no gap. */
    public HistoryReport upTo(Instant latestPoll) {
        if (!latestPoll.isBefore(window.to()) || !latestPoll.isAfter(window.from())) {
            return this;
        }
        var shorter = new Span(window.from(), latestPoll);
        return new HistoryReport(
                shorter,
                unwatched.stream()
                        .filter(gap -> gap.from().isBefore(latestPoll))
                        .toList(),
                troubles);
    }

    /** The time of the latest poll, if the window ends after it and it was after {@code earliest}. */
    public Optional<Instant> latestPollAfter(Instant earliest) {
        return unwatched.reversed().stream()
                .limit(1)
                .filter(gap -> gap.to().equals(window.to()) && gap.from().isAfter(earliest))
                .map(Span::from)
                .findFirst();
    }
}
