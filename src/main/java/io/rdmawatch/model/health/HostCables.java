package io.rdmawatch.model.health;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cable.CableEnd;
import io.rdmawatch.model.cable.CableInventory;
import io.rdmawatch.model.cable.CablePort;
import io.rdmawatch.model.cable.InstalledCable;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.ModuleReading;
import io.rdmawatch.model.host.NetInterface;
import io.rdmawatch.model.host.PortNetwork;
import io.rdmawatch.model.host.PortRate;
import io.rdmawatch.model.links.Hostlist;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The cables of this host's RoCE ports: one for each interface that has a cage for a module. */
public record HostCables(HostSnapshot host) implements CableInventory.Provider {
    private static final Set<FindingKind> OF_A_CABLE = Set.of(
            FindingKind.PORT_DOWN,
            FindingKind.LINK_WENT_DOWN,
            FindingKind.FLAPPING,
            FindingKind.LINK_ERRORS,
            FindingKind.LINK_DEGRADED,
            FindingKind.BOND_DEGRADED,
            FindingKind.MODULE_ALARM,
            FindingKind.SHARED_SWITCH);

    /** Empty if there is no such cable, and none that could be out of sight. */
    public static Optional<HostCables> of(HostSnapshot host) {
        return Optional.of(new HostCables(host))
                .filter(_ -> host.ports()
                        .map(HostPort::network)
                        .anyMatch(network -> network.hidden()
                                || network.interfaces().stream()
                                        .anyMatch(each -> each.module().isPresent())));
    }

    @Override
    public CableInventory cables(Observation now) {
        List<Finding> findings = now.part(Verdict.class).map(Verdict::findings).orElse(List.of());
        var cables = new ArrayList<InstalledCable>();
        var notes = new ArrayList<String>();
        for (HostDevice device : host.devices()) {
            for (HostPort port : device.ports()) {
                for (NetInterface each : port.network().interfaces()) {
                    each.module().ifPresent(module -> cables.add(cableOf(device, port, each, module, findings)));
                }
            }
        }
        if (host.interfaces().flatMap(each -> each.module().stream()).anyMatch(ModuleReading::lacksCapability)) {
            notes.add("This host's modules were not read, which needs CAP_NET_ADMIN; " + ModuleReading.CAPABILITY_FIX
                    + ".");
        }
        PortNetwork.hiddenIn(host)
                .ifPresent(hidden -> notes.add(Wording.sentence(hidden + "; " + PortNetwork.HIDDEN_FIX)));
        return new CableInventory(cables, notes);
    }

    private InstalledCable cableOf(
            HostDevice device, HostPort port, NetInterface netdev, ModuleReading module, List<Finding> findings) {
        var own = new CablePort(
                device.name(),
                netdev.member() ? 0 : port.number(),
                Optional.empty(),
                Optional.of(netdev.name()),
                Optional.of(Hostlist.withoutDomain(host.machine().hostname())).filter(name -> !name.isEmpty()));
        var ends = new ArrayList<CableEnd>();
        ends.add(new CableEnd(
                own,
                module.transceiver(),
                module.transceiver().map(_ -> module.readAt()),
                Optional.empty(),
                netdev.downReason(),
                Optional.empty(),
                List.of(),
                module.problem()));
        netdev.neighbor()
                .map(far -> new CablePort(far.name(), 0, Optional.empty(), Optional.of(far.port()), Optional.empty()))
                .ifPresent(far -> ends.add(CableEnd.unread(far, Optional.of("LLDP gives only the port's name"))));
        return InstalledCable.of(
                ends,
                netdev.isDown() ? "down" : "active",
                port.linkRate().filter(_ -> !netdev.member()).map(PortRate::label),
                findings.stream()
                        .filter(finding -> OF_A_CABLE.contains(finding.kind())
                                && finding.subject().id().equals(device.idOf(port))
                                && port.network().concernedBy(finding.text()).contains(netdev))
                        .toList());
    }
}
