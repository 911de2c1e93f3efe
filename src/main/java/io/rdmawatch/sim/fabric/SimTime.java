package io.rdmawatch.sim.fabric;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.locks.LockSupport;

/** The simulation's clock. Counters move with it, and replies arrive by it. */
public interface SimTime extends InstantSource {
    /** Nanoseconds since the counters were zero. */
    long nanos();

    void sleep(long nanos);

    default double seconds() {
        return nanos() / 1e9;
    }

    /** Real time. It counts from midnight UTC, so that one command's counters go on from an earlier command's. */
    static SimTime real() {
        Instant now = Instant.now();
        long origin = System.nanoTime()
                - Duration.between(now.truncatedTo(ChronoUnit.DAYS), now).toNanos();
        return new SimTime() {
            // Parking is too coarse for the latency of a wire.
            private static final long SPIN_BELOW_NANOS = 200_000;

            @Override
            public long nanos() {
                return System.nanoTime() - origin;
            }

            @Override
            public void sleep(long nanos) {
                long end = nanos() + nanos;
                LockSupport.parkNanos(nanos - SPIN_BELOW_NANOS);
                while (end - nanos() > 0 && end - nanos() <= SPIN_BELOW_NANOS) {
                    Thread.onSpinWait();
                }
            }

            @Override
            public Instant instant() {
                return Instant.now();
            }
        };
    }
}
