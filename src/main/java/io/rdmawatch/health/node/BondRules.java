package io.rdmawatch.health.node;

import io.rdmawatch.health.SignalJudge;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.health.HostPortState.Baseline;
import io.rdmawatch.model.host.Bond;
import io.rdmawatch.model.host.Bond.Member;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.PciFunction;
import io.rdmawatch.model.host.PortNetwork;
import io.rdmawatch.model.host.PortRate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges the members of a bond. The port still carries jobs without one, so none of this is worse than degraded. */
record BondRules(NodePoll poll, HostPortState state, Bond bond, PortNetwork network) {
    /** Starts the key of a member's {@code carrier_down_count} among the port's baselines. */
    private static final String MEMBER = "bond/";

    static boolean hasFaultyMember(HostPort port) {
        Optional<Bond> bond = port.netdev().bond();
        return bond.isPresent() && bond.get().members().stream().anyMatch(Member::isFaulty);
    }

    /** When the adapter takes over a bond, one RDMA device replaces those of all its members. */
    static boolean hasAbsorbed(SeenPort port, String address) {
        Optional<Bond> bond = port.port().netdev().bond();
        return bond.isPresent()
                && PciFunction.onOneCard(address, port.device().identity().pciAddress())
                && bond.get().members().stream()
                        .anyMatch(member -> member.pciAddress().equals(address));
    }

    static boolean wasBond(HostPortState state) {
        return state.counters().keySet().stream().anyMatch(key -> key.startsWith(MEMBER));
    }

    /** What is wrong now, in one finding. A link down since the last poll is held. */
    Optional<Finding> judge(SignalJudge signals) {
        double fastest =
                bond.members().stream().mapToDouble(Member::gigabits).max().orElse(0);
        var faults = new ArrayList<String>();
        var flapped = new ArrayList<String>();
        for (Member member : bond.members()) {
            if (member.state() == Bond.State.DOWN) {
                faults.add(member.name() + " is down"
                        + network.interfaces().stream()
                                .filter(each -> each.name().equals(member.name()))
                                .flatMap(each -> each.downReason().stream())
                                .map(reason -> ": " + reason.text())
                                .findFirst()
                                .orElse(""));
            } else if (member.state() == Bond.State.NOT_AGGREGATED) {
                faults.add(member.name() + " is not in the active LACP aggregator");
            } else if (member.state() == Bond.State.ACTIVE && member.gigabits() > 0 && member.gigabits() < fastest) {
                faults.add(member.name() + " runs at " + PortRate.label(member.gigabits()) + ", not "
                        + PortRate.label(fastest));
            }
            Baseline before = state.counters().get(MEMBER + member.name());
            if (before != null && before.current() && member.linkDowns() > before.value()) {
                flapped.add(member.name());
            }
        }
        if (poll.booting()) {
            flapped.clear();
        }
        if (!flapped.isEmpty()) {
            String when = " went down at " + Wording.timeOfDay(poll.shared().time());
            signals.hold(poll.held(state, FindingKind.BOND_DEGRADED, Health.DEGRADED, textOf(flapped) + when));
        }
        return faults.isEmpty()
                ? Optional.empty()
                : Optional.of(poll.finding(state, FindingKind.BOND_DEGRADED, Health.DEGRADED, "", textOf(faults)));
    }

    void addBaselines(Map<String, Baseline> baselines) {
        baselines.keySet().removeIf(key -> key.startsWith(MEMBER));
        for (Member member : bond.members()) {
            baselines.put(
                    MEMBER + member.name(),
                    new Baseline(member.linkDowns(), poll.shared().clock(), true));
        }
    }

    private String textOf(List<String> members) {
        return "in " + bond.name() + ", " + (members.size() == 1 ? "member " : "members ") + Wording.list(members);
    }
}
