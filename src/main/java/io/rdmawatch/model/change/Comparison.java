package io.rdmawatch.model.change;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Two states of a host, or of a fabric.
 *
 * @param span empty if a side does not say when it was taken
 * @param notes what limits the comparison
 * @param counters those that matter most first
 */
public record Comparison(
        Optional<Duration> span,
        List<String> notes,
        List<StateChange> changes,
        List<CounterDifference> counters,
        List<Transfer> traffic) {
    public Comparison {
        notes = List.copyOf(notes);
        changes =
                changes.stream().sorted(Comparator.comparing(StateChange::kind)).toList();
        counters = counters.stream()
                .sorted(Comparator.comparing(CounterDifference::weight))
                .toList();
        traffic = List.copyOf(traffic);
    }

    public boolean isEmpty() {
        return changes.isEmpty() && counters.isEmpty();
    }
}
