package io.rdmawatch.testing;

import io.rdmawatch.agent.CableTracker;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Judgement;
import io.rdmawatch.health.link.LinkJudge;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.cable.CableEnd;
import io.rdmawatch.model.cable.CableInventory;
import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.cable.CablesJson;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.source.fabric.registers.AccessRegisters;
import io.rdmawatch.source.fabric.registers.CableReader;
import io.rdmawatch.source.mad.ManagementClass;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Route;
import io.rdmawatch.store.ModuleFile;
import io.rdmawatch.store.StateFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A simulated fabric whose cables are read, remembered and judged as by an agent, in virtual time. */
public final class WatchedCables {
    public static final Duration INTERVAL = Duration.ofMinutes(5);

    public final SimRig rig;
    public final Tap tap;
    public final List<Event> events = new ArrayList<>();
    public AccessRegisters registers;

    private final StateFolder folder;
    private CableReader reader;
    private CableTracker tracker;
    private FabricState state = FabricState.BLANK;
    private Observation latest = Observation.of();

    public WatchedCables(SimRig rig, Path folder) {
        this.rig = rig;
        this.folder = new StateFolder(folder);
        tap = new Tap(rig);
        rig.discoveryInterval = Duration.ZERO;
        restart(false);
    }

    /** Forgets all that an agent does not store. {@code mayDrain} is its flag. */
    public void restart(boolean mayDrain) {
        registers = new AccessRegisters(rig.source().port(), rig.time);
        reader = new CableReader(registers, INTERVAL);
        tracker = new CableTracker(new ModuleFile(folder, "", Shard.WHOLE), mayDrain);
        latest = Observation.of();
    }

    /** Sweeps, reads what is due and judges. */
    public LinkReport after(Duration wait) throws InterruptedException {
        Observation now = sweepAfter(wait);
        return judge(now.with(reader.read(now.part(FabricSnapshot.class).orElseThrow())));
    }

    /** Judges a sweep that the reading of the cables has not caught up with. */
    public LinkReport sweepOnly() throws InterruptedException {
        Observation now = sweepAfter(Duration.ofSeconds(15));
        return judge(latest.part(CableSurvey.class).map(now::with).orElse(now));
    }

    /** Late enough for a port whose link has changed to be read again, and too soon for a round. */
    public LinkReport soon() throws InterruptedException {
        return after(Duration.ofSeconds(31));
    }

    public LinkReport rounds(int count) throws InterruptedException {
        for (int round = 1; round < count; round++) {
            after(INTERVAL);
        }
        return after(INTERVAL);
    }

    public Observation observation() {
        return latest;
    }

    public CableSurvey survey() {
        return latest.part(CableSurvey.class).orElseThrow();
    }

    public CableInventory inventory() {
        return CableInventory.in(latest).orElseThrow();
    }

    /** What an agent would give {@code cables}. */
    public CablesJson json() {
        CableInventory all = inventory();
        return CablesJson.of(all, rig.time.instant(), true, all.cables());
    }

    /** The link of a port, in the latest report. */
    public Link link(SimPort port) {
        return latest.part(LinkReport.class).orElseThrow().links().stream()
                .filter(link -> link.ends().stream().anyMatch(end -> end.id().equals(port.id())))
                .findFirst()
                .orElseThrow();
    }

    /** The one finding of this kind on a port's link. */
    public Finding finding(SimPort port, FindingKind kind) {
        List<Finding> all = link(port).findings();
        return all.stream()
                .filter(finding -> finding.kind().equals(kind))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + kind.wireName() + " among " + all));
    }

    /** The link goes down and comes back between two sweeps. */
    public void flap(SimPort port, int times) {
        port.add(Counters.LINK_DOWNED, times);
        port.farEnd().add(Counters.LINK_DOWNED, times);
    }

    /** What {@code cables} shows of a port. */
    public CableEnd end(SimPort port) {
        return inventory().cables().stream()
                .flatMap(cable -> cable.ends().stream())
                .filter(end -> end.port().id().equals(port.id().toString()))
                .findFirst()
                .orElseThrow();
    }

    /** The queries of the vendor class that a device has been sent since this was last asked of any. */
    public List<Query> takeQueriesTo(SimDevice device) {
        List<Query> queries = tap.sent.stream()
                .filter(query -> query.managementClass() == ManagementClass.VENDOR
                        && query.route() instanceof Route.ByLid route
                        && route.lid() == device.lid())
                .toList();
        tap.sent.clear();
        return queries;
    }

    private Observation sweepAfter(Duration wait) {
        rig.time.advance(wait);
        rig.source().runMaintenance();
        return rig.observe();
    }

    private LinkReport judge(Observation now) throws InterruptedException {
        Judgement<FabricState, LinkReport> judgement =
                LinkJudge.judge(HealthRules.DEFAULT, state, tracker.addTo(now, latest.part(LinkReport.class)));
        state = judgement.state();
        events.addAll(judgement.events());
        latest = now.with(judgement.result(), tracker.history());
        return judgement.result();
    }
}
