package io.rdmawatch.health;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterDelta;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.counter.PortDelta;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.health.Increase;
import io.rdmawatch.model.health.SignalState;
import io.rdmawatch.model.health.SignalState.Held;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes one port's {@link SignalState} through one poll: records the increases, has them judged, and holds the findings. */
public final class SignalJudge {
    private final SignalRules rules;
    private final Poll poll;
    private final Map<String, List<Increase>> increases;
    private final List<Held> held = new ArrayList<>();

    public SignalJudge(SignalRules rules, SignalState earlier) {
        this.rules = rules;
        this.poll = rules.poll();
        this.increases = new LinkedHashMap<>(earlier.increases());
        earlier.held().stream()
                .filter(each -> each.latched() || poll.holds(each.lastSeen()))
                .forEach(held::add);
    }

    /** {@code from} is when the counter was last read. */
    public void take(Counter counter, PortDelta port, long from, Disruption disruption) {
        // Some ports count a packet that an earlier link had marked as bad as a receive error too.
        long upstream = counter.equals(Counters.RECEIVE_ERRORS)
                ? port.of(Counters.REMOTE_PHYSICAL_ERRORS)
                        .map(CounterDelta::counted)
                        .orElse(0L)
                : 0;
        take(counter, port, from, disruption, upstream);
    }

    /** {@code upstream} is how much of the increase is not held against this link. */
    public void take(Counter counter, PortDelta port, long from, Disruption disruption, long upstream) {
        CounterDelta delta = port.of(counter).orElse(null);
        if (delta == null || (delta.counted() == 0 && held.isEmpty() && increases.isEmpty())) {
            return;
        }
        long own = Math.max(0, delta.counted() - upstream);
        boolean explained = disruption.explains(counter, own);
        if (delta.counted() > 0 && !(explained && disruption == Disruption.RESTART)) {
            var latest = new Increase(
                    from,
                    poll.clock(),
                    delta.isReset() ? 0 : delta.before(),
                    delta.counted(),
                    delta.counted() - (explained ? 0 : own));
            judge(counter, latest, delta);
        }
        latch(counter, delta.kind() == CounterDelta.Kind.SATURATED);
        prune(counter);
    }

    /** Oldest first, as far back as the rules look. */
    public List<Increase> increasesOf(Counter counter) {
        return increases.getOrDefault(counter.key(), List.of());
    }

    /** Applies thresholds to increases that were recorded under other rules. */
    public void replayThreshold(Counter counter) {
        List<Increase> all = increases.getOrDefault(counter.key(), List.of());
        // In a full list, neighbours have been merged into more than one poll counted.
        for (int i = all.size() < CounterWindow.MAX_SAMPLES ? 0 : all.size() - 1; i < all.size(); i++) {
            if (poll.holds(all.get(i).to())) {
                rules.byThreshold(
                                counter,
                                all.subList(0, i + 1),
                                all.get(i).before() + all.get(i).amount())
                        .ifPresent(this::hold);
            }
        }
    }

    /** Takes back the link-downs that were counted while a device was away, once it turns out to have restarted. */
    public void excuseLinkDownsAfter(long time) {
        Counter counter = Counters.LINK_DOWNED;
        List<Increase> all = increases.getOrDefault(counter.key(), List.of());
        List<Increase> kept = all.stream().filter(each -> each.to() <= time).toList();
        long taken = all.stream().skip(kept.size()).mapToLong(Increase::amount).sum();
        if (taken == 0 || Disruption.isMass(counter, taken)) {
            return;
        }
        increases.put(counter.key(), kept);
        held.removeIf(each -> each.counter().equals(counter.file()) && each.lastSeen() > time);
        if (!kept.isEmpty() && poll.holds(kept.getLast().to())) {
            rules.byThreshold(
                            counter,
                            kept,
                            kept.getLast().before() + kept.getLast().amount())
                    .or(() -> rules.byDefault(counter, kept, ""))
                    .ifPresent(this::hold);
        }
        prune(counter);
    }

    /** Replaces what it outweighs. A worse finding about the same counter runs out in its own time. */
    public void hold(Held finding) {
        held.removeIf(each ->
                each.counter().equals(finding.counter()) && each.health().compareTo(finding.health()) <= 0);
        held.add(finding);
    }

    public SignalState state() {
        return increases.isEmpty() && held.isEmpty() ? SignalState.EMPTY : new SignalState(increases, held);
    }

    /** The worst that is held about each counter. */
    public static List<Finding> findings(SignalState state, Subject subject, Thresholds thresholds) {
        var counters = new HashSet<String>();
        return state.held().stream()
                .filter(each -> !thresholds.isOff(each.counter()) && counters.add(each.counter()))
                .map(each -> each.about(subject))
                .toList();
    }

    private void judge(Counter counter, Increase latest, CounterDelta delta) {
        List<Increase> all = CounterWindow.plus(increases.getOrDefault(counter.key(), List.of()), latest);
        increases.put(counter.key(), all);
        // A driver that is reloaded starts with a few counts of its own, which must not trip a threshold of 1.
        boolean newBaseline = delta.isReset() && !Disruption.isMass(counter, delta.counted());
        rules.byThreshold(counter, all, delta.after())
                .filter(_ -> !newBaseline)
                .or(() -> rules.byDefault(counter, all, delta.isReset() ? ", after a counter reset" : ""))
                .ifPresent(this::hold);
    }

    /** A link that was condemned and can count no further shows nothing, however bad it still is. */
    private void latch(Counter counter, boolean saturated) {
        for (ListIterator<Held> all = held.listIterator(); all.hasNext(); ) {
            Held each = all.next();
            if (counter.isLinkError()
                    && each.counter().equals(counter.file())
                    && each.health() == Health.UNHEALTHY
                    && each.latched() != saturated) {
                if (saturated || poll.holds(each.lastSeen())) {
                    all.set(new Held(
                            each.kind(),
                            each.health(),
                            each.counter(),
                            each.text(),
                            each.weight(),
                            each.time(),
                            each.lastSeen(),
                            saturated));
                } else {
                    all.remove();
                }
            }
        }
    }

    /** Keeps what the rules look back at and, for a threshold that {@code check} brings later, the largest of the rest. */
    private void prune(Counter counter) {
        increases.computeIfPresent(counter.key(), (_, all) -> {
            List<Increase> recent = CounterWindow.within(all, rules.windowOf(counter), poll.clock());
            Optional<Increase> peak = all.subList(0, all.size() - recent.size()).reversed().stream()
                    .filter(each -> poll.holds(each.to()))
                    .max(Comparator.comparingLong(Increase::amount));
            return peak.isEmpty() && recent.isEmpty()
                    ? null
                    : Stream.concat(peak.stream(), recent.stream()).toList();
        });
    }
}
