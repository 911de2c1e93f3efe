package io.rdmawatch.model.host;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * One row of the {@link CounterCatalogue}.
 *
 * @param driver the driver that the row was written for, {@code any}, or empty for a file that has no row
 * @param traffic the total that this counter is, or is a part of
 * @param metric its full Prometheus name; empty if it is exported with its file's name as a label
 */
public record HostCounter(
        CounterFolder folder,
        String file,
        String driver,
        CounterClass counterClass,
        @Nullable Traffic traffic,
        int bits,
        Motion motion,
        CounterUnit unit,
        String metric,
        String meaning) {

    public enum Motion {
        /** Stops at its ceiling. */
        STICKS,
        /** Starts again from zero past its ceiling. */
        WRAPS,
        /** Too wide to fill: a fall is a reset. */
        RISES,
        /** A level, not a count. */
        GAUGE
    }

    /** What to multiply the file's value by. */
    public int scale() {
        return unit.scale;
    }

    /** A file's unsigned number in the counter's unit, which may pass 64 bits. */
    public BigInteger scaled(long value) {
        return new BigInteger(Long.toUnsignedString(value)).multiply(BigInteger.valueOf(scale()));
    }

    /** Whether it changes on a sound, busy port. */
    public boolean isRoutine() {
        return counterClass == CounterClass.TRAFFIC || counterClass == CounterClass.MANAGEMENT || isGauge();
    }

    public boolean isGauge() {
        return motion == Motion.GAUGE;
    }

    /** The largest value, unsigned. */
    public long ceiling() {
        return -1L >>> (Long.SIZE - bits);
    }

    /** Such as {@code counters/symbol_error}: unique within a port or a device, and stable across releases. */
    public String path() {
        return folder.directory + "/" + file;
    }

    // Rows are map keys in every poll, so only what tells them apart is compared.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HostCounter that
                && folder == that.folder
                && file.equals(that.file)
                && driver.equals(that.driver);
    }

    @Override
    public int hashCode() {
        return file.hashCode();
    }
}
