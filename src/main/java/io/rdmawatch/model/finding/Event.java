package io.rdmawatch.model.finding;

import io.rdmawatch.model.WireName;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * Something that happened.
 *
 * @param time kept to the millisecond
 * @param subjectType a {@link Subject.Type}, as text since a newer release may have stored another
 * @param subject a {@link Subject#id}
 * @param kind a stable word for programs, such as {@code port_down}
 * @param text a sentence for people, which names the subject
 */
public record Event(Instant time, String subjectType, String subject, String kind, Severity severity, String text) {
    public static final String COUNTERS_RESET = "counters_reset";
    public static final String CABLE_REPLACED = "cable_replaced";

    public Event {
        time = time.truncatedTo(ChronoUnit.MILLIS);
    }

    public Event(Instant time, Subject subject, String kind, Severity severity, String text) {
        this(time, WireName.of(subject.type()), subject.id(), kind, severity, text);
    }

    public Event silencedBy(Finding.Silenced silence) {
        return new Event(time, subjectType, subject, kind, Severity.INFO, text + " (" + silence + ")");
    }
}
