package io.rdmawatch.model;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as Prometheus's tools spell them: {@code 500ms}, {@code 1m30s}, {@code 1.5h}, and also {@code 7d} and {@code 1w}. */
public final class GoDuration {
    private static final Pattern PART =
            Pattern.compile("(\\d{1,18}(?:\\.\\d{0,18})?|\\.\\d{1,18})(ns|us|µs|μs|ms|s|m|h|d|w)");

    private static final Duration MAX_DURATION = Duration.ofDays(36_500);

    private GoDuration() {}

    /** Throws {@link OperatorException} unless the text is a duration of zero or more. */
    public static Duration parse(String text) {
        String spelled = text.strip().toLowerCase(Locale.ROOT).replaceFirst("^\\+", "");
        if (spelled.equals("0")) {
            return Duration.ZERO;
        }
        Matcher part = PART.matcher(spelled);
        // Not BigDecimal, whose class takes a tenth of a short command's time to start.
        Duration total = Duration.ZERO;
        int at = 0;
        do {
            if (!part.region(at, spelled.length()).lookingAt()) {
                throw new OperatorException(
                        "'" + text + "' is not a duration; write a number and a unit, such as 500ms, 15s or 1m30s");
            }
            String[] number = ("0" + part.group(1) + ".").split("\\.", -1);
            long whole = Long.parseLong(number[0]);
            long unit = nanosIn(requireNonNull(part.group(2)));
            total = total.plusNanos(Math.min(whole, MAX_DURATION.toNanos() / unit + 1) * unit)
                    .plusNanos(Math.round(Double.parseDouble("0." + number[1]) * unit));
            at = part.end();
        } while (at < spelled.length());
        if (total.compareTo(MAX_DURATION) > 0) {
            throw new OperatorException("'" + text + "' is too long a duration; the limit is 100 years");
        }
        return total;
    }

    /** The shortest spelling that {@link #parse} reads back, to the millisecond. */
    public static String format(Duration duration) {
        if (duration.compareTo(Duration.ofSeconds(1)) < 0 && !duration.isZero()) {
            return duration.toMillis() + "ms";
        }
        var text = new StringBuilder();
        if (duration.toHours() > 0) {
            text.append(duration.toHours()).append('h');
        }
        if (duration.toMinutesPart() > 0) {
            text.append(duration.toMinutesPart()).append('m');
        }
        long millis = duration.toMillis() % 60_000;
        if (millis > 0 || text.isEmpty()) {
            text.append(millis % 1000 == 0 ? Long.toString(millis / 1000) : Double.toString(millis / 1e3))
                    .append('s');
        }
        return text.toString();
    }

    private static long nanosIn(String unit) {
        return switch (unit) {
            case "w" -> 604_800_000_000_000L;
            case "d" -> 86_400_000_000_000L;
            case "h" -> 3_600_000_000_000L;
            case "m" -> 60_000_000_000L;
            case "s" -> 1_000_000_000L;
            case "ms" -> 1_000_000L;
            case "ns" -> 1L;
            default -> 1_000L;
        };
    }
}
