package io.rdmawatch.report;

import io.rdmawatch.model.activity.PortActivity;
import io.rdmawatch.model.change.Place;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterDelta;
import io.rdmawatch.model.counter.CounterUnit;
import io.rdmawatch.model.counter.PortDelta;
import io.rdmawatch.model.counter.Symptom;
import io.rdmawatch.model.counter.Traffic;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** Adds up one port's increases. It keeps each counter's last value, so a reading that fails loses nothing. */
final class PortMeter {
    private final Direction out = new Direction(Traffic.BYTES_OUT);
    private final Direction in = new Direction(Traffic.BYTES_IN);
    private final Map<Counter, Long> increases = new LinkedHashMap<>();
    private final Map<Symptom, Double> pauseShares = new EnumMap<>(Symptom.class);
    private HostCounters last = HostCounters.NONE;
    private Place place;
    private HostPort port;
    private boolean present;
    private boolean reset;
    private Instant lastAt = Instant.EPOCH;

    PortMeter(Place place, HostPort port) {
        this.place = place;
        this.port = port;
    }

    /** Until {@link #take}, the port is not in the latest reading. */
    void expect() {
        present = false;
        pauseShares.clear();
        out.rate = OptionalDouble.empty();
        in.rate = OptionalDouble.empty();
    }

    void take(HostDevice device, HostPort reading, Instant time) {
        place = Place.of(device, reading);
        port = reading;
        present = true;
        out.take(reading.counters(), time);
        in.take(reading.counters(), time);
        HostCounters counters = device.countersOf(reading);
        var delta = new PortDelta(last, counters);
        reset |= delta.wasReset();
        for (Counter counter : counters.values().keySet()) {
            delta.of(counter).ifPresent(change -> {
                add(counter, change);
                if (counter.unit() == CounterUnit.MICROSECONDS && time.isAfter(lastAt)) {
                    pauseShares.merge(
                            counter.symptom(),
                            Math.min(
                                    1,
                                    change.increase()
                                            * 1e3
                                            / Duration.between(lastAt, time).toNanos()),
                            Math::max);
                }
            });
        }
        last = counters.orElse(last);
        lastAt = time;
    }

    PortActivity activity() {
        return new PortActivity(
                place,
                port,
                present,
                out.flow(),
                in.flow(),
                pause(Symptom.PAUSED),
                pause(Symptom.PAUSING),
                increases,
                reset);
    }

    private PortActivity.Pause pause(Symptom direction) {
        Double share = pauseShares.get(direction);
        return new PortActivity.Pause(
                increases.entrySet().stream()
                        .filter(each -> each.getKey().symptom() == direction)
                        .mapToDouble(each -> each.getValue() / 1e6)
                        .max(),
                share == null ? OptionalDouble.empty() : OptionalDouble.of(share));
    }

    private void add(Counter counter, CounterDelta change) {
        reset |= change.isReset() && !counter.isRoutine();
        // A counter that was saturated from the start says nothing, not zero.
        if (change.isReset() || !change.isBlind()) {
            increases.merge(counter, change.increase(), Long::sum);
        }
    }

    private static final class Direction {
        private final Traffic bytes;
        private HostCounters last = HostCounters.NONE;
        private Instant lastAt = Instant.EPOCH;
        private OptionalLong total = OptionalLong.empty();
        private OptionalDouble rate = OptionalDouble.empty();

        Direction(Traffic bytes) {
            this.bytes = bytes;
        }

        void take(HostCounters counters, Instant time) {
            if (counters.traffic(bytes).isEmpty()) {
                return;
            }
            new PortDelta(last, counters).traffic(bytes).ifPresent(moved -> {
                total = OptionalLong.of(total.orElse(0) + moved);
                if (time.isAfter(lastAt)) {
                    rate = OptionalDouble.of(
                            moved * 1e9 / Duration.between(lastAt, time).toNanos());
                }
            });
            last = counters;
            lastAt = time;
        }

        PortActivity.Flow flow() {
            return new PortActivity.Flow(total, rate);
        }
    }
}
