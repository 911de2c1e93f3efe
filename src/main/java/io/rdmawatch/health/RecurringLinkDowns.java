package io.rdmawatch.health;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterRole;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.health.Increase;
import io.rdmawatch.model.health.SignalState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Optional;

/** A link that goes down every few hours. It never flaps and each finding clears, but each time it kills a job. */
public final class RecurringLinkDowns {
    static final Duration WINDOW = Duration.ofHours(24);
    private static final int MIN_OCCASIONS = 3;

    private RecurringLinkDowns() {}

    /** A lost carrier is left out: a new MTU, or a pod that takes the interface, drops it too. */
    static boolean follows(Counter counter) {
        return counter.role() == CounterRole.LINK_DOWN && counter.isLinkError();
    }

    /** By the counter with the most occasions, since several may count one link down, and each member of a bond has its own. */
    public static Optional<Finding> in(SignalState signals, Subject subject, String label, Poll poll) {
        return signals.increases().keySet().stream()
                .flatMap(key -> CounterCatalogue.byKey(key, false).stream())
                .filter(counter ->
                        follows(counter) && !poll.rules().thresholds().isOff(counter.file()))
                .flatMap(counter -> by(counter, signals, subject, label, poll).stream())
                .max(Comparator.comparingDouble(Finding::weight));
    }

    /** Link downs within an hour of an occasion's first belong to that occasion. */
    private static Optional<Finding> by(
            Counter counter, SignalState signals, Subject subject, String label, Poll poll) {
        var occasions = new ArrayList<Long>();
        for (Increase each : CounterWindow.within(signals.increasesOf(counter), WINDOW, poll.clock())) {
            if (each.unexcused() > 0
                    && (occasions.isEmpty() || each.to() - occasions.getLast() >= SignalRules.HOUR.toMillis())) {
                occasions.add(each.to());
            }
        }
        if (occasions.size() < MIN_OCCASIONS) {
            return Optional.empty();
        }
        String text = label + ": the link" + (counter.member().isEmpty() ? "" : " of " + counter.member())
                + " keeps going down: on " + occasions.size() + " occasions in "
                + Wording.duration(Duration.ofMillis(occasions.getLast() - occasions.getFirst())) + ", last at "
                + Wording.timeOfDay(poll.since(occasions.getLast()).from());
        return Optional.of(Finding.of(FindingKind.RECURRING, subject, Health.DEGRADED, text)
                .withWeight(occasions.size()));
    }
}
