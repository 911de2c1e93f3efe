package io.rdmawatch.health.node;

import io.rdmawatch.health.FindingTracker;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Judgement;
import io.rdmawatch.health.Poll;
import io.rdmawatch.health.Silencing;
import io.rdmawatch.model.Moment;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.OpenFinding;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.health.PortRole;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostInventory;
import io.rdmawatch.model.host.HostInventory.BareFunction;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.Machine;
import io.rdmawatch.model.silence.Silences;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Says whether this node is fit to run a job. The same state and reading always give the same judgement. */
public final class NodeJudge {
    private final NodePoll poll;
    private final Map<String, HostPortState> unseen;
    private final Map<String, HostPortState> ports = new LinkedHashMap<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<String> reset = new ArrayList<>();
    private final List<Event> events;
    private final MinimumPortRules minimums;

    private NodeJudge(NodePoll poll, Map<String, HostPortState> remembered, List<Event> events) {
        this.poll = poll;
        this.unseen = remembered;
        this.events = events;
        this.minimums = new MinimumPortRules(poll);
    }

    /** The observation must have a {@link HostSnapshot}. */
    public static Judgement<NodeState, Verdict> judge(HealthRules rules, NodeState stored, Observation now) {
        return judge(rules, stored, now, UnaryOperator.identity());
    }

    /** {@code amend} may change the findings before they are dated and become events. */
    static Judgement<NodeState, Verdict> judge(
            HealthRules rules, NodeState stored, Observation now, UnaryOperator<List<Finding>> amend) {
        HostSnapshot host =
                now.part(HostSnapshot.class).orElseThrow(() -> new OperatorException("this host could not be read"));
        Instant time = host.takenAt();
        var events = new ArrayList<Event>();
        NodeState state = stored;
        if (RebootDetector.isAnotherMachine(stored, host)) {
            state = NodeState.BLANK;
            events.add(ofNode(
                    time,
                    "state_reset",
                    "the state came from another machine (" + stored.machine().hostname() + ") and was dropped"));
        }
        Silences silences = Silences.in(now);
        Verdict before = Silencing.of(state.verdict(), silences);
        var silencing = new Silencing(silences, before.time(), time);
        Moment last = state.machine().at(before.time());
        Moment moment = host.machine().at(time);
        var remembered = new LinkedHashMap<>(state.ports());
        boolean newBoot = moment.isInAnotherBootThan(last);
        if (newBoot) {
            remembered.replaceAll((_, port) -> RebootDetector.afterReboot(port));
            events.add(ofNode(time, "reboot", "the machine was rebooted"));
        }
        long clock =
                state.clock() + (before.initializing() ? 0 : moment.since(last).toMillis());
        remembered.replaceAll((_, port) -> silencing
                .justEnded(port.subject())
                .map(ended -> port.with(
                        silencing.coveredMostSinceLastPoll(ended) ? Map.of() : port.counters(),
                        silencing.pardon(port.signals(), ended, clock)))
                .orElse(port));
        var poll = new NodePoll(
                new Poll(rules, time, clock), RebootDetector.isBooting(host.machine()), newBoot || state.rebooted());
        var judge = new NodeJudge(poll, remembered, events);
        judge.judgeHost(host);
        Verdict verdict = judge.conclude(before, amend.apply(judge.findings), silencing);
        Machine machine = RebootDetector.merged(state.machine(), host.machine());
        var next = new NodeState(machine, clock, poll.rebooted(), judge.ports, verdict);
        return new Judgement<>(next, verdict, events, PortRecords.of(poll.shared(), state, next, newBoot));
    }

    static Event ofNode(Instant time, String kind, String text) {
        return new Event(time, new Subject.Node(), kind, Severity.INFO, text);
    }

    private void judgeHost(HostSnapshot host) {
        List<SeenPort> seen = pair(host);
        unseen.entrySet().removeIf(port -> isSuperseded(port.getKey(), port.getValue(), seen));
        var missed = new ArrayList<>(unseen.values());
        missed.removeIf(port -> isLeftOut(port, host));
        var roles = new RoleRules(poll.rules(), seen, missed);
        for (SeenPort each : seen) {
            PortJudge.Outcome outcome = new PortJudge(poll)
                    .read(each, roles.of(each), host.inventory().exclusiveNetns());
            take(each.key(), outcome);
            minimums.count(each.device(), each.port(), outcome.state());
        }
        unseen.replaceAll((_, port) -> port.with(roles.of(port)));
        for (HostDevice device : host.devices()) {
            if (!device.attempt().isOk() && !device.identity().virtualFunction()) {
                judgeUnread(device);
            }
        }
        unseen.forEach((key, port) -> judgeUnseen(key, port, host));
        for (BareFunction function : host.inventory().bareFunctions()) {
            if (function.inPod() && !ports.containsKey(function.address() + "/1")) {
                minimums.countInPod(function.address());
            }
        }
        if (host.attempt().isOk()) {
            new SiblingRules(poll, ports, host.inventory(), findings).judge(seen);
            findings.addAll(minimums.judge(host));
        } else {
            findings.add(unreadable(
                    new Subject.Node(),
                    "the check could not be made: " + host.attempt().problem()));
        }
        if (!reset.isEmpty()) {
            events.add(ofNode(
                    host.takenAt(),
                    Event.COUNTERS_RESET,
                    "the counters of " + Wording.list(reset)
                            + " were cleared, so errors from just before that are not seen"));
        }
    }

    /** Ports announce their own comings and goings. A first verdict is news only if it names a fault. */
    private Verdict conclude(Verdict before, List<Finding> found, Silencing silencing) {
        events.replaceAll(event -> silencing.mark(event, Subject.ofThisNode(event.subject())));
        var tracker = new FindingTracker(
                before.allFindings().stream().map(OpenFinding::of).toList(), silencing);
        List<Finding> dated = found.stream()
                .map(finding ->
                        tracker.track(finding, !finding.kind().isAnyOf(FindingKind.PORT_DOWN, FindingKind.DEVICE_GONE)))
                .toList();
        Verdict verdict = silencing
                .mark(Verdict.of(silencing.time(), dated, minimums.activePorts()))
                .withRolesOf(ports.values());
        events.addAll(tracker.events(ended -> isWell(ended.subject(), dated)));
        if (verdict.health() != before.health() && !(before.initializing() && verdict.health() == Health.HEALTHY)) {
            events.add(new Event(
                    verdict.time(),
                    new Subject.Node(),
                    "verdict_changed",
                    verdict.health().severity(),
                    verdict.summary()));
        }
        return verdict;
    }

    private boolean isWell(String subject, List<Finding> found) {
        return found.stream().noneMatch(finding -> finding.subject().id().equals(subject))
                && (subject.isEmpty()
                        || ports.values().stream()
                                .anyMatch(
                                        port -> port.up() && port.subject().id().equals(subject)));
    }

    /** Takes each port's memory out of {@link #unseen}. Names move when a device before them is missing; a PCI address does not. */
    private List<SeenPort> pair(HostSnapshot host) {
        var seen = new ArrayList<SeenPort>();
        var keys = new HashSet<String>();
        for (HostDevice device : host.devices()) {
            for (HostPort port : device.ports()) {
                String address = device.identity().pciAddress();
                String byAddress = address + "/" + port.number();
                String key = !address.isEmpty() && keys.add(byAddress) ? byAddress : device.idOf(port);
                // A device whose address could not be read before was remembered by its name.
                HostPortState earlier = unseen.remove(unseen.containsKey(key) ? key : device.idOf(port));
                seen.add(new SeenPort(key, device, port, earlier, RoleRules.groupOf(device, port)));
            }
        }
        return seen;
    }

    /** Whether a bond has taken its place, or a front-end NIC has come back at another address. */
    private static boolean isSuperseded(String key, HostPortState port, List<SeenPort> seen) {
        for (SeenPort each : seen) {
            if (BondRules.hasAbsorbed(each, addressIn(key))
                    || (each.port().netdev().frontEnd()
                            && each.remembered() == null
                            && each.group().equals(port.group()))) {
                return true;
            }
        }
        return false;
    }

    private boolean isLeftOut(HostPortState port, HostSnapshot host) {
        return !poll.rules().watched().test(port.device()) || host.excluded().contains(port.device());
    }

    /** A device that has never been read may be a rail, unless the operator says otherwise. */
    private void judgeUnread(HostDevice device) {
        List<PortRole> known = unseen.entrySet().stream()
                .filter(port -> mayHide(device, port.getKey(), port.getValue()))
                .map(port -> port.getValue().role())
                .toList();
        boolean rail = known.isEmpty()
                ? poll.rules()
                        .rails()
                        .map(rails -> rails.matcher(device.name()).find())
                        .orElse(true)
                : known.stream().anyMatch(PortRole::isRail);
        Finding finding = unreadable(
                new Subject.Port(device.name(), 0),
                device.name() + ": could not be checked: " + device.attempt().problem());
        findings.add(rail ? finding : PortJudge.offTheRails(finding));
        minimums.countUnread(device.name(), rail);
    }

    private void judgeUnseen(String key, HostPortState port, HostSnapshot host) {
        if (isLeftOut(port, host)) {
            ports.put(key, port);
        } else if (!host.attempt().isOk() || host.devices().stream().anyMatch(device -> mayHide(device, key, port))) {
            take(key, new PortJudge(poll).unread(port));
        } else if (port.expected() && isInPod(addressIn(key), host.inventory())) {
            take(key, new PortJudge(poll).inPod(port));
            minimums.countInPod(port);
        } else if (port.expected()) {
            take(key, new PortJudge(poll).gone(port, key));
            minimums.countGone(port);
        }
    }

    /** In exclusive mode a pod takes the RDMA device along, and leaves the function bound to its driver. */
    private static boolean isInPod(String address, HostInventory inventory) {
        return inventory.exclusiveNetns()
                && inventory.bareFunctions().stream()
                        .anyMatch(function -> function.address().equals(address)
                                && !function.driver().isEmpty());
    }

    private static String addressIn(String key) {
        return key.substring(0, key.indexOf('/'));
    }

    /** A device that is listed but unreadable is not gone. */
    private static boolean mayHide(HostDevice device, String key, HostPortState port) {
        String address = device.identity().pciAddress();
        return !device.attempt().isOk()
                && (address.isEmpty() ? device.name().equals(port.device()) : key.startsWith(address + "/"));
    }

    private void take(String key, PortJudge.Outcome outcome) {
        ports.put(key, outcome.state());
        findings.addAll(outcome.findings());
        events.addAll(outcome.events());
        if (outcome.countersReset()) {
            reset.add(outcome.state().label());
        }
    }

    private static Finding unreadable(Subject subject, String text) {
        return Finding.of(FindingKind.UNREADABLE, subject, Health.UNKNOWN, text);
    }
}
