package io.rdmawatch.health;

import java.time.Duration;

/** Errors for each bit that a link carries, counting one bit for each error. */
public final class BitErrorRate {
    /** What InfiniBand allows a link. */
    public static final double LIMIT = 1e-12;

    private BitErrorRate() {}

    public static double of(double errors, double gigabits, Duration time) {
        return errors / bits(gigabits, time);
    }

    /** The maximum number of errors that stay within the limit: 1,440 an hour at 400 Gb/s. */
    public static long allowedErrors(double gigabits, Duration time) {
        return Math.round(LIMIT * bits(gigabits, time));
    }

    private static double bits(double gigabits, Duration time) {
        return gigabits * 1e6 * time.toMillis();
    }
}
