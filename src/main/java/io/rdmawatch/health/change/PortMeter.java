package io.rdmawatch.health.change;

import io.rdmawatch.health.CounterChange;
import io.rdmawatch.model.activity.PortActivity;
import io.rdmawatch.model.change.Place;
import io.rdmawatch.model.host.HostCounter;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.Traffic;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** Adds up one port's rises. It keeps each counter's last value, so a reading that fails loses nothing. */
final class PortMeter {
    private final Direction out = new Direction();
    private final Direction in = new Direction();
    private final Map<HostCounter, Long> last = new HashMap<>();
    private final Map<HostCounter, Long> rises = new LinkedHashMap<>();
    private Place place;
    private HostPort port;
    private boolean present;
    private boolean reset;

    PortMeter(Place place, HostPort port) {
        this.place = place;
        this.port = port;
    }

    /** Until {@link #take}, the port is not in the latest reading. */
    void expect() {
        present = false;
        out.rate = OptionalDouble.empty();
        in.rate = OptionalDouble.empty();
    }

    void take(HostDevice device, HostPort reading, Instant time) {
        place = Place.of(device, reading);
        port = reading;
        present = true;
        boolean sentFell = out.take(reading.movingTraffic(Traffic.BYTES_OUT), time);
        boolean trafficFell = in.take(reading.movingTraffic(Traffic.BYTES_IN), time) || sentFell;
        reset |= trafficFell;
        follow(reading.counters(), trafficFell);
        if (reading.number() == device.ports().getFirst().number()) {
            follow(device.counters(), trafficFell);
        }
    }

    PortActivity activity() {
        return new PortActivity(place, port, present, out.flow(), in.flow(), rises, reset);
    }

    private void follow(HostCounters counters, boolean trafficFell) {
        counters.values().forEach((counter, value) -> {
            Long earlier = last.put(counter, value);
            if (earlier == null || counter.isGauge()) {
                return;
            }
            CounterChange change = CounterChange.of(counter, earlier, value, trafficFell);
            reset |= change.kind() == CounterChange.Kind.RESET && !counter.isRoutine();
            // A counter that stood at its ceiling from the start says nothing, not zero.
            if (change.amount() > 0 || !counters.isSaturated(counter)) {
                rises.merge(counter, change.amount(), Long::sum);
            }
        });
    }

    private static final class Direction {
        private OptionalLong last = OptionalLong.empty();
        private Instant lastAt = Instant.EPOCH;
        private OptionalLong total = OptionalLong.empty();
        private OptionalDouble rate = OptionalDouble.empty();

        /** Whether the count fell. */
        boolean take(OptionalLong bytes, Instant time) {
            if (bytes.isEmpty()) {
                return false;
            }
            OptionalLong rise = Changes.rise(last, bytes);
            boolean fell = last.isPresent() && rise.isEmpty();
            if (rise.isPresent()) {
                total = OptionalLong.of(total.orElse(0) + rise.getAsLong());
                if (time.isAfter(lastAt)) {
                    rate = OptionalDouble.of(rise.getAsLong()
                            * 1e9
                            / Duration.between(lastAt, time).toNanos());
                }
            }
            last = bytes;
            lastAt = time;
            return fell;
        }

        PortActivity.Flow flow() {
            return new PortActivity.Flow(total, rate);
        }
    }
}
