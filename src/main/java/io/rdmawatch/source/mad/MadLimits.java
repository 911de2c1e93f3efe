package io.rdmawatch.source.mad;

import java.time.Duration;

/**
 * How hard the fabric is asked.
 *
 * @param subnetWindow maximum outstanding SMPs; a switch drops the excess, the subnet manager's too
 * @param performanceWindow maximum outstanding GMPs
 * @param timeout the wait for one try of a query, unless the device is known to be much quicker
 */
public record MadLimits(int subnetWindow, int performanceWindow, Duration timeout) {
    /** OpenSM's own window and timeout for subnet management. */
    public static final MadLimits DEFAULT = new MadLimits(4, 64, Duration.ofMillis(200));

    public static final int MAX_SUBNET_WINDOW = 32;

    /** The kernel's send queue, which all programs on the port share. */
    public static final int MAX_PERFORMANCE_WINDOW = 128;
}
