package io.rdmawatch.model.health;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * Something that happened.
 *
 * @param time kept to the millisecond
 * @param kind a stable word for programs, such as {@code port_down}
 * @param text a sentence for people, which names the subject
 */
public record Event(Instant time, Subject subject, String kind, Severity severity, String text) {
    public Event {
        time = time.truncatedTo(ChronoUnit.MILLIS);
    }
}
