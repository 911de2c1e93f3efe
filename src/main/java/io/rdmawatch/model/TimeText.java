package io.rdmawatch.model;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Times as people type them. They are in UTC unless they say otherwise, as all that rdmawatch prints is. */
public final class TimeText {
    /** The year 2106. A larger number counts milliseconds or less. */
    public static final long LAST_SECOND = 0xffff_ffffL;

    private TimeText() {}

    /** Reads a date, a time, the latest such time of day, Unix seconds, or a duration before now. */
    public static Instant parse(String text, Instant now) {
        String time = text.strip();
        if (time.matches("\\d{9,18}|0")) {
            return Instant.ofEpochSecond(inSeconds(Long.parseLong(time)));
        }
        if (time.matches("(?i)[-+]?([\\d.]+([nuµμm]?s|[mhdw])){1,6}( ago)?")) {
            return Collections.max(
                    List.of(Instant.EPOCH, now.minus(GoDuration.parse(time.replaceAll("(?i)^-| ago$", "")))));
        }
        if (time.equalsIgnoreCase("now")) {
            return now;
        }
        boolean ofDay = time.matches("\\d\\d?:\\d\\d.*");
        String today = now.toString().substring(0, 11) + (time.indexOf(':') == 1 ? "0" : "");
        Instant found = date(ofDay ? today + time.replace(" ", "") : time)
                .orElseThrow(
                        () -> new OperatorException(
                                "'" + text
                                        + "' is not a time; write 2026-03-30, 2026-03-30T10:00 or 10:00 (UTC), Unix seconds, or 2h for two hours ago"));
        return ofDay
                ? found.plus(Duration.ofDays(Math.floorDiv(
                        Duration.between(found, now).toMillis(),
                        Duration.ofDays(1).toMillis())))
                : found;
    }

    public static long inSeconds(long unixTime) {
        long seconds = unixTime;
        while (seconds > LAST_SECOND) {
            seconds /= 1000;
        }
        return seconds;
    }

    /** An ISO 8601 date or time, also with slashes, or with a space before the time. */
    public static Optional<Instant> date(String text) {
        String spaced = text.toUpperCase(Locale.ROOT).replaceFirst(" ?UTC$", "").replace('/', '-');
        String iso = (spaced.contains("T") ? spaced : spaced.replaceFirst(" ", "T")).replace(" ", "");
        try {
            Instant time;
            if (!iso.contains("T")) {
                time = LocalDate.parse(iso).atStartOfDay().toInstant(ZoneOffset.UTC);
            } else if (iso.matches(".*T.*[Z+-].*")) {
                time = OffsetDateTime.parse(iso.replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2"))
                        .toInstant();
            } else {
                time = LocalDateTime.parse(iso).toInstant(ZoneOffset.UTC);
            }
            return Optional.of(time).filter(_ -> time.getEpochSecond() >= 0 && time.getEpochSecond() <= LAST_SECOND);
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }
}
