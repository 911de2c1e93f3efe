package io.rdmawatch.model;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Locale;

/** Numbers, times and lists for sentences. */
public final class Wording {
    private static final int MAX_LISTED = 5;

    private Wording() {}

    /** {@code 1,234,567}, of an unsigned number. */
    public static String count(long count) {
        var digits = new StringBuilder(Long.toUnsignedString(count));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** {@code 1 port}, {@code 1,200 ports}, for a noun whose plural ends in a plain s. */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Rounded, as in {@code 1m30s}. */
    public static String duration(Duration time) {
        return GoDuration.format(
                time.toMinutes() >= 10
                        ? Duration.ofMinutes(time.plusSeconds(30).toMinutes())
                        : time.toSeconds() >= 1
                                ? Duration.ofSeconds(time.plusMillis(500).toSeconds())
                                : time);
    }

    /** A bit error rate (BER), such as {@code 1.4e-12}. */
    public static String ratio(double ratio) {
        return ratio == 0 ? "0" : String.format(Locale.ROOT, "%.1e", ratio);
    }

    /** With a capital and a full stop. */
    public static String sentence(String clause) {
        return clause.isEmpty()
                ? ""
                : Character.toUpperCase(clause.charAt(0)) + clause.substring(1) + (clause.endsWith(".") ? "" : ".");
    }

    /** {@code 18:06:59 UTC}. */
    public static String timeOfDay(Instant time) {
        return time.toString().substring(11, 19) + " UTC";
    }

    /** {@code 2026-03-30 18:06:59 UTC}. */
    public static String time(Instant time) {
        return time.toString().substring(0, 11).replace('T', ' ') + timeOfDay(time);
    }

    /** {@code a, b and c}; past five, the rest are counted. */
    public static String list(Collection<?> items) {
        var words = new ArrayList<>(
                items.stream().limit(MAX_LISTED).map(String::valueOf).toList());
        if (items.size() > words.size()) {
            words.add(count(items.size() - words.size()) + " more");
        }
        String last = words.removeLast();
        return words.isEmpty() ? last : String.join(", ", words) + " and " + last;
    }
}
