package io.rdmawatch.health;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.health.Increase;
import io.rdmawatch.model.health.SignalState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Optional;

/** A link that goes down every few hours. It never flaps and each finding clears, but each time it kills a job. */
public final class RecurringLinkDowns {
    static final Duration WINDOW = Duration.ofHours(24);
    private static final int MIN_OCCASIONS = 3;

    private RecurringLinkDowns() {}

    /** Link-downs within an hour of an occasion's first belong to that occasion. */
    public static Optional<Finding> in(SignalState signals, Subject subject, String label, Poll poll) {
        if (signals.increases().isEmpty() || poll.rules().thresholds().isOff(Counters.LINK_DOWNED.file())) {
            return Optional.empty();
        }
        var occasions = new ArrayList<Long>();
        for (Increase each : CounterWindow.within(signals.increasesOf(Counters.LINK_DOWNED), WINDOW, poll.clock())) {
            if (each.unexcused() > 0
                    && (occasions.isEmpty() || each.to() - occasions.getLast() >= SignalRules.HOUR.toMillis())) {
                occasions.add(each.to());
            }
        }
        if (occasions.size() < MIN_OCCASIONS) {
            return Optional.empty();
        }
        String text = label + ": the link keeps going down: on " + occasions.size() + " occasions in "
                + Wording.duration(Duration.ofMillis(occasions.getLast() - occasions.getFirst())) + ", last at "
                + Wording.timeOfDay(poll.since(occasions.getLast()).from());
        return Optional.of(Finding.of(FindingKind.RECURRING, subject, Health.DEGRADED, text)
                .withWeight(occasions.size()));
    }
}
