package io.rdmawatch.testing;

import io.rdmawatch.sim.fabric.SimTime;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** Simulated time that passes only when somebody waits, and at once. */
public final class VirtualTime implements SimTime {
    private volatile Instant zero = Instant.parse("2026-03-30T00:00:00Z");

    private volatile long nanos = TimeUnit.HOURS.toNanos(10);

    /** Sets the date without any time passing. */
    public synchronized void stepWallClock(Duration step) {
        zero = zero.plus(step);
    }

    public void advance(Duration step) {
        sleep(step.toNanos());
    }

    @Override
    public long nanos() {
        return nanos;
    }

    @Override
    public synchronized void sleep(long wait) {
        nanos += wait;
    }

    @Override
    public Instant instant() {
        return zero.plusNanos(nanos);
    }
}
