package io.rdmawatch.health.node;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.health.PortRole;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.PortRate;
import java.util.ArrayList;
import java.util.List;

/** The operator's minimums, and the rule that a host with nothing to check is not healthy. It is told of each port in turn. */
final class MinimumPortRules {
    /** The ports of one role. */
    private static final class Tally {
        final List<String> good = new ArrayList<>();
        final List<String> shortfalls = new ArrayList<>();
        final List<String> shortIds = new ArrayList<>();
        int ports;
        int unread;
        boolean everUp;

        void fallsShort(Subject port, String why) {
            shortIds.add(port.id());
            shortfalls.add(why);
        }
    }

    private final NodePoll poll;
    private final HealthRules rules;
    private final Tally rails = new Tally();
    private final Tally others = new Tally();
    private final List<Finding> slow = new ArrayList<>();

    /** Rails that were set down before they were seen up. They may be unused, or a pod may have handed them back. */
    private int setDown;

    private boolean railsAreAGuess = true;
    private boolean aRailHasNoLink;
    private int unknownInPods;
    private int active;

    MinimumPortRules(NodePoll poll) {
        this.poll = poll;
        this.rules = poll.rules();
    }

    int activePorts() {
        return active;
    }

    void count(HostDevice device, HostPort port, HostPortState state) {
        if (state.role().kind == PortRole.Kind.IGNORED) {
            return;
        }
        Tally tally = add(state);
        tally.everUp |= port.isLinkUp();
        active += port.isActive() ? 1 : 0;
        String name = device.name() + " port " + port.number();
        // mlx5 gives a bond the rate of one member.
        double gigabits = Math.max(
                port.linkRate().map(PortRate::gigabits).orElse(0.0),
                port.capacity().map(PortRate::gigabits).orElse(0.0));
        if (port.stateId().isEmpty() || (port.isLinkUp() && rules.minRate() > 0 && gigabits == 0)) {
            tally.unread++;
            tally.fallsShort(state.subject(), name + " cannot be read");
            addSlow(device, state, FindingKind.UNREADABLE, Health.UNKNOWN, "its rate could not be checked");
        } else if (state.trainingPolls() > 0 && state.expected()) {
            tally.good.add(state.label());
        } else if (port.netdev().setDown()) {
            tally.fallsShort(state.subject(), name + " is set down");
            setDown += state.role().isRail() ? 1 : 0;
        } else if (!port.isLinkUp()) {
            tally.fallsShort(state.subject(), name + " is " + PortJudge.stateOf(port));
            aRailHasNoLink |= state.role().isRail();
        } else if (gigabits < rules.minRate()) {
            String speed = " runs at " + PortRate.label(gigabits);
            tally.fallsShort(state.subject(), name + speed);
            String text = "port " + port.number() + speed + ", below the minimum of " + PortRate.label(rules.minRate());
            addSlow(device, state, FindingKind.TOO_SLOW, Health.UNHEALTHY, text);
        } else {
            tally.good.add(state.label());
        }
    }

    void countGone(HostPortState state) {
        add(state).fallsShort(state.subject(), state.label() + " is gone");
    }

    void countInPod(HostPortState state) {
        Tally tally = add(state);
        tally.good.add(state.label());
        tally.everUp = true;
        active++;
    }

    /** A function whose device has been in a pod since before the first poll. Pods take rails. */
    void countInPod(String address) {
        rails.ports++;
        rails.good.add(address);
        unknownInPods++;
        active++;
    }

    void countUnread(String device, boolean rail) {
        Tally tally = rail ? rails : others;
        tally.ports++;
        tally.unread++;
        tally.fallsShort(new Subject.Port(device, 0), device + " cannot be read");
    }

    List<Finding> judge(HostSnapshot host) {
        int wanted = rules.minPorts().orElse(rules.minRate() > 0 ? 1 : 0);
        boolean noneWanted = rules.minPorts().isPresent() && wanted == 0;
        if (host.devices().isEmpty() && rails.ports + others.ports == unknownInPods) {
            return noneWanted ? List.of() : List.of(withoutDevices(host, wanted));
        }
        var findings = new ArrayList<Finding>(wanted > 0 && rules.minPorts().isPresent() ? List.of() : slow);
        if (rules.rails().isPresent() && rails.ports == 0 && !noneWanted) {
            findings.add(nothingToCheck("--health.rails '" + rules.rails().get() + "' matches no device"));
        }
        // Without --health.min-ports, a minimum rate asks for no rail where there is none.
        boolean countMet = rails.good.size() >= wanted
                || (rules.minPorts().isEmpty() && rails.ports == 0 && !others.good.isEmpty());
        if (!countMet && (findings.isEmpty() || rules.minPorts().isPresent())) {
            findings.add(tooFew(wanted));
        }
        if (findings.isEmpty() && !noneWanted && !rails.everUp && rails.unread == 0 && unknownInPods == 0) {
            addNeverUp(findings);
        }
        if (rules.thresholds().any() && rails.unread == 0 && !host.devices().isEmpty() && !showsCounters(host)) {
            findings.add(nothingToCheck("a threshold is set, and no port shows any counter"));
        }
        return findings;
    }

    private Tally add(HostPortState state) {
        Tally tally = state.role().isRail() ? rails : others;
        railsAreAGuess &= !state.role().isRail() || state.role() == PortRole.LARGEST_GROUP;
        tally.ports++;
        tally.everUp |= state.expected();
        return tally;
    }

    /** A function that refuses its counters may be one that manages NVSwitches, and those are slow by design. */
    private void addSlow(HostDevice device, HostPortState state, FindingKind kind, Health health, String text) {
        if (rules.minRate() > 0 && state.role().isRail()) {
            slow.add(poll.finding(state, kind, device.restricted() ? Health.DEGRADED : health, "", text));
        }
    }

    /** A wrong filter or a wrong network namespace is a fault of the monitor, and must not drain. */
    private Finding withoutDevices(HostSnapshot host, int wanted) {
        if (rules.minPorts().isPresent() && host.excluded().size() + unknownInPods < wanted) {
            rails.shortfalls.add(
                    host.excluded().isEmpty() ? "no RDMA device was found" : "the filters leave no device");
            return tooFew(wanted);
        }
        if (unknownInPods > 0) {
            return nothingToCheck("every RDMA device is in another network namespace");
        }
        return nothingToCheck(host.excluded().isEmpty() ? "no RDMA device was found" : "the filters leave no device");
    }

    private void addNeverUp(List<Finding> findings) {
        if (others.everUp && rails.ports == 0) {
            return;
        }
        String text = (others.everUp ? "no rail" : "no port") + " has been up"
                + (rails.shortfalls.isEmpty() ? "" : ": " + String.join(", ", rails.shortfalls));
        findings.add(
                poll.booting()
                        ? ofNode(FindingKind.STARTING, Health.UNKNOWN, "just booted, and " + text)
                        : ofNode(FindingKind.NEVER_UP, others.everUp ? Health.DEGRADED : Health.UNKNOWN, text));
    }

    private Finding tooFew(int wanted) {
        // Ethernet rails that have never been up may just be unused adapters, and a guess must not drain.
        boolean othersCount = rails.ports < wanted || (railsAreAGuess && !rails.everUp);
        List<String> standIns = othersCount ? others.good : List.of();
        int good = rails.good.size();
        String text = "only " + good + " of " + wanted + " expected rails " + (good == 1 ? "is" : "are") + " up"
                + (rules.minRate() > 0 ? " at " + PortRate.label(rules.minRate()) + " or more" : "")
                + (rails.shortfalls.isEmpty() ? "" : ": " + String.join(", ", rails.shortfalls));
        if (poll.booting()) {
            return ofNode(FindingKind.STARTING, Health.UNKNOWN, "just booted, and " + text);
        }
        if (good + standIns.size() >= wanted) {
            String why = rails.ports < wanted
                    ? "this host has " + Wording.count(rails.ports, "rail")
                    : "no rail has been up";
            return ofNode(
                            FindingKind.TOO_FEW_PORTS,
                            Health.DEGRADED,
                            text + "; " + why + ", so the minimum is met only by counting " + Wording.list(standIns))
                    .withWeight(wanted - good)
                    .withShortRails(rails.shortIds);
        }
        if (!aRailHasNoLink && good + standIns.size() + setDown >= wanted) {
            return ofNode(
                    FindingKind.TOO_FEW_PORTS,
                    Health.DEGRADED,
                    text + "; the minimum is met only by counting interfaces that are set down");
        }
        return good + standIns.size() + rails.unread + (othersCount ? others.unread : 0) >= wanted
                ? ofNode(FindingKind.UNREADABLE, Health.UNKNOWN, "the check could not be made: " + text)
                : ofNode(FindingKind.TOO_FEW_PORTS, Health.UNHEALTHY, text)
                        .withWeight(wanted - good - standIns.size())
                        .withShortRails(rails.shortIds);
    }

    private static boolean showsCounters(HostSnapshot host) {
        return host.devices().stream()
                .flatMap(device -> device.ports().stream())
                .anyMatch(port -> !port.counters().values().isEmpty());
    }

    private static Finding nothingToCheck(String why) {
        return ofNode(FindingKind.NOTHING_TO_CHECK, Health.UNKNOWN, "the check could not be made: " + why);
    }

    private static Finding ofNode(FindingKind kind, Health health, String text) {
        return Finding.of(kind, new Subject.Node(), health, text);
    }
}
