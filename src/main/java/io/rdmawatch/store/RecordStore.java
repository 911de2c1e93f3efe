package io.rdmawatch.store;

import io.rdmawatch.model.WireName;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.history.Count;
import io.rdmawatch.model.history.Episode;
import io.rdmawatch.model.history.HistoryReport;
import io.rdmawatch.model.history.PollRecords;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.history.Trouble;
import io.rdmawatch.model.history.Troubles;
import io.rdmawatch.model.history.Watcher;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.store.Topics.Topic;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** One watcher's part of the history, which {@link RecordTables} writes: this node's, or a sweeper's. */
public final class RecordStore implements Watcher {
    private static final int FIRST_VERSION = 3;

    private record Step(long topic, long number) {}

    private record Sum(long topic, Span span, long amount) {
        Sum plus(Sum other) {
            return new Sum(topic, span.joined(other.span), Count.total(amount, other.amount));
        }
    }

    private record Stood(
            long topic, Health health, boolean silenced, Span span, int times, String text, String action) {}

    private final History history;
    private final String watcher;

    RecordStore(History history, String watcher) {
        this.history = history;
        this.watcher = watcher;
    }

    public static RecordStore ofThisNode(History history) {
        return new RecordStore(history, "node");
    }

    /** {@code watched} is the time for which the records are now whole. */
    public void add(PollRecords records, Span watched) throws IOException {
        history.write(database -> add(database, records, Optional.of(watched)));
    }

    void add(Connection database, PollRecords records, Optional<Span> watched) throws SQLException {
        var tables = new RecordTables(database, watcher);
        tables.add(records, history.now());
        if (watched.isPresent()) {
            tables.addWatched(watched.get());
        }
    }

    /** {@code alsoWatched} is time that was watched and is not in the database, since nothing happened in it. */
    public HistoryReport report(Span window, List<Span> alsoWatched) throws IOException {
        var watched = new ArrayList<>(alsoWatched);
        var troubles = new ArrayList<Trouble>();
        history.database.read(FIRST_VERSION, database -> {
            watched.addAll(watchedBy(database, watcher));
            for (Span dropped : watchedBy(database, RecordTables.FLOOR)) {
                watched.replaceAll(
                        span -> span.from().isBefore(dropped.to()) ? new Span(dropped.to(), span.to()) : span);
            }
            troubles.addAll(troublesIn(database, window));
        });
        watched.removeIf(span -> span.to().isBefore(span.from()));
        return new HistoryReport(window, window.without(watched), troubles);
    }

    @Override
    public HistoryReport report(Span window) throws IOException {
        return report(window, List.of());
    }

    @Override
    public List<Count> countsOf(String subject, Span window, Duration step) throws IOException {
        var counts = new ArrayList<Count>();
        history.database.read(FIRST_VERSION, database -> {
            try (var topics = new Topics(database, watcher)) {
                for (Sum sum :
                        sums(database, window, subject, Math.max(1, step.toMillis() / RecordTables.BUCKET_MILLIS))) {
                    topics.find(sum.topic()).ifPresent(topic -> counts.add(countOf(topic, sum)));
                }
            }
        });
        return counts.stream()
                .sorted(Comparator.comparing(count -> count.span().to()))
                .toList();
    }

    /** The cables that were known at a time, and have been moved or forgotten since. */
    public List<Cable> removedSince(Instant time) throws IOException {
        var cables = new ArrayList<Cable>();
        history.database.read(FIRST_VERSION, database -> {
            try (var topics = new Topics(database, watcher)) {
                for (long id : Sql.list(
                        database,
                        "SELECT topic FROM removed WHERE to_ms >= ? ORDER BY to_ms",
                        row -> row.getLong(1),
                        time.toEpochMilli())) {
                    if (topics.find(id).map(Topic::subject).orElse(null)
                            instanceof Subject.Link(LinkEnd a, LinkEnd b)) {
                        cables.add(new Cable(a, b, null));
                    }
                }
            }
        });
        return cables;
    }

    private List<Trouble> troublesIn(Connection database, Span window) throws SQLException {
        var troubles = new Troubles();
        try (var topics = new Topics(database, watcher)) {
            for (Sum sum : sums(database, window, "", Long.MAX_VALUE)) {
                topics.find(sum.topic()).ifPresent(topic -> troubles.add(topic.subject(), countOf(topic, sum)));
            }
            for (Stood each : stoodIn(database, window)) {
                topics.find(each.topic())
                        .ifPresent(topic -> troubles.add(
                                topic.subject(),
                                new Episode(
                                        FindingKind.named(topic.kind()),
                                        each.health(),
                                        topic.counter(),
                                        each.text(),
                                        each.action(),
                                        each.span(),
                                        each.times(),
                                        each.silenced())));
            }
        }
        return troubles.list();
    }

    /** The times that one finding stood are joined here, with its last text: a week has tens of thousands. */
    private static List<Stood> stoodIn(Connection database, Span window) throws SQLException {
        return Sql.list(
                database,
                """
                SELECT topic, health, silenced, first_ms, to_ms, text, action, times FROM (
                    SELECT topic, health, silenced, min(from_ms) AS first_ms, max(since_ms) AS since_ms, count(*) AS times
                    FROM episodes WHERE to_ms >= ? AND from_ms < ? GROUP BY topic, health, silenced)
                JOIN episodes USING (topic, since_ms, health, silenced) ORDER BY to_ms""",
                row -> new Stood(
                        row.getLong(1),
                        WireName.parse(Health.class, Sql.text(row, 2)).orElse(Health.UNKNOWN),
                        row.getBoolean(3),
                        Span.ofMillis(row.getLong(4), row.getLong(5)),
                        row.getInt(8),
                        Sql.text(row, 6),
                        Sql.text(row, 7)),
                window.from().toEpochMilli(),
                window.to().toEpochMilli());
    }

    /**
     * A row at an edge of the window counts, whole, if one of its slots lies within, or if it began before its own bucket and the
     * window reaches there. GROUP BY would sort a week's 600,000 rows in memory, and take twice as long as adding them up here.
     */
    private Collection<Sum> sums(Connection database, Span window, String subject, long bucketsPerStep)
            throws SQLException {
        long from = window.from().toEpochMilli();
        long to = window.to().toEpochMilli();
        long first = Math.floorDiv(from, RecordTables.BUCKET_MILLIS);
        long last = Math.floorDiv(to, RecordTables.BUCKET_MILLIS);
        var sums = new LinkedHashMap<Step, Sum>();
        Sql.forEach(
                database,
                """
                SELECT topic, from_ms, to_ms, amount, bucket FROM increases
                WHERE bucket >= ?1 AND topic IN (SELECT id FROM topics WHERE watcher = ?7 AND ?8 IN ('', subject))
                AND to_ms > ?2 AND from_ms < ?3 AND (bucket <> ?1 OR slots & ?4) AND (bucket <> ?5 OR slots & ?6)""",
                row -> {
                    var sum = new Sum(row.getLong(1), Span.ofMillis(row.getLong(2), row.getLong(3)), row.getLong(4));
                    sums.merge(new Step(sum.topic(), row.getLong(5) / bucketsPerStep), sum, Sum::plus);
                },
                first,
                from,
                to,
                RecordTables.slots(first, from, to),
                last,
                RecordTables.slots(last, from, to),
                watcher,
                subject);
        return sums.values();
    }

    private static Count countOf(Topic topic, Sum sum) {
        return new Count(
                WireName.parse(Count.Kind.class, topic.kind()).orElse(Count.Kind.OTHER),
                topic.place(),
                topic.counter(),
                sum.amount(),
                sum.span(),
                topic.timed());
    }

    private static List<Span> watchedBy(Connection database, String watcher) throws SQLException {
        return Sql.list(
                database,
                "SELECT from_ms, to_ms FROM watched WHERE watcher = ?",
                row -> Span.ofMillis(row.getLong(1), row.getLong(2)),
                watcher);
    }
}
