package io.rdmawatch.model.cable;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One quantity of a module: one value, or one for each lane.
 *
 * @param alarm the module's own limits; empty if it gives none that can be true
 */
@SuppressWarnings("ArrayRecordComponent") // Copied both ways. Boxed values would double a large fabric's memory.
public record Measurement(double[] values, Optional<Limits> alarm) {
    public record Limits(double low, double high) {
        /** Empty unless the low limit is below the high one: a module without limits gives zeros. */
        public static Optional<Limits> of(double low, double high) {
            return low < high ? Optional.of(new Limits(low, high)) : Optional.empty();
        }

        public boolean contains(double value) {
            return value >= low && value <= high;
        }
    }

    public Measurement {
        if (values.length == 0) {
            throw new IllegalArgumentException("a measurement has no value");
        }
        values = values.clone();
    }

    public static Measurement of(Optional<Limits> alarm, double... values) {
        return new Measurement(values, alarm);
    }

    @Override
    public double[] values() {
        return values.clone();
    }

    public boolean isAlarming() {
        return alarm.isPresent() && !(alarm.get().contains(min()) && alarm.get().contains(max()));
    }

    public double min() {
        return Arrays.stream(values).min().orElseThrow();
    }

    public double max() {
        return Arrays.stream(values).max().orElseThrow();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Measurement that && Arrays.equals(values, that.values) && alarm.equals(that.alarm);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Arrays.toString(values)
                + alarm.map(limits -> " within " + limits).orElse("");
    }
}
