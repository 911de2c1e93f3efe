package io.rdmawatch.output.prometheus;

import java.time.Duration;

/** Takes samples family by family. A family without samples leaves no trace. */
public interface MetricWriter {
    /** Starts a family. All its samples follow before the next; a name may be started only once. */
    void begin(Family family);

    /** A sample whose value is an unsigned 64-bit number times {@code scale}, exactly. */
    void count(Labels labels, long unsigned, int scale);

    void value(Labels labels, double value);

    default void count(Labels labels, long unsigned) {
        count(labels, unsigned, 1);
    }

    default void flag(Labels labels, boolean set) {
        count(labels, set ? 1 : 0, 1);
    }

    default void seconds(Labels labels, Duration duration) {
        value(labels, duration.toNanos() / 1e9);
    }
}
