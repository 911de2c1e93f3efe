package io.rdmawatch.health.node;

import io.rdmawatch.health.Disruption;
import io.rdmawatch.health.SignalJudge;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterClass;
import io.rdmawatch.model.counter.CounterDelta;
import io.rdmawatch.model.counter.CounterFolder;
import io.rdmawatch.model.counter.CounterReading;
import io.rdmawatch.model.counter.CounterRole;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.counter.PortDelta;
import io.rdmawatch.model.counter.Symptom;
import io.rdmawatch.model.counter.Traffic;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.health.HostPortState.Baseline;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.NetInterface;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Compares one port's counters with their baselines, and tells the shared rules what the link went through meanwhile. */
final class CounterFollower {
    /** Kept only to tell a reset of the whole port from one counter's wrap. */
    private static final String TRAFFIC = "bytes_in";

    private static final String STATISTICS = CounterFolder.ETHERNET.directory + "/";

    /** How many of the shortest frames one FEC block, or one burst of symbol errors, can damage. */
    private static final int MAX_FRAMES_AN_ERROR = 20;

    private static final long MIN_BUSY_BYTES = 1_000_000_000;

    private final NodePoll poll;
    private final HostPortState earlier;
    private final HostPort port;
    private final HostCounters counters;
    private final PortDelta delta;
    private final List<Counter> followed;

    CounterFollower(NodePoll poll, HostPortState earlier, HostDevice device, HostPort port) {
        this.poll = poll;
        this.earlier = earlier;
        this.port = port;
        this.counters = device.countersOf(port);
        this.delta = new PortDelta(new Baselines(earlier.counters()), counters);
        this.followed =
                counters.values().keySet().stream().filter(this::isFollowed).toList();
    }

    void feed(SignalJudge signals) {
        Disruption disruption = disruption();
        for (Counter counter : followed) {
            Baseline baseline = earlier.counters().get(counter.key());
            if (baseline == null || (counter.isOfInterface() && (!baseline.current() || poll.booting()))) {
                continue;
            }
            if (counter.symptom() != Symptom.BAD_FRAME) {
                signals.take(counter, delta, baseline.readAt(), disruption);
            } else if (isBesideDamage(counter)) {
                signals.take(counter.asLinkError(), delta, baseline.readAt(), disruption);
            } else {
                signals.take(counter, delta, baseline.readAt(), disruption, Long.MAX_VALUE);
            }
        }
    }

    /** Those that the rules look at. */
    List<Counter> followed() {
        return followed;
    }

    /** Whether somebody cleared the counters, or reloaded the driver, since the last poll of this boot. */
    boolean wereReset() {
        return !wasAway()
                && (delta.wasReset()
                        || followed.stream()
                                .anyMatch(counter -> counter.isLinkError()
                                        && !counter.isOfInterface()
                                        && delta.of(counter)
                                                .filter(CounterDelta::isReset)
                                                .isPresent()));
    }

    /** Whether the port has received more since the last poll than management traffic explains. */
    boolean wasBusy() {
        return !wasAway() && delta.traffic(Traffic.BYTES_IN).orElse(0) >= MIN_BUSY_BYTES;
    }

    Map<String, Baseline> baselines() {
        var next = new LinkedHashMap<>(earlier.counters());
        long clock = poll.shared().clock();
        port.traffic(Traffic.BYTES_IN).ifPresent(bytes -> next.put(TRAFFIC, new Baseline(bytes, clock, true)));
        // An interface loses its carrier on the way into a pod and back, so it starts afresh when it returns.
        next.replaceAll((key, last) ->
                key.equals(Counters.CARRIER_DOWN.key()) || key.startsWith(STATISTICS) ? last.outdated() : last);
        followed.forEach(counter -> next.put(counter.key(), new Baseline(nextBaseline(counter), clock, true)));
        return next;
    }

    /** A statistic's zero is no baseline: mlx5 gives it where its firmware did not respond, and the next true value would be one huge increase. */
    private long nextBaseline(Counter counter) {
        long value = counters.value(counter).orElseThrow();
        Baseline last = earlier.counters().get(counter.key());
        return value == 0 && counter.folder() == CounterFolder.ETHERNET && last != null && last.current()
                ? last.value()
                : value;
    }

    /** Whether this interface's own link counted, in this reading, a link down or enough errors to explain its bad frames. */
    private boolean isBesideDamage(Counter frames) {
        long damaged = counted(frames);
        return followed.stream()
                .filter(other -> other.folder() == CounterFolder.ETHERNET
                        && other.member().equals(frames.member()))
                .anyMatch(other -> other.role() == CounterRole.LINK_DOWN
                        ? counted(other) > 0
                        : other.role() == CounterRole.SIGNAL
                                && counted(other) >= Math.ceilDiv(damaged, MAX_FRAMES_AN_ERROR));
    }

    private long counted(Counter counter) {
        return delta.of(counter).map(CounterDelta::counted).orElse(0L);
    }

    /** An interface has a hundred statistics that no rule needs. One without a link counts noise, and starts afresh with its next link. */
    private boolean isFollowedStatistic(Counter counter) {
        boolean judged = counter.isLinkError() || counter.symptom() != Symptom.NONE;
        boolean noise = counter.role() != CounterRole.LINK_DOWN
                && port.network().ownerOf(counter).filter(NetInterface::isDown).isPresent();
        return poll.rules().thresholds().names(counter.file()) || (judged && !noise);
    }

    private boolean isFollowed(Counter counter) {
        if (counter.folder() == CounterFolder.ETHERNET) {
            return !counter.isGauge() && isFollowedStatistic(counter);
        }
        boolean routine = counter.counterClass() == CounterClass.TRAFFIC
                || (counter.folder() == CounterFolder.DEVICE && !counter.equals(Counters.EFA_NO_COMPLETION));
        return !counter.isGauge()
                && (!routine
                        || earlier.counters().containsKey(counter.key())
                        || poll.rules().thresholds().names(counter.file()));
    }

    private Disruption disruption() {
        boolean wentDown = !earlier.up()
                || !port.isLinkUp()
                || followed.stream()
                        .anyMatch(counter -> counter.role() == CounterRole.LINK_DOWN && counted(counter) > 0);
        if (wasAway() || port.netdev().setDown() || (wentDown && (poll.settling() || delta.wasReset()))) {
            return Disruption.RESTART;
        }
        return wentDown ? Disruption.LINK_DOWN : Disruption.NONE;
    }

    private boolean wasAway() {
        return followed.stream()
                .filter(counter -> !counter.isOfInterface())
                .flatMap(counter -> Stream.ofNullable(earlier.counters().get(counter.key())))
                .anyMatch(baseline -> !baseline.current());
    }

    private record Baselines(Map<String, Baseline> byKey) implements CounterReading {
        @Override
        public OptionalLong value(Counter counter) {
            return valueAt(counter.key());
        }

        @Override
        public OptionalLong traffic(Traffic total) {
            return total == Traffic.BYTES_IN ? valueAt(TRAFFIC) : OptionalLong.empty();
        }

        private OptionalLong valueAt(String key) {
            Baseline baseline = byKey.get(key);
            return baseline == null ? OptionalLong.empty() : OptionalLong.of(baseline.value());
        }
    }
}
