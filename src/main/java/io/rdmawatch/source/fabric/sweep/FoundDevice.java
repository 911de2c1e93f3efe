package io.rdmawatch.source.fabric.sweep;

import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.PortState;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.LinkAbilities;
import io.rdmawatch.model.fabric.NodeDetails;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.source.mad.NodeInfo;
import io.rdmawatch.source.mad.PortCapabilities;
import io.rdmawatch.source.mad.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A device while a {@link DiscoveryWalk} is still learning about it. */
final class FoundDevice {
    final NodeInfo info;
    private final int plane;

    /** By port number. An adapter has only the ports at which it was reached: one, or one for each plane. */
    final Map<Integer, FabricPort> ports = new HashMap<>(2);

    final Map<Integer, PortId> peers = new HashMap<>(2);

    @Nullable
    String description;

    int lid;

    /** Null until the port that holds the LID and the masks has responded. */
    @Nullable
    PortCapabilities capabilities;

    boolean beingExamined;

    /** Another way to it, to try if it stops responding on the first. */
    Route.@Nullable Directed spareRoute;

    FoundDevice(NodeInfo info, int plane) {
        this.info = info;
        this.plane = plane;
    }

    boolean isSwitch() {
        return info.kind() == NodeKind.SWITCH;
    }

    PortId idOf(int port) {
        return new PortId(info.portGuid(), port);
    }

    /** Whether a response with this device's GUID, over a link from the given port, can be this same device. */
    boolean canBe(NodeInfo other, PortId from) {
        PortId known = peers.get(other.localPort());
        return other.kind() == info.kind()
                && other.nodeGuid() == info.nodeGuid()
                && other.portCount() == info.portCount()
                && (known == null || known.equals(from));
    }

    FabricDevice toDevice(String name) {
        var all = new ArrayList<FabricPort>();
        for (int number = 1; number <= info.portCount(); number++) {
            if (!isSwitch() && number != info.localPort() && !ports.containsKey(number) && !peers.containsKey(number)) {
                continue;
            }
            FabricPort port = ports.get(number);
            if (port == null) {
                port = new FabricPort(
                        number, PortState.UNKNOWN, PhysicalState.UNKNOWN, null, LinkAbilities.UNKNOWN, null);
            }
            all.add(port.withPeer(peers.get(number)));
        }
        return new FabricDevice(
                info.kind(),
                info.portGuid(),
                info.nodeGuid(),
                lid,
                name,
                all,
                false,
                new NodeDetails(info.systemGuid(), info.vendorId(), info.deviceId(), plane));
    }
}
