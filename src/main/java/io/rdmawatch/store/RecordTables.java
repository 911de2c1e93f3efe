package io.rdmawatch.store;

import io.rdmawatch.model.WireName;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.history.Count;
import io.rdmawatch.model.history.PollRecords;
import io.rdmawatch.model.history.PollRecords.Counted;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.links.Cable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Writes what one watcher's polls record. A topic is a subject with one of its counters or findings. Its increases share a
 * row for each ten minutes, in which 60 bits say which ten seconds had any, so a link that never stops erring costs 144 rows a day.
 */
final class RecordTables {
    static final long BUCKET_MILLIS = 600_000;
    private static final int SLOTS = 60;

    /** In {@code watched}, the row of this watcher ends where the records that were dropped end. */
    static final String FLOOR = "";

    private final Connection database;
    private final String watcher;

    RecordTables(Connection database, String watcher) {
        this.database = database;
        this.watcher = watcher;
    }

    void add(PollRecords records, Instant now) throws SQLException {
        try (var topics = new Topics(database, watcher)) {
            if (records.span().isPresent()) {
                addCounts(records.counts(), topics);
                addFindings(records.findings(), records.span().get(), topics);
            }
            try (PreparedStatement row = database.prepareStatement("REPLACE INTO removed VALUES (?, ?)")) {
                for (Cable cable : records.removed()) {
                    Sql.run(row, topics.idOf(cable.subject(), "", "", "", true), now.toEpochMilli());
                }
            }
        }
    }

    /** Joins a span to the one that it continues. */
    void addWatched(Span span) throws SQLException {
        // The time of the poll before comes from a steady clock, and so may be a little off the stored one.
        long slack = 1000;
        if (Sql.run(
                        database,
                        "UPDATE watched SET to_ms = max(to_ms, ?3) WHERE watcher = ?1 AND ?2 BETWEEN from_ms - ?4 AND to_ms + ?4",
                        watcher,
                        span.from().toEpochMilli(),
                        span.to().toEpochMilli(),
                        slack)
                == 0) {
            Sql.run(
                    database,
                    "INSERT INTO watched VALUES (?, ?, ?)",
                    watcher,
                    span.from().toEpochMilli(),
                    span.to().toEpochMilli());
        }
    }

    /** The bits of a bucket's slots that lie between two times. */
    static long slots(long bucket, long from, long to) {
        long first = Math.clamp((from - bucket * BUCKET_MILLIS) * SLOTS / BUCKET_MILLIS, 0, SLOTS - 1);
        long last = Math.clamp((to - bucket * BUCKET_MILLIS) * SLOTS / BUCKET_MILLIS, 0, SLOTS - 1);
        return (2L << last) - (1L << first);
    }

    /** Drops every watcher's records from before a time, which then counts as not watched. */
    static void dropBefore(Connection database, long time) throws SQLException {
        Sql.run(database, "DELETE FROM increases WHERE bucket < ?", Math.floorDiv(time, BUCKET_MILLIS));
        for (String table : List.of("episodes", "removed", "watched", "jobs")) {
            Sql.run(database, "DELETE FROM " + table + " WHERE to_ms < ?", time);
        }
        Sql.run(
                database,
                "INSERT INTO watched SELECT ?1, 0, ?2 WHERE NOT EXISTS (SELECT 1 FROM watched WHERE watcher = ?1)",
                FLOOR,
                time);
        Sql.run(
                database,
                "DELETE FROM topics WHERE id NOT IN (SELECT topic FROM increases UNION SELECT topic FROM episodes UNION SELECT topic FROM removed)");
    }

    /** Drops what is a day past its age, and then the oldest quarter of the records' time until the file fits or only the latest are left. */
    static void keepWithin(Connection database, long maxBytes, long oldestKept, long now) throws SQLException {
        if (oldestIn(database, now) < oldestKept - Duration.ofDays(1).toMillis()) {
            dropBefore(database, oldestKept);
        }
        while (Sql.number(
                        database,
                        "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size")
                > maxBytes) {
            long oldest = oldestIn(database, now);
            if (now - oldest <= BUCKET_MILLIS) {
                return;
            }
            dropBefore(database, oldest + (now - oldest) / 4);
        }
    }

    /** When the record that ended first did so. */
    private static long oldestIn(Connection database, long now) throws SQLException {
        return Sql.number(database, """
          SELECT min(?1, coalesce((SELECT min(bucket) + 1 FROM increases) * ?2, ?1),
          coalesce((SELECT min(to_ms) FROM episodes), ?1), coalesce((SELECT min(to_ms) FROM jobs), ?1))""", now, BUCKET_MILLIS);
    }

    private void addCounts(List<Counted> counts, Topics topics) throws SQLException {
        try (PreparedStatement row = database.prepareStatement("""
                INSERT INTO increases VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET from_ms = min(from_ms, excluded.from_ms),
                to_ms = max(to_ms, excluded.to_ms), slots = slots | excluded.slots, amount = amount + excluded.amount""")) {
            for (Counted each : counts) {
                Count count = each.count();
                long from = count.span().from().toEpochMilli();
                long to = count.span().to().toEpochMilli();
                long bucket = Math.floorDiv(to, BUCKET_MILLIS);
                long topic = topics.idOf(
                        each.subject(), WireName.of(count.kind()), count.counter(), count.place(), count.timed());
                Sql.run(row, bucket, topic, from, to, slots(bucket, from, to), count.amount());
            }
        }
    }

    /** Each poll that has a finding moves its end, so a crash leaves nothing open. */
    private void addFindings(List<Finding> findings, Span span, Topics topics) throws SQLException {
        try (PreparedStatement row = database.prepareStatement("""
                INSERT INTO episodes VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET to_ms = excluded.to_ms, text = excluded.text, action = excluded.action""")) {
            for (Finding finding : findings) {
                long topic = topics.idOf(finding.subject(), finding.kind().wireName(), finding.counter(), "", true);
                Sql.run(
                        row,
                        topic,
                        finding.since().toEpochMilli(),
                        finding.health().wireName(),
                        finding.isSilenced(),
                        (span.isGap() ? span.to() : span.from()).toEpochMilli(),
                        span.to().toEpochMilli(),
                        History.cut(finding.text()),
                        History.cut(finding.action()));
            }
        }
    }
}
