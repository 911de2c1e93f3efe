package io.rdmawatch.store;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.WireName;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.EventQuery;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.links.LinkSelector;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The database as a whole, bounded in age and size, and the events in it. */
public final class History {
    public static final String NAME = Database.NAME;

    private static final int MAX_TEXT_LENGTH = 2000;

    /** How much is kept. */
    public record Bounds(Duration maxAge, int maxEvents, int maxMebibytes) {
        public static final Bounds DEFAULT = new Bounds(Duration.ofDays(30), 100_000, 512);
    }

    final Database database;
    private final Bounds bounds;
    private final InstantSource clock;
    private final InstantSource steadyClock;
    private final Duration steadyToWall;

    public History(StateFolder folder, Bounds bounds, InstantSource clock) {
        this(folder, bounds, clock, clock);
    }

    /** Events age no faster than {@code steadyClock} runs, so a wall clock that jumps ahead drops none. */
    public History(StateFolder folder, Bounds bounds, InstantSource clock, InstantSource steadyClock) {
        this.database = new Database(folder);
        this.bounds = bounds;
        this.clock = clock;
        this.steadyClock = steadyClock;
        this.steadyToWall = Duration.ofMillis(clock.millis() - steadyClock.millis());
    }

    /** Commits all or none, and drops what is past the bounds. An event that is already there is not added again. */
    public void append(List<Event> events) throws IOException {
        write(connection -> insert(connection, events));
    }

    /** Drops what is past the bounds, if there is a file at all. */
    public void prune() throws IOException {
        if (database.exists()) {
            write(connection -> {
                insert(connection, List.of());
                RecordTables.dropBefore(connection, oldestKept());
            });
        }
    }

    /** Oldest first. */
    public List<Event> find(EventQuery query) throws IOException {
        var events = new ArrayList<Event>();
        database.read(1, connection -> select(connection, query, events));
        return events.reversed();
    }

    void write(Database.Work work) throws IOException {
        Database.Work bounded = connection -> {
            work.run(connection);
            RecordTables.keepWithin(connection, (long) bounds.maxMebibytes() << 20, oldestKept(), clock.millis());
        };
        database.write(bounded, damage -> connection -> {
            RecordTables.dropBefore(connection, clock.millis());
            LoggerFactory.getLogger(History.class).warn(damage);
            work.run(connection);
            insert(
                    connection,
                    List.of(new Event(
                            clock.instant(), new Subject.Node(), "history_damaged", Severity.WARNING, damage)));
        });
    }

    void insert(Connection connection, List<Event> events) throws SQLException {
        try (PreparedStatement row =
                        connection.prepareStatement("INSERT OR IGNORE INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?)");
                Statement statement = connection.createStatement()) {
            for (Event event : events) {
                row.setLong(1, event.time().toEpochMilli());
                row.setString(2, event.subjectType());
                row.setString(3, event.subject());
                row.setString(4, event.kind());
                row.setString(5, event.severity().wireName());
                row.setString(6, cut(event.text()));
                row.executeUpdate();
            }

            statement.execute("DELETE FROM events WHERE time_ms < " + oldestKept());
            statement.execute("DELETE FROM events WHERE id <= (SELECT max(id) FROM events) - " + bounds.maxEvents());
        }
    }

    Instant now() {
        return clock.instant();
    }

    static String cut(String text) {
        return text.substring(0, Math.min(text.length(), MAX_TEXT_LENGTH));
    }

    private long oldestKept() {
        return Math.min(clock.millis(), steadyClock.millis() + steadyToWall.toMillis())
                - bounds.maxAge().toMillis();
    }

    /** It names the types and severities that are not wanted, so that one from a newer release is still listed. */
    private static void select(Connection connection, EventQuery query, List<Event> into) throws SQLException {
        String sql = """
                SELECT time_ms, subject_type, subject, kind, severity, text FROM events
                WHERE time_ms BETWEEN ?1 AND ?2 AND subject_type NOT IN (%s) AND severity NOT IN (%s)
                  ORDER BY time_ms DESC, id DESC""".formatted(
                listed(Stream.of(Subject.Type.values())
                        .filter(type -> !query.types().contains(type))),
                listed(Stream.of(Severity.values()).limit(query.minSeverity().ordinal())));
        try (PreparedStatement select = connection.prepareStatement(sql)) {
            select.setLong(1, query.since().toEpochMilli());
            select.setLong(2, query.until().toEpochMilli());
            var subject = new LinkSelector(query.subject());
            try (ResultSet row = select.executeQuery()) {
                while (into.size() < query.limit() && row.next()) {
                    Severity severity = Severity.named(requireNonNull(row.getString(5)));
                    var event = new Event(
                            Instant.ofEpochMilli(row.getLong(1)),
                            requireNonNull(row.getString(2)),
                            requireNonNull(row.getString(3)),
                            requireNonNull(row.getString(4)),
                            severity,
                            requireNonNull(row.getString(6)));
                    if (subject.matches(event)) {
                        into.add(event);
                    }
                }
            }
        }
    }

    private static String listed(Stream<? extends Enum<?>> words) {
        return words.map(word -> "'" + WireName.of(word) + "'").collect(Collectors.joining(", "));
    }
}
