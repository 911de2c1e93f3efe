package io.rdmawatch.model.history;

import io.rdmawatch.model.Wording;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A stretch of time, with both of its ends. */
public record Span(Instant from, Instant to) {
    /** Counters bridge a gap between two polls, so up to this long it counts as watched, and an increase as timed. */
    public static final Duration MAX_GAP = Duration.ofMinutes(15);

    public static Span ofMillis(long from, long to) {
        return new Span(Instant.ofEpochMilli(from), Instant.ofEpochMilli(to));
    }

    public Duration length() {
        return Duration.between(from, to);
    }

    /** Whether two polls this far apart leave the time between them unwatched. */
    public boolean isGap() {
        return length().compareTo(MAX_GAP) > 0;
    }

    public boolean overlaps(Span other) {
        return !from.isAfter(other.to) && !to.isBefore(other.from);
    }

    /** From the earlier start to the later end. */
    public Span joined(Span other) {
        return new Span(from.isBefore(other.from) ? from : other.from, to.isAfter(other.to) ? to : other.to);
    }

    /** The parts of it that none of these covers. */
    public List<Span> without(List<Span> covered) {
        var left = new ArrayList<Span>();
        Instant at = from;
        for (Span each : covered.stream()
                .filter(this::overlaps)
                .sorted(Comparator.comparing(Span::from))
                .toList()) {
            if (each.from.isAfter(at)) {
                left.add(new Span(at, each.from));
            }
            at = each.to.isAfter(at) ? each.to : at;
        }
        if (at.isBefore(to)) {
            left.add(new Span(at, to));
        }
        return left;
    }

    /** {@code 2026-03-30 18:06:44 to 18:06:59 UTC}, with the second date only if it differs. */
    @Override
    public String toString() {
        String start = Wording.time(from);
        String end = Wording.time(to);
        int date = start.indexOf(' ') + 1;
        return start.equals(end)
                ? end
                : start.replace(" UTC", " to ") + (start.regionMatches(0, end, 0, date) ? end.substring(date) : end);
    }
}
