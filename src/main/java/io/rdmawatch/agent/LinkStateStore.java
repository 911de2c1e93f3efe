package io.rdmawatch.agent;

import io.rdmawatch.health.Judgement;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.CableState;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.store.CableFile;
import io.rdmawatch.store.History;
import io.rdmawatch.store.LinkStateTable;
import io.rdmawatch.store.RecordStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A sweeper's state: its cables in their file, and all else in the database. It is read once, and then only written. */
public final class LinkStateStore implements StateStore<FabricState>, StateStore.Transaction<FabricState> {
    private static final Logger LOG = LoggerFactory.getLogger(LinkStateStore.class);

    /** Events that wait for a disk that is full. Past this, the oldest are dropped. */
    private static final int MAX_PENDING_EVENTS = 10_000;

    private final CableFile file;
    private final LinkStateTable table;
    private final List<Event> pending = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private boolean mayWriteCables = true;
    private List<Cable> saved = List.of();
    private FabricState state;
    private volatile List<Cable> known;

    public LinkStateStore(CableFile file, History history, Shard shard) {
        this.file = file;
        this.table = tableOf(file, history, shard);
        try {
            saved = file.read(LOG::warn);
        } catch (IOException | OperatorException e) {
            LOG.warn("links are not remembered across restarts: {}", e.getMessage());
            mayWriteCables = false;
        }
        try {
            state = table.read(saved);
        } catch (IOException | LinkageError e) {
            LOG.warn("link findings from before this start are lost: cannot read {}: {}", History.NAME, e.getMessage());
            state = new FabricState(
                    saved.stream().map(cable -> CableState.of(cable, 0, null)).toList(),
                    Topology.EMPTY,
                    FabricState.Subnet.BLANK);
        }
        known = saved;
    }

    /** Of a sweeper that may not be running. */
    public static RecordStore recordsOf(CableFile file, History history, Shard shard) {
        return tableOf(file, history, shard).records();
    }

    private static LinkStateTable tableOf(CableFile file, History history, Shard shard) {
        return new LinkStateTable(history, file.name() + " " + shard);
    }

    public RecordStore records() {
        return table.records();
    }

    /** Every cable that is remembered, up or down. Any thread may ask. */
    public List<Cable> knownCables() {
        return known;
    }

    @Override
    public Transaction<FabricState> begin() {
        faults.clear();
        return this;
    }

    @Override
    public FabricState state() {
        return state;
    }

    /** Each part is tried by itself, and again at the next sweep. */
    @Override
    public boolean commit(Judgement<FabricState, ?> judgement) throws InterruptedException {
        state = judgement.state();
        pending.addAll(judgement.events());
        pending.subList(0, Math.max(0, pending.size() - MAX_PENDING_EVENTS)).clear();
        List<Cable> cables = state.knownCables();
        List<Cable> removed = known.equals(cables) ? List.of() : without(known, cables);
        known = cables;
        try {
            if (mayWriteCables && !cables.equals(saved)) {
                file.write(cables);
                saved = cables;
            }
        } catch (IOException e) {
            faults.add("cannot store " + file.name() + ": " + FileProblem.of(e) + "; check --state.dir");
        }
        try {
            table.write(state, pending, judgement.records().withRemoved(removed));
            pending.clear();
        } catch (IOException | LinkageError e) {
            faults.add("cannot store the links' findings and events in " + History.NAME + ": " + e.getMessage()
                    + "; check --state.dir");
        }
        return faults.isEmpty();
    }

    @Override
    public List<String> faults() {
        return faults;
    }

    @Override
    public void close() {}

    private static List<Cable> without(List<Cable> before, List<Cable> now) {
        Set<String> kept = now.stream().map(cable -> cable.subject().id()).collect(Collectors.toSet());
        return before.stream()
                .filter(cable -> !kept.contains(cable.subject().id()))
                .toList();
    }
}
