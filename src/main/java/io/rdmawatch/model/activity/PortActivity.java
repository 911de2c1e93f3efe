package io.rdmawatch.model.activity;

import io.rdmawatch.model.change.Place;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.Loss;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.PortRate;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * One port since the first reading.
 *
 * @param port its latest reading
 * @param present whether the latest reading of the host had it
 * @param paused by the switch
 * @param pausing the switch
 * @param increases of every counter that was read twice, 0 included; the first port has its device's too
 * @param reset whether a counter was reset, so that the totals may be too low
 */
public record PortActivity(
        Place place,
        HostPort port,
        boolean present,
        Flow sent,
        Flow received,
        Pause paused,
        Pause pausing,
        Map<Counter, Long> increases,
        boolean reset) {
    /**
     * One direction.
     *
     * @param bytes empty if the port does not count them
     * @param bytesPerSecond over the latest interval
     */
    public record Flow(OptionalLong bytes, OptionalDouble bytesPerSecond) {}

    /**
     * The time that pause frames took in one direction, on the priority that lost the most. Empty if the port does not count it.
     *
     * @param share of the latest interval
     */
    public record Pause(OptionalDouble seconds, OptionalDouble share) {
        public OptionalDouble meanShare(Duration elapsed) {
            return seconds.stream()
                    .filter(_ -> elapsed.isPositive())
                    .map(paused -> Math.min(1, paused * 1e9 / elapsed.toNanos()))
                    .findFirst();
        }
    }

    public PortActivity {
        increases = Collections.unmodifiableMap(new LinkedHashMap<>(increases));
    }

    /** Empty if the port has no counter of this kind. */
    public OptionalLong total(Loss loss) {
        return increases.entrySet().stream()
                .filter(increase ->
                        Loss.of(increase.getKey()).equals(Optional.of(loss)) && !port.isRepeated(increase.getKey()))
                .mapToLong(Map.Entry::getValue)
                .reduce(Long::sum);
    }

    public boolean countsBytes() {
        return sent.bytes().isPresent() && received.bytes().isPresent();
    }

    public double bytesBothWays() {
        return (double) sent.bytes().orElse(0) + received.bytes().orElse(0);
    }

    /** The busier direction's share of the line rate in the latest interval. An EFA's can pass 1. */
    public OptionalDouble share() {
        return shareOf(Stream.of(sent, received)
                .flatMapToDouble(flow -> flow.bytesPerSecond().stream())
                .max());
    }

    /** The same, over the whole time. */
    public OptionalDouble meanShare(Duration elapsed) {
        return shareOf(Stream.of(sent, received)
                .flatMapToLong(flow -> flow.bytes().stream())
                .filter(_ -> elapsed.isPositive())
                .mapToDouble(bytes -> bytes * 1e9 / elapsed.toNanos())
                .max());
    }

    /** The counters that increased, and do not on a healthy port. */
    public List<Counter> notableIncreases() {
        return increases.entrySet().stream()
                .filter(increase ->
                        increase.getValue() > 0 && !increase.getKey().isRoutine())
                .map(Map.Entry::getKey)
                .toList();
    }

    private OptionalDouble shareOf(OptionalDouble bytesPerSecond) {
        double lineRate = port.capacity().map(PortRate::bytesPerSecond).orElse(0.0);
        return lineRate > 0 && bytesPerSecond.isPresent()
                ? OptionalDouble.of(bytesPerSecond.getAsDouble() / lineRate)
                : OptionalDouble.empty();
    }
}
