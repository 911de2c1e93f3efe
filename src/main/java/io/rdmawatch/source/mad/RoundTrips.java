package io.rdmawatch.source.mad;

import java.util.concurrent.TimeUnit;

/**
 * How slowly one agent of one device has responded of late. It follows the maximum and not the mean, because firmware that is quick on
 * average may stall now and then, and should not be asked twice each time.
 */
public final class RoundTrips {
    /** Twice the engine's finest wait, which is also how far a measured round trip may fall short. */
    private static final long MIN_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private static final int MARGIN = 4;
    private static final long MEMORY_NANOS = TimeUnit.MINUTES.toNanos(10);

    private long slowest;
    private long slowAt;

    void note(long nanos, long now) {
        if (nanos >= slowest / 2) {
            slowest = Math.max(slowest, nanos);
            slowAt = now;
        } else if (now - slowAt > MEMORY_NANOS) {
            slowest /= 2;
            slowAt = now;
        }
    }

    /** After so long without a reply, a MAD is more likely lost than late. */
    long waitNanos() {
        return MIN_WAIT_NANOS + MARGIN * slowest;
    }
}
