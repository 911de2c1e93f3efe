package io.rdmawatch.agent;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterDelta;
import io.rdmawatch.model.counter.PortDelta;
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

/** The last hour of each port's traffic and errors, in memory: 16 bytes for each port and point. */
public final class RateHistory {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration MIN_STEP = Duration.ofSeconds(2);

    private final Duration minGap;
    private final Deque<PortRates> points = new ArrayDeque<>();
    private @Nullable HostSnapshot before;

    public RateHistory(Duration pollInterval) {
        Duration step = pollInterval.compareTo(MIN_STEP) < 0 ? MIN_STEP : pollInterval;
        // Polls jitter, so one that comes a little early still counts.
        minGap = step.minus(step.dividedBy(4));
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
            points.addLast(rates(last, host, secondsBetween(last.machine(), host.machine(), gap)));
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
        };
    }

    private static float errors(Predicate<Counter> counts, PortDelta delta, HostCounters latest) {
        List<CounterDelta> all = latest.values().keySet().stream()
                .filter(counts)
                .flatMap(counter -> delta.of(counter).stream())
                .toList();
        float sum = (float) all.stream().mapToDouble(CounterDelta::increase).sum();
        return all.isEmpty() || (sum == 0 && all.stream().anyMatch(CounterDelta::isBlind)) ? Float.NaN : sum;
    }

    private static float amountOf(OptionalLong count) {
        return count.isEmpty() ? Float.NaN : (float) count.getAsLong();
    }
}
