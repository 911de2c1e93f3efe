package io.rdmawatch.agent;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterDelta;
import io.rdmawatch.model.counter.PortDelta;
import io.rdmawatch.model.counter.Symptom;
import io.rdmawatch.model.counter.Traffic;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.Machine;
import io.rdmawatch.model.host.PortRates;
import java.nio.FloatBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The last hour of each port's traffic, errors and pauses, in memory: 24 bytes for each port and point. */
public final class RateHistory {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration MIN_STEP = Duration.ofSeconds(2);

    private static final int MAX_STEPS_AVERAGED = 3;

    private final Duration minGap;
    private final Duration maxGap;
    private final Deque<PortRates> points = new ArrayDeque<>();
    private @Nullable HostSnapshot before;

    public RateHistory(Duration pollInterval) {
        Duration step = pollInterval.compareTo(MIN_STEP) < 0 ? MIN_STEP : pollInterval;
        // Polls jitter, so one that comes a little early still counts.
        minGap = step.minus(step.dividedBy(4));
        maxGap = step.multipliedBy(MAX_STEPS_AVERAGED);
    }

    /** Takes any reading, and ignores one that follows the last too closely. That bounds the points of an hour. */
    public synchronized void add(HostSnapshot host) {
        HostSnapshot last = before;
        if (last != null && host.takenAt().isBefore(last.takenAt())) {
            // The clock was set back.
            points.removeIf(point -> !point.time().isBefore(host.takenAt()));
        } else if (last != null) {
            Duration gap = Duration.between(last.takenAt(), host.takenAt());
            if (gap.compareTo(minGap) < 0) {
                return;
            }
            // A mean over a time in which nobody looked would be drawn as if it had been watched.
            float seconds = gap.compareTo(maxGap) > 0 ? Float.NaN : secondsBetween(last.machine(), host.machine(), gap);
            points.addLast(rates(last, host, seconds));
            points.removeIf(point -> point.time().isBefore(host.takenAt().minus(HOUR)));
        }
        before = host;
    }

    /** Oldest first. */
    public synchronized List<PortRates> points() {
        return List.copyOf(points);
    }

    /** NaN if the wall clock and the uptime disagree: the clock was set, and any rate would be wrong. */
    private static float secondsBetween(Machine earlier, Machine later, Duration gap) {
        boolean wasSet = earlier.uptime()
                .flatMap(first -> later.uptime().map(second -> second.minus(first)))
                .filter(steady -> steady.minus(gap).abs().compareTo(gap.dividedBy(2)) > 0)
                .isPresent();
        return wasSet ? Float.NaN : gap.toMillis() / 1e3f;
    }

    private PortRates rates(HostSnapshot earlier, HostSnapshot later, float seconds) {
        var names = new ArrayList<String>();
        int count = later.devices().stream()
                .mapToInt(device -> device.ports().size())
                .sum();
        FloatBuffer values = FloatBuffer.allocate(count * PortRates.MEASURES.size());
        for (HostDevice device : later.devices()) {
            for (HostPort port : device.ports()) {
                names.add(device.idOf(port));
                HostCounters from = earlier.device(device.name())
                        .flatMap(same -> same.port(port.number()))
                        .map(HostPort::counters)
                        .orElse(HostCounters.NONE);
                var delta = new PortDelta(from, port.counters());
                PortRates.MEASURES.forEach(measure -> values.put(increase(measure, delta, port) / seconds));
            }
        }
        // Points share one list of names for as long as the ports stay the same.
        boolean samePorts = !points.isEmpty() && points.getLast().ports().equals(names);
        return new PortRates(later.takenAt(), samePorts ? points.getLast().ports() : names, values.array());
    }

    private static float increase(PortRates.Measure measure, PortDelta delta, HostPort port) {
        HostCounters latest = port.counters();
        return switch (measure) {
            case RECEIVED_BYTES -> amountOf(delta.traffic(Traffic.BYTES_IN));
            case SENT_BYTES -> amountOf(delta.traffic(Traffic.BYTES_OUT));
            case LINK_ERRORS -> errors(counter -> counter.isLinkError() && !port.isRepeated(counter), delta, latest);
            case OTHER_ERRORS ->
                errors(counter -> counter.counterClass().isError() && !counter.isLinkError(), delta, latest);
            case PAUSED -> secondsOf(Symptom.PAUSED, delta, latest);
            case PAUSING -> secondsOf(Symptom.PAUSING, delta, latest);
        };
    }

    private static float secondsOf(Symptom pause, PortDelta delta, HostCounters latest) {
        return (float) latest.values().keySet().stream()
                .filter(counter -> counter.symptom() == pause)
                .flatMap(counter -> delta.of(counter).stream())
                .filter(change -> !change.isBlind())
                .mapToDouble(microseconds -> microseconds.increase() / 1e6)
                .max()
                .orElse(Double.NaN);
    }

    private static float errors(Predicate<Counter> counts, PortDelta delta, HostCounters latest) {
        List<Counter> read = latest.values().keySet().stream().filter(counts).toList();
        List<CounterDelta> all =
                read.stream().flatMap(counter -> delta.of(counter).stream()).toList();
        float sum = (float) all.stream().mapToDouble(CounterDelta::increase).sum();
        boolean partial = all.size() < read.size()
                || latest.unreadable().stream().anyMatch(counts)
                || all.stream().anyMatch(CounterDelta::isBlind);
        return all.isEmpty() || (sum == 0 && partial) ? Float.NaN : sum;
    }

    private static float amountOf(OptionalLong count) {
        return count.isEmpty() ? Float.NaN : (float) count.getAsLong();
    }
}
