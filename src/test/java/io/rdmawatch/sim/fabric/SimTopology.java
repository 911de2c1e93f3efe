package io.rdmawatch.sim.fabric;

import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.PortState;
import io.rdmawatch.model.fabric.Discovery;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.LinkAbilities;
import io.rdmawatch.model.fabric.NodeDetails;
import io.rdmawatch.model.fabric.Topology;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What a sweep of a simulated fabric would find, without the time that its MADs take. */
public final class SimTopology {
    private SimTopology() {}

    /** Devices without a link are not found. */
    public static FabricSnapshot of(SimFabric fabric) {
        List<FabricDevice> devices = fabric.devices().stream()
                .filter(device -> device.ports.stream().anyMatch(SimPort::isLinked))
                .map(device -> new FabricDevice(
                        device.kind,
                        device.guid,
                        device.guid,
                        device.lid(),
                        device.name,
                        device.ports.stream().map(SimTopology::found).toList(),
                        false,
                        new NodeDetails(device.systemGuid, device.deviceId, 0)))
                .toList();
        return FabricSnapshot.unread(
                new Discovery(new Topology(devices, List.of()), Instant.EPOCH, Duration.ZERO, 0, 0, ""));
    }

    private static FabricPort found(SimPort port) {
        return port.isLinked()
                ? new FabricPort(
                        port.number,
                        PortState.ACTIVE,
                        PhysicalState.LINK_UP,
                        port.rate,
                        LinkAbilities.UNKNOWN,
                        port.farEnd().id())
                : new FabricPort(port.number, PortState.DOWN, PhysicalState.POLLING, null, LinkAbilities.UNKNOWN, null);
    }
}
