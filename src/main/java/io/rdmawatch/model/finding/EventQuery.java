package io.rdmawatch.model.finding;

import java.time.Instant;
import java.util.EnumSet;
import java.util.Set;

/**
 * Which events to fetch: the newest {@code limit} of those that match.
 *
 * @param until the last moment that matches
 * @param subject as a {@link LinkSelector} takes it; empty for any
 */
public record EventQuery(
        Instant since, Instant until, Set<Subject.Type> types, String subject, Severity minSeverity, int limit) {
    /** Later than any event, and still a number of milliseconds. */
    public static final Instant NO_END = Instant.ofEpochMilli(Long.MAX_VALUE);

    public EventQuery {
        types = Set.copyOf(types);
    }

    public static EventQuery newest(int limit) {
        return new EventQuery(Instant.EPOCH, NO_END, EnumSet.allOf(Subject.Type.class), "", Severity.INFO, limit);
    }
}
