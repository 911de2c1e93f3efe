package io.rdmawatch.health.node;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.NameOrder;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostInventory;
import io.rdmawatch.model.host.HostInventory.BareFunction;
import io.rdmawatch.model.host.PortRate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds faults that need no saved state, by comparing like adapters. A vote among peers is never worse than degraded. */
record SiblingRules(NodePoll poll, Map<String, HostPortState> states, HostInventory inventory, List<Finding> findings) {
    /** Adds to the findings. Drivers are still loading during a boot, so nothing is compared then. */
    void judge(List<SeenPort> seen) {
        if (poll.booting()) {
            return;
        }
        var groups = new LinkedHashMap<String, List<SeenPort>>();
        for (SeenPort port : seen) {
            if (poll.covers(port.device(), stateOf(port).role())) {
                groups.computeIfAbsent(port.group(), _ -> new ArrayList<>()).add(port);
            }
        }
        var railModels = new HashMap<String, String>();
        for (List<SeenPort> group : groups.values()) {
            judgeVerbs(group);
            new RailSettings(
                            group.stream()
                                    .filter(port -> stateOf(port).role().isRail())
                                    .toList(),
                            this::add)
                    .judge();
            var rails = new ArrayList<SeenPort>();
            for (SeenPort port : group) {
                HostDevice device = port.device();
                if (stateOf(port).role().isRail()) {
                    railModels.putIfAbsent(device.function().model(), device.name());
                    // Software devices have no firmware, and an EFA's version and rate are figures of its driver.
                    if (!device.identity().firmware().isEmpty()
                            && !device.identity().efa()) {
                        rails.add(port);
                    }
                }
            }
            judgeRates(rails);
            judgeFirmware(rails);
        }
        railModels.remove("");
        for (BareFunction function : inventory.bareFunctions()) {
            judgeBare(function, railModels.getOrDefault(function.model(), ""));
        }
    }

    private void judgeVerbs(List<SeenPort> group) {
        String sibling = "";
        for (SeenPort port : group) {
            if (inventory.withVerbs().contains(port.device().name())) {
                sibling = port.device().name();
            }
        }
        for (SeenPort port : sibling.isEmpty() ? List.<SeenPort>of() : group) {
            if (port.port().isActive()
                    && !inventory.withVerbs().contains(port.device().name())) {
                add(port, FindingKind.NO_VERBS_DEVICE, "it has no uverbs device, and " + sibling + " has one");
            }
        }
    }

    /** A rail is slow if at least half of those that are up are faster. One that was faster itself has a finding already. */
    private void judgeRates(List<SeenPort> rails) {
        for (SeenPort port : rails) {
            double own = port.gigabits();
            if (own == 0 || own < stateOf(port).best().gigabits() || BondRules.hasFaultyMember(port.port())) {
                continue;
            }
            int up = 0;
            int faster = 0;
            double usual = Double.MAX_VALUE;
            for (SeenPort other : rails) {
                up += other.gigabits() > 0 ? 1 : 0;
                if (other.gigabits() > own) {
                    faster++;
                    usual = Math.min(usual, other.gigabits());
                }
            }
            if (2 * faster > up || (faster == 1 && up == 2)) {
                add(
                        port,
                        FindingKind.SLOWER_THAN_SIBLINGS,
                        "the link runs at " + PortRate.label(own) + ", and like rails run at " + PortRate.label(usual));
            }
        }
    }

    /** The usual version is the commonest, and in a tie the newest. */
    private void judgeFirmware(List<SeenPort> rails) {
        String usual = Majority.usual(
                        rails.stream()
                                .map(port -> port.device().identity().firmware())
                                .toList(),
                        NameOrder::compare)
                .orElse("");
        for (SeenPort port : rails) {
            String version = port.device().identity().firmware();
            if (!version.equals(usual) && port.port().isLinkUp()) {
                add(
                        port,
                        FindingKind.FIRMWARE_MISMATCH,
                        "its firmware is " + version + ", and like rails have " + usual);
            }
        }
    }

    /** One that counts as up only because it is still bound is named too, with or without a {@code sibling}. */
    private void judgeBare(BareFunction function, String sibling) {
        HostPortState remembered = states.get(function.address() + "/1");
        boolean needed = remembered == null ? !sibling.isEmpty() && !function.bonded() : remembered.up();
        if (!needed
                || function.inPod()
                || function.isPassedThrough()
                || !poll.rules().watched().test(function.address())) {
            return;
        }
        findings.add(Finding.of(
                FindingKind.NO_RDMA_DEVICE,
                new Subject.Port(function.address(), 0),
                Health.DEGRADED,
                function.address() + ": this PCI function "
                        + (remembered == null ? "is like that of " + sibling : "was " + remembered.label())
                        + ", and has no RDMA device" + (function.driver().isEmpty() ? " and no driver" : "")));
    }

    private HostPortState stateOf(SeenPort port) {
        return requireNonNull(states.get(port.key()));
    }

    private void add(SeenPort port, FindingKind kind, String text) {
        findings.add(InterfaceFindings.withSwitchPort(
                poll.finding(stateOf(port), kind, Health.DEGRADED, "", text), stateOf(port)));
    }
}
