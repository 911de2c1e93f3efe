package io.rdmawatch.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** {@code history.db}: one SQLite file, its migrations and its repair. Any number of threads and processes may share it. */
final class Database {
    static final String NAME = "history.db";

    /** The statements at index N take the file from version N to N + 1. Add to the end, and never change one. */
    private static final List<String> MIGRATIONS = List.of("""
            CREATE TABLE events (
              id INTEGER PRIMARY KEY, time_ms INTEGER NOT NULL, subject_type TEXT NOT NULL, subject TEXT NOT NULL,
              kind TEXT NOT NULL, severity TEXT NOT NULL, text TEXT NOT NULL,
              UNIQUE (time_ms, subject_type, subject, kind, text))""", """
            CREATE TABLE link_state (
              sweeper TEXT NOT NULL, link TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (sweeper, link)) WITHOUT ROWID""", """
            CREATE TABLE topics (
                id INTEGER PRIMARY KEY, watcher TEXT NOT NULL, subject TEXT NOT NULL, json TEXT NOT NULL,
                kind TEXT NOT NULL, counter TEXT NOT NULL, place TEXT NOT NULL, timed INTEGER NOT NULL);
            CREATE TABLE increases (
                bucket INTEGER NOT NULL, topic INTEGER NOT NULL, from_ms INTEGER NOT NULL, to_ms INTEGER NOT NULL,
                slots INTEGER NOT NULL, amount INTEGER NOT NULL, PRIMARY KEY (bucket, topic)) WITHOUT ROWID;
            CREATE TABLE episodes (
                topic INTEGER NOT NULL, since_ms INTEGER NOT NULL, health TEXT NOT NULL, silenced INTEGER NOT NULL,
                from_ms INTEGER NOT NULL, to_ms INTEGER NOT NULL, text TEXT NOT NULL, action TEXT NOT NULL,
                UNIQUE (topic, since_ms, health, silenced));
            CREATE INDEX episodes_by_end ON episodes (to_ms);
            CREATE TABLE removed (topic INTEGER PRIMARY KEY, to_ms INTEGER NOT NULL);
            CREATE TABLE watched (watcher TEXT NOT NULL, from_ms INTEGER NOT NULL, to_ms INTEGER NOT NULL);
            CREATE TABLE jobs (
                id TEXT NOT NULL, from_ms INTEGER NOT NULL, number TEXT NOT NULL, to_ms INTEGER NOT NULL, json TEXT NOT NULL,
                UNIQUE (id, from_ms));
            CREATE INDEX jobs_by_end ON jobs (to_ms)""");

    private static final String REPAIR_LOCK = NAME + ".lock";
    private static final Duration REPAIR_LOCK_TIMEOUT = Duration.ofSeconds(15);

    interface Work {
        void run(Connection database) throws SQLException;
    }

    private final StateFolder folder;

    Database(StateFolder folder) {
        this.folder = folder;
    }

    boolean exists() {
        return !Files.notExists(folder.file(NAME), NOFOLLOW_LINKS);
    }

    /** Does nothing if the file is missing or is from before {@code version}. Reading never migrates it. */
    void read(int version, Work work) throws IOException {
        if (exists()) {
            try (Connection database = Sqlite.open(folder.plainFile(NAME))) {
                if (versionOf(database) >= version) {
                    work.run(database);
                }
            } catch (SQLException e) {
                throw failure(e);
            }
        }
    }

    /** Commits all or nothing. A damaged file is set aside, and the work that {@code afterRepair} gives for that news goes into a new one. */
    void write(Work work, Function<String, Work> afterRepair) throws IOException {
        try {
            if (commit(work)) {
                return;
            }
        } catch (IOException e) {
            // Another writer may have set the file aside under this one.
            if (Files.notExists(folder.file(REPAIR_LOCK), NOFOLLOW_LINKS)) {
                throw e;
            }
        }
        try (StateLock _ = folder.lock(REPAIR_LOCK, REPAIR_LOCK_TIMEOUT)
                .orElseThrow(() -> new IOException("it is damaged, and another process is repairing it"))) {
            // Another writer may have met the same damage first, and its new file must not be set aside.
            if (!commit(work)) {
                Files.deleteIfExists(folder.file(NAME + "-journal"));
                if (!commit(afterRepair.apply(folder.file(NAME) + " was damaged, and was set aside as "
                        + folder.setAside(NAME).getFileName()))) {
                    throw new IOException("a new file is damaged too");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }

    /** False if the file is damaged. */
    private boolean commit(Work work) throws IOException {
        try (Connection database = Sqlite.open(folder.touch(NAME));
                Statement statement = database.createStatement()) {
            database.setAutoCommit(false);
            for (int version = versionOf(database); version < MIGRATIONS.size(); version++) {
                statement.executeUpdate(MIGRATIONS.get(version));
                statement.execute("PRAGMA user_version = " + (version + 1));
            }
            work.run(database);
            database.setAutoCommit(true);
            return true;
        } catch (SQLException e) {
            if (Sqlite.isDamage(e)) {
                return false;
            }
            throw failure(e);
        }
    }

    private static int versionOf(Connection database) throws SQLException, IOException {
        try (Statement statement = database.createStatement();
                ResultSet row = statement.executeQuery("PRAGMA user_version")) {
            int version = row.next() ? row.getInt(1) : 0;
            if (version > MIGRATIONS.size()) {
                throw new IOException(
                        "it has format version " + version + ", from a newer rdmawatch, and was left alone");
            }
            return Math.max(0, version);
        }
    }

    /** The driver's messages end with SQLite's own words in brackets. */
    private static IOException failure(SQLException cause) {
        return new IOException(
                String.valueOf(cause.getMessage()).replaceFirst("^\\[SQLITE_.*\\((.*)\\)$", "$1"), cause);
    }
}
