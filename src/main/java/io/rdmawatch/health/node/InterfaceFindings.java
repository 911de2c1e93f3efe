package io.rdmawatch.health.node;

import io.rdmawatch.health.Thresholds;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterFolder;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.counter.EthernetCatalogue;
import io.rdmawatch.model.counter.Symptom;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.host.Neighbor;
import io.rdmawatch.model.host.PortNetwork;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Fits what a port's network interfaces show into its findings: their level, one for each cause, and the switch port. */
final class InterfaceFindings {
    /** What somebody will look into at the switch or along the cable. */
    private static final Set<FindingKind> AT_THE_SWITCH = Set.of(
            FindingKind.PORT_DOWN,
            FindingKind.LINK_WENT_DOWN,
            FindingKind.FLAPPING,
            FindingKind.RECURRING,
            FindingKind.LINK_ERRORS,
            FindingKind.LINK_DEGRADED,
            FindingKind.SLOWER_THAN_SIBLINGS,
            FindingKind.BOND_DEGRADED,
            FindingKind.PAUSING_SWITCH,
            FindingKind.PATH_CONGESTED,
            FindingKind.PATH_ERRORS,
            FindingKind.LOSSLESS_DISCARDS,
            FindingKind.MTU_MISMATCH,
            FindingKind.PFC_MISMATCH);

    private InterfaceFindings() {}

    static List<Finding> fit(List<Finding> findings, HostPortState port, Thresholds thresholds) {
        var fitted = new ArrayList<Finding>();
        for (Finding finding : findings) {
            fitted.add(thresholds.netdevDrains() ? finding : capped(finding));
        }
        return fitted.stream()
                .filter(finding -> fitted.stream().noneMatch(other -> repeats(finding, other)))
                .map(finding -> withSwitchPort(finding, port))
                .toList();
    }

    /** Whether one of the statistics that the ioctl or netlink gave is its cause, by a default rule. */
    static boolean isOfAStatistic(Finding finding) {
        return rankOf(finding) >= 0 && !finding.kind().equals(FindingKind.THRESHOLD);
    }

    /** In a bond, those of the members that the text names, or else of all. */
    static Finding withSwitchPort(Finding finding, HostPortState port) {
        Map<String, Neighbor> neighbors = port.interfaces().neighbors();
        if (neighbors.isEmpty() || !AT_THE_SWITCH.contains(finding.kind())) {
            return finding;
        }
        Set<String> concerned = PortNetwork.concerned(neighbors.keySet(), finding.text());
        var text = new StringBuilder(finding.text());
        neighbors.forEach((member, neighbor) -> {
            if (concerned.contains(member)) {
                text.append("; ").append(neighbor.clause(member.isEmpty() ? "it" : member));
            }
        });
        return finding.withText(text.toString());
    }

    private static Finding capped(Finding finding) {
        return finding.health() != Health.UNHEALTHY || !isOfAStatistic(finding)
                ? finding
                : Finding.of(
                                finding.kind(),
                                finding.subject(),
                                Health.DEGRADED,
                                finding.text() + "; this drains only with --health.netdev-drains")
                        .withCounter(finding.counter())
                        .withWeight(finding.weight());
    }

    /** One fault moves several counters. The worst finding stays, and among equals that of sysfs or the catalogue's first. */
    private static boolean repeats(Finding finding, Finding other) {
        boolean mayRepeat = isOfAStatistic(finding)
                || symptomOf(finding) != Symptom.NONE
                || (isLostCarrier(finding) && isOfAStatistic(other));
        if (!mayRepeat || !causeOf(finding).equals(causeOf(other)) || symptomOf(finding) != symptomOf(other)) {
            return false;
        }
        return Comparator.comparing(Finding::health, Comparator.reverseOrder())
                        .thenComparing(InterfaceFindings::isLostCarrier)
                        .thenComparingInt(InterfaceFindings::rankOf)
                        .thenComparing(Finding::counter)
                        .compare(other, finding)
                < 0;
    }

    private static FindingKind causeOf(Finding finding) {
        return finding.kind().equals(FindingKind.FLAPPING) ? FindingKind.LINK_WENT_DOWN : finding.kind();
    }

    private static Symptom symptomOf(Finding finding) {
        return finding.kind().isAnyOf(FindingKind.PAUSING_SWITCH, FindingKind.PATH_CONGESTED, FindingKind.PATH_ERRORS)
                ? CounterCatalogue.known(CounterFolder.HW_COUNTERS, finding.counter(), false)
                        .orElse(EthernetCatalogue.describe(finding.counter()))
                        .symptom()
                : Symptom.NONE;
    }

    /** The adapter's own count of link downs is surer. */
    private static boolean isLostCarrier(Finding finding) {
        return finding.counter().equals(Counters.CARRIER_DOWN.file());
    }

    /** -1 unless its counter is in the catalogue of statistics. */
    private static int rankOf(Finding finding) {
        return finding.counter().isEmpty()
                ? -1
                : EthernetCatalogue.row(finding.counter())
                        .map(EthernetCatalogue.Row::rank)
                        .orElse(-1);
    }
}
