package io.rdmawatch.health;

import io.rdmawatch.model.host.HostCounter;

/**
 * What happened to a counter between two readings.
 *
 * @param amount how far it rose, capped at {@link Long#MAX_VALUE}; 0 after a reset, whose new value is only a baseline
 */
public record CounterChange(Kind kind, long amount) {
    public enum Kind {
        ROSE_OR_STAYED,
        WRAPPED,
        RESET
    }

    /** For a counter that never wraps. Values are unsigned. */
    public static CounterChange between(long before, long after) {
        if (Long.compareUnsigned(after, before) < 0) {
            return new CounterChange(Kind.RESET, 0);
        }
        long amount = after - before;
        return new CounterChange(Kind.ROSE_OR_STAYED, amount < 0 ? Long.MAX_VALUE : amount);
    }

    /**
     * A fall is a wrap only from the top quarter of a wrapping counter's range into the bottom quarter.
     *
     * @param othersFell whether a counter of the same port that cannot wrap fell too, which proves a reset
     */
    public static CounterChange of(HostCounter counter, long before, long after, boolean othersFell) {
        CounterChange plain = between(before, after);
        long range = counter.ceiling() + 1;
        boolean wrapped = plain.kind == Kind.RESET
                && counter.motion() == HostCounter.Motion.WRAPS
                && !othersFell
                && before >= range - range / 4
                && before < range
                && after < range / 4;
        return wrapped ? new CounterChange(Kind.WRAPPED, range - before + after) : plain;
    }
}
