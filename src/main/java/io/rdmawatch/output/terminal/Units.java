package io.rdmawatch.output.terminal;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.counter.Unsigned;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;

/** Quantities for people. Prefixes are decimal, as link speeds are. */
public final class Units {
    private static final List<String> PREFIXES = List.of("", "k", "M", "G", "T", "P", "E");
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Units() {}

    /** {@code 5.69 kB}, of an unsigned number. */
    public static String bytes(long bytes) {
        return scaled(unsigned(bytes), " ", "B");
    }

    /** {@code 400 Gb/s}, of a rate in bytes. */
    public static String bitRate(double bytesPerSecond) {
        return scaled(bytesPerSecond * 8, " ", "b/s");
    }

    /** {@code 1.23M}, for a narrow column. */
    public static String compact(double count) {
        return scaled(count, "", "");
    }

    /** An unsigned count in at most seven columns: exact below a million. */
    public static String brief(long count) {
        return count >= 0 && count < 1_000_000 ? Wording.count(count) : compact(unsigned(count));
    }

    /** The two largest units: {@code 250ms}, {@code 1.5s}, {@code 4m 10s}, {@code 3d 2h}. */
    public static String duration(Duration duration) {
        if (duration.isNegative()) {
            return "-" + duration(duration.negated());
        }
        if (duration.toDays() > 0) {
            return twoParts(duration.toDays(), "d", duration.toHoursPart(), "h");
        }
        if (duration.toHours() > 0) {
            return twoParts(duration.toHours(), "h", duration.toMinutesPart(), "m");
        }
        if (duration.toMinutes() > 0) {
            return twoParts(duration.toMinutes(), "m", duration.toSecondsPart(), "s");
        }
        if (duration.toSeconds() > 0 || duration.isZero()) {
            return BigDecimal.valueOf(duration.toMillis() / 100, 1)
                            .stripTrailingZeros()
                            .toPlainString() + "s";
        }
        return duration.toMillis() + "ms";
    }

    private static String twoParts(long large, String largeUnit, int small, String smallUnit) {
        return large + largeUnit + (small == 0 ? "" : " " + small + smallUnit);
    }

    private static double unsigned(long value) {
        return Unsigned.big(value).doubleValue();
    }

    private static String scaled(double value, String space, String unit) {
        if (!Double.isFinite(value)) {
            return "-";
        }
        // Rounded first, so that 999,999 is 1 M and not 1000 k.
        BigDecimal number = BigDecimal.valueOf(value).round(THREE_DIGITS);
        int step = 0;
        for (; Math.abs(number.doubleValue()) >= 1000 && step < PREFIXES.size() - 1; step++) {
            number = number.movePointLeft(3);
        }
        return number.stripTrailingZeros().toPlainString() + space + PREFIXES.get(step) + unit;
    }
}
