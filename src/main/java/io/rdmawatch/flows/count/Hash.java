package io.rdmawatch.flows.count;

/** Spreads three numbers over all 64 bits. */
final class Hash {
    /** The golden ratio, which is odd and has no pattern. */
    private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;

    private Hash() {}

    static long of(long first, long second, long third) {
        return fold(fold(fold(first) + second) + third);
    }

    private static long fold(long value) {
        return (value * MULTIPLIER) ^ Math.unsignedMultiplyHigh(value, MULTIPLIER);
    }
}
