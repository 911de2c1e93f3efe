package io.rdmawatch.server.security;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A bucket of {@code burst} tokens, with one added at each interval. An interval of zero is no limit. */
public final class RateLimit {
    private final Duration interval;
    private final int burst;
    private double tokens;
    private @Nullable Long countedAt;

    RateLimit(Duration interval, int burst) {
        this.interval = interval;
        this.burst = burst;
        this.tokens = burst;
    }

    /** Takes a token if there is one at this {@link System#nanoTime}. */
    public synchronized boolean admits(long nanoTime) {
        if (interval.isZero()) {
            return true;
        }
        if (countedAt != null) {
            tokens = Math.min(burst, tokens + (double) (nanoTime - countedAt) / (double) interval.toNanos());
        }
        countedAt = nanoTime;
        if (tokens < 1) {
            return false;
        }
        tokens--;
        return true;
    }
}
