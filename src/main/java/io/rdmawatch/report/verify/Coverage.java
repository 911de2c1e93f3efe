package io.rdmawatch.report.verify;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.fabric.Discovery;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import java.util.ArrayList;
import java.util.List;

/** What discovery could not see. A fabric that was only partly seen is never called sound. */
final class Coverage {
    private Coverage() {}

    /** Whether it is a port whose far end is not known for sure now. */
    static boolean isUnread(Topology topology, PortId id) {
        int row = topology.rowOf(id);
        return row >= 0 && (topology.deviceAt(row).remembered() || isUnresponsive(topology.portAt(row)));
    }

    /** How many of a switch's ports may have a link to something that did not respond. */
    static int unresponsivePorts(Topology topology, long guid) {
        return (int) topology.device(guid).stream()
                .flatMap(device -> device.ports().stream())
                .filter(Coverage::isUnresponsive)
                .count();
    }

    static void check(Discovery discovery, Faults faults) {
        Topology topology = discovery.topology();
        var unread = new ArrayList<LinkEnd>();
        for (FabricDevice device : topology.devices()) {
            if (device.remembered()) {
                unread.add(topology.end(device, 0));
            } else {
                device.ports().stream()
                        .filter(Coverage::isUnresponsive)
                        .forEach(port -> unread.add(topology.end(device, port.number())));
            }
        }
        if (!unread.isEmpty() || discovery.errors() > 0) {
            String where = unread.isEmpty()
                    ? ""
                    : " There was no response at or behind "
                            + Wording.list(unread.stream().map(faults::describe).toList()) + ".";
            faults.add(
                    Fault.of(
                                    FindingKind.NOT_CHECKED,
                                    Health.UNKNOWN,
                                    "part of the fabric",
                                    "Discovery was incomplete, so what seems to be missing may only be unresponsive."
                                            + where
                                            + (discovery.problem().isEmpty()
                                                    ? ""
                                                    : " The first error: " + discovery.problem() + "."),
                                    unread.stream().map(LinkEnd::host).toList(),
                                    List.of())
                            .withAction(
                                    "Run 'rdmawatch links' to see which devices are unresponsive, and verify again once they respond."));
        }
        Majority.groupBy(topology.duplicates(), Topology.DuplicateGuid::guid)
                .forEach((guid, twins) -> faults.add(Fault.of(
                        FindingKind.DUPLICATE_GUID,
                        Health.UNHEALTHY,
                        Guid.text(guid),
                        "A second device has the GUID " + Guid.text(guid) + ", behind port "
                                + twins.getFirst().seenFrom() + ". Its cables were not checked.",
                        List.of(),
                        List.of())));
    }

    private static boolean isUnresponsive(FabricPort port) {
        return port.peer() == null && (port.isLinked() || port.physical() == PhysicalState.UNKNOWN);
    }
}
