package io.rdmawatch.store;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.PortCounters;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.OpenFinding;
import io.rdmawatch.model.health.SignalState;
import io.rdmawatch.model.history.PollRecords;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.CableState;
import io.rdmawatch.model.links.EndState;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.platform.files.JsonMapping;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/**
 * A sweeper's state in the database: a row for each cable, and one for the subnet. Writing every row at every sweep would be
 * megabytes, so a row is written when more than its traffic has changed, and else in its turn.
 */
public final class LinkStateTable {
    private static final Logger LOG = LoggerFactory.getLogger(LinkStateTable.class);

    private static final String SUBNET = "";
    private static final int ROWS_IN_TURN = 500;

    /** The traffic count shows a device's restart while the agent was away. */
    private static final List<Counter> STORED = CounterCatalogue.onFabric().stream()
            .filter(counter -> EndState.isStored(counter) || counter.equals(Counters.TRANSMIT_DATA))
            .toList();

    private record SavedCable(
            Link.State state, Instant stateFoundAt, SavedEnd a, SavedEnd b, Optional<CableState.Move> move) {
        CableState toState(Cable cable, long clock) {
            return new CableState(cable, state, stateFoundAt, a.toEnd(clock), b.toEnd(clock), move.orElse(null), clock);
        }
    }

    /** An end that the last sweep read has no {@code readAt}: its row may be older, but its counters have not changed since. */
    private record SavedEnd(
            Map<String, Long> counters,
            List<String> saturated,
            OptionalLong readAt,
            int missedSweeps,
            SignalState signals) {
        static SavedEnd of(EndState end) {
            EndState.Reading last = end.last();
            return last == null
                    ? new SavedEnd(Map.of(), List.of(), OptionalLong.empty(), end.missedSweeps(), end.signals())
                    : new SavedEnd(
                            last.counters().byName(STORED),
                            last.counters().saturatedNames(),
                            end.missedSweeps() == 0 ? OptionalLong.empty() : OptionalLong.of(last.at()),
                            end.missedSweeps(),
                            end.signals());
        }

        EndState toEnd(long clock) {
            var last = new EndState.Reading(readAt.orElse(clock), PortCounters.Row.of(counters, saturated), true);
            return new EndState(counters.isEmpty() ? null : last, missedSweeps, signals);
        }
    }

    private final History history;
    private final String sweeper;
    private long savedClock = -1;
    private int savedCables = -1;
    private boolean hasOrphans;
    private int turn;

    /** {@code sweeper} keeps apart the agents that share a state folder. */
    public LinkStateTable(History history, String sweeper) {
        this.history = history;
        this.sweeper = sweeper;
    }

    /** The state of these cables. One without a row, or with a damaged one, starts afresh. */
    public FabricState read(List<Cable> cables) throws IOException {
        var rows = new HashMap<String, String>();
        history.database.read(
                2,
                connection -> Sql.forEach(
                        connection,
                        "SELECT link, json FROM link_state WHERE sweeper = ?",
                        row -> rows.put(Sql.text(row, 1), Sql.text(row, 2)),
                        sweeper));
        Optional<FabricState.Subnet> subnet = parse(rows.get(SUBNET), FabricState.Subnet.class);
        long clock = subnet.map(FabricState.Subnet::clock).orElse(0L);
        List<CableState> states = cables.stream()
                .map(cable -> {
                    Optional<SavedCable> saved =
                            parse(rows.remove(cable.subject().id()), SavedCable.class);
                    return saved.isPresent() && subnet.isPresent()
                            ? saved.get().toState(cable, clock)
                            : CableState.of(cable, clock, null);
                })
                .toList();
        hasOrphans = rows.size() > (rows.containsKey(SUBNET) ? 1 : 0);
        return new FabricState(states, Topology.EMPTY, subnet.orElse(FabricState.Subnet.BLANK));
    }

    /** What this sweeper's sweeps have recorded. */
    public RecordStore records() {
        return new RecordStore(history, sweeper);
    }

    /** Commits the state, its events and its records together. */
    public void write(FabricState state, List<Event> events, PollRecords records) throws IOException {
        List<CableState> cables = state.cables();
        history.write(connection -> {
            if (hasOrphans || (savedCables >= 0 && cables.size() != savedCables)) {
                try (PreparedStatement delete = connection.prepareStatement(
                        "DELETE FROM link_state WHERE sweeper = ? AND link NOT IN (SELECT value FROM json_each(?))")) {
                    delete.setString(1, sweeper);
                    delete.setString(
                            2,
                            RowJson.MAPPER.writeValueAsString(cables.stream()
                                    .map(each -> each.cable().subject().id())
                                    .toList()));
                    delete.executeUpdate();
                }
            }
            try (PreparedStatement row = connection.prepareStatement("REPLACE INTO link_state VALUES (?, ?, ?)")) {
                // What is no fault, such as congestion, makes no event and is not worth its size.
                List<OpenFinding> faults = state.subnet().open().stream()
                        .filter(finding -> finding.health() != Health.HEALTHY)
                        .toList();
                put(row, SUBNET, state.subnet().withOpen(faults));
                for (int i = 0; i < cables.size(); i++) {
                    CableState each = cables.get(i);
                    if (each.changedAt() > savedClock || Math.floorMod(i - turn, cables.size()) < ROWS_IN_TURN) {
                        put(
                                row,
                                each.cable().subject().id(),
                                new SavedCable(
                                        each.state(),
                                        each.stateFoundAt(),
                                        SavedEnd.of(each.a()),
                                        SavedEnd.of(each.b()),
                                        Optional.ofNullable(each.move())));
                    }
                }
            }
            records()
                    .add(
                            connection,
                            records,
                            records.span().map(span -> span.isGap() ? new Span(span.to(), span.to()) : span));
            if (!events.isEmpty()) {
                history.insert(connection, events);
            }
        });
        savedClock = state.clock();
        savedCables = cables.size();
        hasOrphans = false;
        turn = (turn + ROWS_IN_TURN) % Math.max(1, cables.size());
    }

    private void put(PreparedStatement row, String link, Record value) throws SQLException {
        row.setString(1, sweeper);
        row.setString(2, link);
        row.setString(3, RowJson.MAPPER.writeValueAsString(value));
        row.executeUpdate();
    }

    private static <T> Optional<T> parse(@Nullable String json, Class<T> type) {
        try {
            return Optional.ofNullable(json).map(text -> RowJson.MAPPER.readValue(text, type));
        } catch (JacksonException e) {
            LOG.warn(
                    "a link's state in {} is damaged ({}), and the link is judged afresh",
                    History.NAME,
                    JsonMapping.damageIn(e));
            return Optional.empty();
        }
    }
}
