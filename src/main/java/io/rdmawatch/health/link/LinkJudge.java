package io.rdmawatch.health.link;

import io.rdmawatch.health.FindingTracker;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Judgement;
import io.rdmawatch.health.Poll;
import io.rdmawatch.health.Silencing;
import io.rdmawatch.model.Moment;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.links.CableState;
import io.rdmawatch.model.links.EndState;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.links.ManagerState;
import io.rdmawatch.model.silence.Silences;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins both ends of each cable and runs the rules, causes ahead of effects. The same state and sweep always give the same report. */
public final class LinkJudge {
    /** Past this many, links that wait for a missing subnet manager are left to that one finding. */
    private static final int MAX_WAITING_LISTED = 10;

    private final FabricState.Subnet before;
    private final FabricPoll poll;
    private final Duration span;
    private final List<CableView> cables;
    private final Outages outages;
    private final ErrorPropagation propagation;
    private final UnresponsiveDevices unresponsive;
    private final ManagerState manager;
    private final Coverage coverage;
    private final Silencing silencing;
    private final FindingTracker tracker;
    private final Optional<CableRules> cableRules;
    private final boolean listWaiting;

    private LinkJudge(FabricState state, FabricPoll poll, Duration span, Observation now) {
        Topology topology = poll.sweep().topology();
        this.before = state.subnet();
        this.poll = poll;
        this.span = span;
        List<CableState> known = state.topology().equals(topology)
                ? state.cables()
                : Cabling.update(state.cables(), topology, poll.clock());
        cableRules = CableRules.in(now, before.open());
        silencing = silencingOf(state, now, poll.shared().time());
        cables = known.stream()
                .map(cable -> cableRules
                        .map(rules -> rules.afresh(cable, poll.clock()))
                        .orElse(cable))
                .map(this::pardoned)
                .map(cable -> CableView.of(cable, poll))
                .toList();
        outages = new Outages(cables, topology);
        propagation = new ErrorPropagation(cables, poll.shared());
        unresponsive = new UnresponsiveDevices(poll.sweep());
        manager = before.manager().next(poll.sweep().subnetManager(), poll.clock());
        coverage = new Coverage(poll, unresponsive.guids());
        tracker = new FindingTracker(before.open(), silencing);
        listWaiting = manager.sweepsMissing() == 0
                || cables.stream()
                                .filter(cable -> cable.state() == Link.State.INITIALIZE)
                                .count()
                        <= MAX_WAITING_LISTED;
    }

    /** The observation must have a {@link FabricSnapshot}. Without a {@link Moment}, windows and holds run on the wall clock. */
    public static Judgement<FabricState, LinkReport> judge(HealthRules rules, FabricState state, Observation now) {
        return judge(rules, state, now, null);
    }

    /** For the last sweep of a short look, whose rates cover all the time since its first sweep. */
    public static Judgement<FabricState, LinkReport> judge(
            HealthRules rules, FabricState state, Observation now, @Nullable FabricSnapshot first) {
        FabricSnapshot sweep = now.part(FabricSnapshot.class).orElseThrow();
        if (sweep.discovery().isFailure()) {
            return undiscovered(state, sweep, now);
        }
        Moment moment = now.part(Moment.class).orElse(Moment.byWallClock(sweep.takenAt()));
        long elapsed = state.subnet()
                .sweptAt()
                .map(last -> Math.max(1, moment.since(last).toMillis()))
                .orElse(0L);
        var poll = FabricPoll.of(new Poll(rules, sweep.takenAt(), state.clock() + elapsed), sweep, first);
        return new LinkJudge(state, poll, Duration.ofMillis(first == null ? elapsed : poll.clock()), now)
                .conclude(now, moment);
    }

    private static Judgement<FabricState, LinkReport> undiscovered(
            FabricState state, FabricSnapshot sweep, Observation now) {
        var tracker = new FindingTracker(state.subnet().open(), silencingOf(state, now, sweep.takenAt()));
        Finding failure = tracker.track(
                LinkReport.notChecked(
                        new Subject.Subnet(List.of()), sweep.discovery().problem()),
                true);
        tracker.keepAllOpen();
        return new Judgement<>(
                new FabricState(state.cables(), state.topology(), state.subnet().withOpen(tracker.open())),
                LinkReport.of(sweep.takenAt(), Duration.ZERO, List.of(failure), List.of(), List.of(), false),
                tracker.events(_ -> false));
    }

    private static Silencing silencingOf(FabricState state, Observation now, Instant time) {
        return new Silencing(
                Silences.in(now), state.subnet().sweptAt().map(Moment::time).orElse(time), time);
    }

    /** What happened under a silence is not held against the link. Errors that go on show in this very sweep. */
    private CableState pardoned(CableState cable) {
        Optional<Span> ended = silencing.silences().all().isEmpty()
                ? Optional.empty()
                : silencing.justEnded(cable.cable().subject());
        return ended.isEmpty()
                ? cable
                : cable.with(
                        signals -> silencing.pardon(signals, ended.get(), poll.clock()),
                        silencing.coveredMostSinceLastPoll(ended.get())
                                && CableView.of(cable, poll).retrained(),
                        poll.clock());
    }

    private Judgement<FabricState, LinkReport> conclude(Observation now, Moment moment) {
        Instant time = poll.shared().time();
        Topology topology = poll.sweep().topology();
        List<CableView> judged = cables.stream()
                .filter(cable -> poll.sweep()
                        .scope()
                        .shard()
                        .judges(cable.a().end().guid(), cable.b().end().guid()))
                .toList();
        List<Link> links = judged.stream()
                .map(this::linkOf)
                // An aggregation node is part of its switch, and counts only when something is wrong with it.
                .filter(link -> !link.a().end().isAggregationNode() || link.isBad() || link.isSilenced())
                .toList();
        List<Finding> others = Stream.of(
                        subnetFindings(),
                        own(outages.findings()),
                        own(propagation.untraced()),
                        coverage.findings(),
                        HardwareRules.findings(now, topology, before.open()))
                .flatMap(List::stream)
                .map(finding -> tracker.track(finding, true))
                .toList();
        var events = new ArrayList<Event>();
        cableRules.ifPresent(rules -> judged.forEach(
                cable -> rules.replacement(cable.next().cable(), time).ifPresent(events::add)));
        events.addAll(tracker.events(new Recovery(links, others, topology)));
        Optional<FabricState.Reset> earlierReset =
                before.lastReset().filter(reset -> poll.shared().holds(reset.at()));
        Optional<FabricState.Reset> reset =
                coverage.clearedCounters().map(text -> new FabricState.Reset(poll.clock(), text));
        // A site that clears counters all the time gets one event, not one for each sweep.
        if (earlierReset.isEmpty()) {
            reset.ifPresent(cleared -> events.add(new Event(
                    time, new Subject.Subnet(List.of()), Event.COUNTERS_RESET, Severity.INFO, cleared.text())));
        }
        var subnet = new FabricState.Subnet(
                Optional.of(moment),
                poll.clock(),
                unresponsive.guids(),
                manager,
                reset.or(() -> earlierReset),
                tracker.open());
        List<String> notes = Stream.of(
                        NameNotes.unnamed(links).stream(),
                        NameNotes.claimedTwice(topology).stream(),
                        coverage.notes().stream(),
                        subnet.lastReset().map(FabricState.Reset::text).stream())
                .flatMap(some -> some)
                .toList();
        LinkReport report = CommonCauses.marked(
                LinkReport.of(time, span, others, CableAdvice.sharpen(links, now), notes, false),
                guid -> topology.indexOf(guid) >= 0);
        return new Judgement<>(
                new FabricState(cables.stream().map(CableView::next).toList(), topology, subnet),
                report,
                events,
                LinkRecords.of(poll, span, judged, report));
    }

    /** An unread end is tracked once for its device, not on each of its links. */
    private Link linkOf(CableView cable) {
        Optional<Finding> unread = coverage.take(cable)
                .map(finding -> silencing.mark(finding.withSince(unreadSince(cable))))
                .or(() -> darkUnderSilence(cable));
        List<Finding> findings = outages.explains(cable) ? List.of() : faultsOf(cable);
        // A faulty link is congested because of its fault.
        if (findings.isEmpty() && unread.isEmpty()) {
            findings = StateRules.congestion(cable, poll.thresholds()).stream().toList();
        }
        return new Link(
                cable.a().side(cable.b()),
                cable.b().side(cable.a()),
                cable.state(),
                cable.rate(),
                findings.isEmpty()
                        ? unread.stream().toList()
                        : findings.stream()
                                .map(finding -> tracker.track(
                                        InternalLinks.advise(
                                                finding, cable.next().cable()),
                                        true))
                                .toList());
    }

    /** Without a finding, a link that went dark with its switch or host would count as unknown. */
    private Optional<Finding> darkUnderSilence(CableView cable) {
        return cable.isUp()
                ? Optional.empty()
                : silencing
                        .covering(cable.subject())
                        .map(silence -> LinkReport.notChecked(cable.subject(), "The link is not up.")
                                .withAction("See the finding about its switch or host.")
                                .withSince(cable.next().stateFoundAt())
                                .silencedBy(silence.mark()));
    }

    private Instant unreadSince(CableView cable) {
        EndState unread = (cable.a().reading() == null ? cable.a() : cable.b()).state();
        return unread.last() == null
                ? cable.next().stateFoundAt()
                : poll.shared().time().minusMillis(poll.clock() - unread.last().at());
    }

    private List<Finding> faultsOf(CableView cable) {
        var damage = new DamageRules(cable, poll.thresholds());
        var findings = new ArrayList<Finding>();
        StateRules.down(cable).ifPresent(findings::add);
        damage.linkDowns().ifPresent(findings::add);
        damage.recurring(poll.shared()).ifPresent(findings::add);
        damage.physicalErrors(propagation.downstreamOf(cable)).ifPresent(findings::add);
        damage.thresholds().ifPresent(findings::add);
        damage.corrections().ifPresent(findings::add);
        cableRules.ifPresent(rules -> findings.addAll(rules.findings(cable)));
        StateRules.rate(cable).ifPresent(findings::add);
        StateRules.initialize(cable, poll.sweep(), span)
                .filter(_ -> listWaiting)
                .ifPresent(findings::add);
        StateRules.moved(cable).ifPresent(findings::add);
        damage.saturation(poll.followed()).ifPresent(findings::add);
        return findings;
    }

    private List<Finding> subnetFindings() {
        Topology topology = poll.sweep().topology();
        boolean freshlyDiscovered = poll.sweep().isFreshlyDiscovered();
        boolean lastLook = poll.ratesFrom() != null;
        List<List<FabricDevice>> sharingLids = SubnetRules.sharingLids(topology);
        var ofAddresses = new ArrayList<>(SubnetRules.duplicateGuids(topology));
        sharingLids.stream()
                .map(sharing -> SubnetRules.duplicateLid(sharing, topology))
                .forEach(ofAddresses::add);
        SubnetRules.manager(manager, topology, lastLook).ifPresent(ofAddresses::add);
        var findings = new ArrayList<>(own(ofAddresses));
        findings.addAll(unresponsive.findings(
                guid -> before.unresponsive().contains(guid)
                        || (freshlyDiscovered && (lastLook || !unresponsive.mayBeLoss(guid))),
                sharingLids.stream()
                        .flatMap(List::stream)
                        .map(FabricDevice::guid)
                        .collect(Collectors.toSet())));
        return findings;
    }

    /** Every shard sees the whole topology. A finding is reported by its device's shard, or by the first. */
    private List<Finding> own(List<Finding> findings) {
        Shard shard = poll.sweep().scope().shard();
        return findings.stream()
                .filter(finding -> finding.subject()
                        .device()
                        .map(device -> shard.owns(device.guid()))
                        .orElse(shard.index() == 0))
                .toList();
    }
}
