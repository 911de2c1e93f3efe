package io.rdmawatch.health.node;

import io.rdmawatch.health.RecurringLinkDowns;
import io.rdmawatch.health.SignalJudge;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cable.LinkDownReason;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.health.HostPortState.Baseline;
import io.rdmawatch.model.health.InterfaceMemory;
import io.rdmawatch.model.health.PortRole;
import io.rdmawatch.model.health.SignalState;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Judges one port in one poll, whether it was read, is gone, or could not be read. */
final class PortJudge {
    /** A port's new state, what is wrong with it now, and what happened to it. */
    record Outcome(HostPortState state, List<Finding> findings, List<Event> events, boolean countersReset) {}

    /** A link takes seconds to train once its interface is set up: the poll that sees it set down, and the next. */
    private static final int TRAINING_POLLS = 2;

    private final NodePoll poll;
    private final List<Finding> current = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();

    PortJudge(NodePoll poll) {
        this.poll = poll;
    }

    /** {@code podsTakeAdapters} says that an interface which is set down is just one between two pods. */
    Outcome read(SeenPort seen, PortRole role, boolean podsTakeAdapters) {
        HostDevice device = seen.device();
        HostPort port = seen.port();
        HostPortState earlier = sameCard(seen, role);
        if (role == PortRole.REPRESENTOR) {
            return outcome(earlier.with(Map.of(), SignalState.EMPTY).withLink(false, false), false);
        }
        boolean covered = poll.covers(device, role);
        SignalJudge signals = poll.signalsOf(earlier, covered);
        var counters = new CounterFollower(poll, earlier, device, port);
        counters.feed(signals);
        if (covered && port.address().isEthernet()) {
            new RoceRules(poll, earlier, port).judge(counters.followed(), signals);
        }
        Map<String, Baseline> baselines = counters.baselines();
        boolean up = port.stateId().isPresent() ? port.isLinkUp() : earlier.up();
        boolean setDown = port.netdev().setDown();
        int trainingPolls = setDown ? TRAINING_POLLS : up ? 0 : Math.max(0, earlier.trainingPolls() - 1);
        if (covered && trainingPolls == 0) {
            judgeLink(earlier, port, up, signals);
            current.addAll(new PortConditions(poll, earlier, device, port).findings(counters.wasBusy()));
        } else if (covered && earlier.expected() && !podsTakeAdapters) {
            String text = "its interface " + port.address().netdev()
                    + (setDown ? " is set down" : " was just set up, and has no link yet");
            current.add(poll.finding(earlier, FindingKind.INTERFACE_DOWN, Health.DEGRADED, "", text));
        }
        if (covered && up && port.netdev().bond().isPresent()) {
            var bond = new BondRules(poll, earlier, port.netdev().bond().get(), port.network());
            bond.judge(signals).ifPresent(current::add);
            bond.addBaselines(baselines);
        }
        HostPortState next = earlier.with(baselines, signals.state())
                .withLink(covered && (earlier.expected() || up), up)
                .withTrainingPolls(trainingPolls);
        // Setting an interface down and up takes its link down, which must not add up to a flap.
        return outcome(trainingPolls > 0 ? next.away(next.signals()) : next, covered && counters.wereReset());
    }

    /** For a port whose adapter a pod holds. It counts as up, and its counters start afresh when it is back. */
    Outcome inPod(HostPortState earlier) {
        return outcome(
                earlier.away(poll.signalsOf(earlier, true).state())
                        .withLink(true, true)
                        .withTrainingPolls(TRAINING_POLLS),
                false);
    }

    /** For an expected port that is no longer there. */
    Outcome gone(HostPortState earlier, String key) {
        SignalJudge signals = poll.signalsOf(earlier, true);
        String place = key.startsWith(earlier.device() + "/") ? "" : " from " + key.substring(0, key.indexOf('/'));
        missing(earlier, FindingKind.DEVICE_GONE, "the device is gone" + place, "", "the device was gone", signals);
        return outcome(earlier.away(signals.state()), false);
    }

    /** For a port whose device could not be read: nothing is learned, and what was held still holds. */
    Outcome unread(HostPortState earlier) {
        return outcome(
                earlier.with(earlier.counters(), poll.signalsOf(earlier, true).state()), false);
    }

    private void judgeLink(HostPortState earlier, HostPort port, boolean up, SignalJudge signals) {
        String name = "port " + port.number();
        if (!earlier.expected() || port.stateId().isEmpty()) {
            return;
        }
        if (!up) {
            missing(
                    earlier,
                    FindingKind.PORT_DOWN,
                    name + " is " + stateOf(port),
                    whyDown(port),
                    name + " was down",
                    signals);
        } else if (!earlier.up()) {
            event(earlier, "port_up", Severity.INFO, name + " is up");
        }
    }

    /** Empty, or a colon and what the drivers of its interfaces say. */
    private static String whyDown(HostPort port) {
        List<String> reasons = port.network().interfaces().stream()
                .flatMap(each -> each.downReason().stream())
                .map(LinkDownReason::text)
                .distinct()
                .toList();
        return reasons.isEmpty() ? "" : ": " + Wording.list(reasons);
    }

    /** As sysfs spells it: {@code DOWN (Polling)}. */
    static String stateOf(HostPort port) {
        return port.state().label.toUpperCase(Locale.ROOT) + " (" + port.physicalState().label + ")";
    }

    private void missing(
            HostPortState port, FindingKind kind, String present, String why, String past, SignalJudge signals) {
        if (poll.settling()) {
            current.add(poll.finding(port, FindingKind.STARTING, Health.UNKNOWN, "", "not up yet after the boot"));
            return;
        }
        if (port.up()
                || port.signals().held().stream().noneMatch(each -> each.kind().equals(kind))) {
            event(
                    port,
                    kind.wireName(),
                    port.role().isRail() ? Severity.CRITICAL : Severity.WARNING,
                    InterfaceFindings.withSwitchPort(
                                    Finding.of(kind, port.subject(), Health.UNHEALTHY, present + why), port)
                            .text());
        }
        current.add(poll.finding(port, kind, Health.UNHEALTHY, "", present + ", and was up before" + why)
                .withWeight(1));
        signals.hold(poll.held(
                port,
                kind,
                Health.UNHEALTHY,
                past + " at " + Wording.timeOfDay(poll.shared().time()) + why));
    }

    /** The state under the port's present name. Another card in its slot is expected too, but starts clean. */
    private HostPortState sameCard(SeenPort seen, PortRole role) {
        HostPortState remembered = seen.remembered();
        HostDevice device = seen.device();
        HostPort port = seen.port();
        String guid = RebootDetector.guidOf(device);
        boolean replaced = remembered != null
                && RebootDetector.bothKnown(remembered.guid(), guid)
                && !remembered.guid().equals(guid);
        HostPortState kept = replaced ? null : remembered;
        var state = new HostPortState(
                device.name(),
                port.number(),
                device.label(port),
                guid.isEmpty() && kept != null ? kept.guid() : guid,
                role,
                seen.group(),
                remembered != null && remembered.expected(),
                kept != null && kept.up(),
                PortConditions.best(kept == null ? HostPortState.Best.NONE : kept.best(), device, port),
                kept == null ? Map.of() : kept.counters(),
                kept == null ? SignalState.EMPTY : kept.signals(),
                kept == null ? 0 : kept.trainingPolls(),
                (kept == null ? InterfaceMemory.NONE : kept.interfaces()).after(port));
        if (port.isLinkUp() && port.netdev().bond().isPresent() && !BondRules.wasBond(state)) {
            // The driver removes a device and adds it again when the bond forms.
            state = state.with(
                    state.counters(),
                    state.signals()
                            .without(held -> held.kind().isAnyOf(FindingKind.DEVICE_GONE, FindingKind.PORT_DOWN)));
        }
        if (replaced && state.expected()) {
            event(state, "adapter_replaced", Severity.INFO, "another adapter is in this slot, with GUID " + guid);
        }
        return state;
    }

    private void event(HostPortState port, String kind, Severity severity, String text) {
        events.add(new Event(poll.shared().time(), port.subject(), kind, severity, port.label() + ": " + text));
    }

    /** Each cause is shown once: as it is now, or else as it is held. */
    private Outcome outcome(HostPortState state, boolean countersReset) {
        var shown = new ArrayList<>(current);
        SignalJudge.findings(state.signals(), state.subject(), poll.rules().thresholds()).stream()
                .filter(held -> current.stream().noneMatch(now -> now.kind().equals(held.kind())))
                .forEach(shown::add);
        RecurringLinkDowns.in(state.signals(), state.subject(), state.label(), poll.shared())
                .filter(_ -> state.expected())
                .ifPresent(shown::add);
        if (!state.role().isRail()) {
            shown.replaceAll(PortJudge::offTheRails);
        }
        return new Outcome(
                state, InterfaceFindings.fit(shown, state, poll.rules().thresholds()), events, countersReset);
    }

    /** What is wrong with a port that carries no jobs is at most degraded. */
    static Finding offTheRails(Finding finding) {
        return finding.health().compareTo(Health.DEGRADED) <= 0
                ? finding
                : Finding.of(finding.kind(), finding.subject(), Health.DEGRADED, finding.text() + "; it is not a rail")
                        .withCounter(finding.counter())
                        .withWeight(finding.weight());
    }
}
