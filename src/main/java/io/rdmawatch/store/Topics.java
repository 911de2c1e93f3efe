package io.rdmawatch.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.finding.Subject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.core.JacksonException;

/** The table that says what each record is about. A topic's id is a hash of it, so writers need no look-up and no cache. */
final class Topics implements AutoCloseable {

    /** {@code kind} is that of a count or a finding. */
    record Topic(Subject subject, String kind, String counter, String place, boolean timed) {}

    private final String watcher;
    private final Map<Long, List<Topic>> found = new HashMap<>();
    private final PreparedStatement insert;
    private final PreparedStatement select;

    Topics(Connection database, String watcher) throws SQLException {
        this.watcher = watcher;
        this.insert = database.prepareStatement("INSERT OR IGNORE INTO topics VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
        this.select = database.prepareStatement(
                "SELECT subject, json, kind, counter, place, timed FROM topics WHERE id = ? AND watcher = ?");
    }

    long idOf(Subject subject, String kind, String counter, String place, boolean timed) throws SQLException {
        boolean ofThisNode = subject instanceof Subject.Node || subject instanceof Subject.Port;
        String json = ofThisNode ? "" : RowJson.MAPPER.writeValueAsString(subject);
        String key = String.join("\n", watcher, subject.id(), json, kind, counter, place, Boolean.toString(timed));
        long id = UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).getMostSignificantBits();
        Sql.run(insert, id, watcher, subject.id(), json, kind, counter, place, timed);
        return id;
    }

    /** Empty for another watcher's topic. */
    Optional<Topic> find(long id) throws SQLException {
        List<Topic> topic = found.get(id);
        if (topic == null) {
            topic = Sql.list(
                    select,
                    row -> new Topic(
                            subjectOf(Sql.text(row, 1), Sql.text(row, 2)),
                            Sql.text(row, 3),
                            Sql.text(row, 4),
                            Sql.text(row, 5),
                            row.getBoolean(6)),
                    id,
                    watcher);
            found.put(id, topic);
        }
        return topic.stream().findFirst();
    }

    private static Subject subjectOf(String id, String json) throws SQLException {
        try {
            return json.isEmpty() ? Subject.ofThisNode(id) : RowJson.MAPPER.readValue(json, Subject.class);
        } catch (JacksonException | IllegalArgumentException e) {
            throw new SQLException("the record of " + SafeText.of(id) + " is damaged", e);
        }
    }

    @Override
    public void close() throws SQLException {
        insert.close();
        select.close();
    }
}
