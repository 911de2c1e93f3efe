package io.rdmawatch.health;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterClass;
import io.rdmawatch.model.counter.CounterRole;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.counter.Symptom;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.Increase;
import io.rdmawatch.model.health.SignalState.Held;
import io.rdmawatch.model.host.PortRate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a counter's latest increase means, by the operator's threshold or else by default. A host's port and a switch's port
 * are judged by these same rules, which know nothing of how long anyone has been watching.
 *
 * @param label what findings call the port
 * @param naming how they name a counter: as sysfs or as perfquery does
 * @param gigabits the best rate that the link has run at; 0 if it is not known
 * @param defaultsApply false for a port that only thresholds cover
 */
public record SignalRules(
        Poll poll, String label, Function<Counter, String> naming, double gigabits, boolean defaultsApply) {
    public static final Duration HOUR = Duration.ofHours(1);

    /** Errors that continue are judged by their rate only past all three of these. */
    private static final int MIN_SUSTAINED_READINGS = 3;

    private static final double MIN_SUSTAINED_BER = 10 * BitErrorRate.LIMIT;
    private static final long MIN_SUSTAINED_ERRORS = 100;

    /** How long the rules look back at this counter. */
    Duration windowOf(Counter counter) {
        Duration asked =
                poll.rules().thresholds().limitOf(counter).map(Limit::window).orElse(Duration.ZERO);
        Duration byDefault = RecurringLinkDowns.follows(counter)
                ? RecurringLinkDowns.WINDOW
                : counter.isLinkError()
                                || counter.equals(Counters.REMOTE_PHYSICAL_ERRORS)
                                || counter.symptom() == Symptom.BAD_FRAME
                        ? HOUR
                        : isOfEfaPath(counter) || counter.symptom() != Symptom.NONE
                                ? Limit.EFA_PATH.window()
                                : Duration.ZERO;
        return asked.compareTo(byDefault) > 0 ? asked : byDefault;
    }

    /** Whether any rule needs this counter. */
    public static boolean needs(Thresholds thresholds, Counter counter) {
        return !thresholds.isOff(counter.file())
                && (counter.isLinkError() || isOfEfaPath(counter) || thresholds.names(counter.file()));
    }

    /** As of the last of the increases, after which the counter stood at {@code value}. */
    Optional<Held> byThreshold(Counter counter, List<Increase> increases, long value) {
        Increase last = increases.getLast();
        Limit limit = poll.rules().thresholds().limitOf(counter).orElse(null);
        if (limit == null) {
            return Optional.empty();
        }
        boolean perPoll = limit.window().isZero();
        long amount =
                perPoll ? last.amount() : CounterWindow.total(increases, Increase::amount, limit.window(), last.to());
        Increase first = perPoll
                ? last
                : CounterWindow.within(increases, limit.window(), last.to()).getFirst();
        String text = naming.apply(counter) + " increased more than threshold (" + Long.toUnsignedString(first.before())
                + " -> " + Long.toUnsignedString(value) + ", threshold=" + limit.count() + ")";
        return amount < limit.count()
                ? Optional.empty()
                : held(FindingKind.THRESHOLD, Health.UNHEALTHY, counter, List.of(last), text);
    }

    /** {@code remark} ends the evidence, and may be empty. */
    Optional<Held> byDefault(Counter counter, List<Increase> all, String remark) {
        if (!defaultsApply
                || poll.rules().thresholds().names(counter.file())
                || all.getLast().unexcused() == 0) {
            return Optional.empty();
        }
        Duration window = isOfEfaPath(counter) ? Limit.EFA_PATH.window() : HOUR;
        long now = all.getLast().to();
        List<Increase> recent = CounterWindow.within(all, window, now).stream()
                .filter(each -> each.unexcused() > 0)
                .toList();
        long total = CounterWindow.total(recent, Increase::unexcused, window, now);
        if (counter.role() == CounterRole.LINK_DOWN) {
            return ofLinkDowns(counter, counter.isLinkError() ? recent : List.of(all.getLast()), total, remark);
        }
        if (counter.role() == CounterRole.INTEGRITY) {
            return held(
                    FindingKind.LINK_INTEGRITY, Health.UNHEALTHY, counter, recent, evidence(counter, recent) + remark);
        }
        if (counter.equals(Counters.EFA_NO_COMPLETION)) {
            return held(
                    FindingKind.ADAPTER_UNRESPONSIVE,
                    Health.UNHEALTHY,
                    counter,
                    recent,
                    "the adapter did not complete a command: " + evidence(counter, recent) + remark);
        }
        if (isOfEfaPath(counter) && total >= Limit.EFA_PATH.count()) {
            return held(
                    FindingKind.PATH_OR_PEER,
                    Health.DEGRADED,
                    counter,
                    recent,
                    evidence(counter, recent) + ", which points to the network path or a peer");
        }
        return counter.isLinkError() && total >= Limit.LINK_ERRORS.count()
                ? ofErrors(counter, recent, total, remark)
                : Optional.empty();
    }

    /** A lost carrier is never worse than degraded: a new MTU, or a pod that takes the interface, drops it too. */
    private Optional<Held> ofLinkDowns(Counter counter, List<Increase> recent, long lastHour, String remark) {
        long count = sum(recent);
        boolean flapping = counter.isLinkError() && lastHour >= Limit.FLAPS.count();
        String text = (flapping ? "the link is flapping: it went down" : "the link went down")
                + (counter.isLinkError() ? "" : ", or its interface was reconfigured,")
                + (count == 1
                        ? " at " + Wording.timeOfDay(timeOf(recent))
                        : " " + Wording.count(count, "time") + when(recent))
                + remark + " (" + naming.apply(counter) + " +" + count + ")";
        return held(
                flapping ? FindingKind.FLAPPING : FindingKind.LINK_WENT_DOWN,
                flapping ? Health.UNHEALTHY : Health.DEGRADED,
                counter,
                recent,
                text);
    }

    private Optional<Held> ofErrors(Counter counter, List<Increase> recent, long lastHour, String remark) {
        List<Increase> run = sustainedRun(recent);
        String limit = " at " + PortRate.label(gigabits) + " (limit 1e-12)";
        if (run.size() >= MIN_SUSTAINED_READINGS && sum(run) >= MIN_SUSTAINED_ERRORS) {
            String ber = Wording.ratio(BitErrorRate.of((double) sum(run), gigabits, spanOf(run)));
            return held(
                    FindingKind.LINK_ERRORS,
                    Health.UNHEALTHY,
                    counter,
                    run,
                    evidence(counter, run) + remark + ": a sustained BER of " + ber + limit);
        }
        if (gigabits > 0 && lastHour > BitErrorRate.allowedErrors(gigabits, HOUR)) {
            String ber = Wording.ratio(BitErrorRate.of((double) lastHour, gigabits, HOUR));
            return held(
                    FindingKind.LINK_ERRORS,
                    Health.UNHEALTHY,
                    counter,
                    recent,
                    evidence(counter, recent) + remark + ": a BER of " + ber + " over an hour" + limit);
        }
        return held(FindingKind.LINK_ERRORS, Health.DEGRADED, counter, recent, evidence(counter, recent) + remark);
    }

    /** The latest readings in a row in each of which the rate was high, so that one burst and a few strays make no run. */
    private List<Increase> sustainedRun(List<Increase> recent) {
        int first = recent.size();
        while (gigabits > 0
                && first > 0
                && (first == recent.size()
                        || recent.get(first - 1).to() == recent.get(first).from())) {
            List<Increase> one = recent.subList(first - 1, first);
            if (BitErrorRate.of((double) sum(one), gigabits, spanOf(one)) <= MIN_SUSTAINED_BER) {
                break;
            }
            first--;
        }
        return recent.subList(first, recent.size());
    }

    private static boolean isOfEfaPath(Counter counter) {
        return counter.counterClass() == CounterClass.REMOTE_ERROR
                && counter.driver().equals(CounterCatalogue.EFA);
    }

    private String evidence(Counter counter, List<Increase> increases) {
        return naming.apply(counter) + " increased by " + Wording.count(sum(increases)) + when(increases);
    }

    private String when(List<Increase> increases) {
        return " in " + Wording.duration(spanOf(increases)) + ", last at " + Wording.timeOfDay(timeOf(increases));
    }

    private Instant timeOf(List<Increase> increases) {
        return poll.time().minusMillis(poll.clock() - increases.getLast().to());
    }

    private Optional<Held> held(FindingKind kind, Health health, Counter counter, List<Increase> cause, String text) {
        return Optional.of(new Held(
                kind,
                health,
                counter.file(),
                label + ": " + text,
                (double) sum(cause),
                timeOf(cause),
                cause.getLast().to(),
                false));
    }

    private static long sum(List<Increase> increases) {
        return (long) increases.stream().mapToDouble(Increase::unexcused).sum();
    }

    private static Duration spanOf(List<Increase> increases) {
        return Duration.ofMillis(
                Math.max(1, increases.getLast().to() - increases.getFirst().from()));
    }
}
