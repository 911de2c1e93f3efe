package io.rdmawatch.store;

import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.links.Hostlist;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import tools.jackson.core.JacksonException;

/** Which job had which hosts, and when. */
public final class JobTable {

    private static final int FIRST_VERSION = 3;
    private static final long RUNNING = Long.MAX_VALUE;

    /** So that a site's million short jobs a day do not push its links' records out of the file. */
    private static final int MAX_JOBS = 200_000;

    private final History history;

    public JobTable(History history) {
        this.history = history;
    }

    public void put(Collection<Job> jobs) throws IOException {
        history.write(database -> {
            try (PreparedStatement row = database.prepareStatement("REPLACE INTO jobs VALUES (?, ?, ?, ?, ?)")) {
                for (Job job : jobs) {
                    Sql.run(
                            row,
                            job.id(),
                            job.start().toEpochMilli(),
                            job.number(),
                            job.end().map(Instant::toEpochMilli).orElse(RUNNING),
                            RowJson.MAPPER.writeValueAsString(job));
                }
            }
            Sql.run(
                    database,
                    "DELETE FROM jobs WHERE rowid <= (SELECT max(rowid) FROM jobs) - ? AND to_ms <> ?",
                    MAX_JOBS,
                    RUNNING);
        });
    }

    /** Those that ran when they were last seen. */
    public List<Job> open() throws IOException {
        return select("to_ms = ?", RUNNING);
    }

    /** Each run of a job. A job in Kubernetes is also found without its namespace. */
    public List<Job> named(String id) throws IOException {
        return select(
                "id = ?1 OR number = ?1 OR substr(id, instr(id, '/') + 1) = ?1 ORDER BY from_ms DESC LIMIT 100", id);
    }

    /** The newest of those that ran in a window and, unless {@code host} is empty, had a host or a pod of that name. */
    public List<Job> during(Span window, String host, int limit) throws IOException {
        return select(
                        "to_ms >= ? AND from_ms <= ? AND instr(lower(json), ?) ORDER BY from_ms DESC LIMIT ?",
                        window.from().toEpochMilli(),
                        window.to().toEpochMilli(),
                        '"' + Hostlist.key(host),
                        limit)
                .stream()
                .filter(job -> host.isEmpty() || job.hostOf(host).isPresent())
                .toList();
    }

    private List<Job> select(String condition, Object... parameters) throws IOException {
        var jobs = new ArrayList<Job>();
        history.database.read(
                FIRST_VERSION,
                database -> jobs.addAll(Sql.list(
                        database,
                        "SELECT json FROM jobs WHERE " + condition,
                        row -> parse(Sql.text(row, 1)),
                        parameters)));
        return jobs;
    }

    private static Job parse(String json) throws SQLException {
        try {
            return RowJson.MAPPER.readValue(json, Job.class);
        } catch (JacksonException e) {
            throw new SQLException("the record of a job is damaged", e);
        }
    }
}
