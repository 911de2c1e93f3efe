package io.rdmawatch.health;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.health.Increase;
import io.rdmawatch.model.health.SignalState;
import io.rdmawatch.model.history.Count;
import io.rdmawatch.model.history.Span;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One step of the rules.
 *
 * @param clock milliseconds on the steady clock that windows and holds run on
 */
public record Poll(HealthRules rules, Instant time, long clock) {
    /** Whether something that was last seen then is still within the hold. */
    public boolean holds(long lastSeen) {
        return clock - lastSeen < rules.hold().toMillis();
    }

    /** From then, on the steady clock, until this poll. */
    public Span since(long then) {
        return new Span(time.minusMillis(clock - then), time);
    }

    /** What a counter counted in this poll that nothing explains. */
    public Optional<Count> counted(SignalState signals, Counter counter, String place, String name) {
        List<Increase> all = signals.increasesOf(counter);
        return all.isEmpty() || all.getLast().to() != clock || all.getLast().unexcused() == 0
                ? Optional.empty()
                : Optional.of(Count.of(
                        Count.Kind.of(counter),
                        place,
                        name,
                        all.getLast().unexcused(),
                        since(all.getLast().from())));
    }
}
