package io.rdmawatch.flows.count;

import java.util.Comparator;

/** An amount of traffic, and the Unix seconds at which its first record starts and its last one ends. */
public record Volume(long packets, long bytes, long start, long end) {
    /** Nothing, at no time. */
    public static final Volume NONE = new Volume(0, 0, Long.MAX_VALUE, 0);

    public static final Comparator<Volume> LARGEST_FIRST = Comparator.comparingLong(Volume::bytes)
            .thenComparingLong(Volume::packets)
            .reversed();

    public Volume plus(Volume other) {
        return new Volume(
                packets + other.packets, bytes + other.bytes, Math.min(start, other.start), Math.max(end, other.end));
    }

    public boolean hasTime() {
        return start <= end;
    }

    /** The mean from start to end, or NaN if no time lies between them. */
    public double bytesPerSecond() {
        return start < end ? (double) bytes / (end - start) : Double.NaN;
    }
}
