package io.rdmawatch.model.fabric;

import io.rdmawatch.model.SafeText;
import java.util.Comparator;
import java.util.List;

/**
 * Whatever has one port GUID and one LID: a switch, or one port of an adapter or router with its planes.
 *
 * @param nodeGuid the key of the node name map; equal to {@code guid} where the source cannot tell
 * @param lid 0 until a subnet manager assigns one
 * @param name from the node name map, else the node's own description: untrusted, but free of control characters
 * @param ports in ascending order, without a switch's port 0
 * @param remembered the last discovery could not reach it although a link to it is up, so all this is from an earlier one
 */
public record FabricDevice(
        NodeKind kind,
        long guid,
        long nodeGuid,
        int lid,
        String name,
        List<FabricPort> ports,
        boolean remembered,
        NodeDetails details) {
    public FabricDevice(
            NodeKind kind, long guid, long nodeGuid, int lid, String name, List<FabricPort> ports, boolean remembered) {
        this(kind, guid, nodeGuid, lid, name, ports, remembered, NodeDetails.UNKNOWN);
    }

    public FabricDevice {
        name = SafeText.of(name).strip();
        ports = ports.stream()
                .sorted(Comparator.comparingInt(FabricPort::number))
                .toList();
    }

    public FabricDevice withName(String other) {
        return new FabricDevice(kind, guid, nodeGuid, lid, other, ports, remembered, details);
    }

    public FabricDevice withPorts(List<FabricPort> others) {
        return new FabricDevice(kind, guid, nodeGuid, lid, name, others, remembered, details);
    }

    /** Whether both are planes (XDR) of one adapter's port, in the form in which each has a port GUID of its own. */
    public boolean isPlaneWith(FabricDevice other) {
        return kind == NodeKind.ADAPTER && nodeGuid == other.nodeGuid && lid == other.lid && isXdr() && other.isXdr();
    }

    public boolean isXdr() {
        return ports.stream().anyMatch(port -> port.abilities().speeds().contains(LinkSpeed.XDR));
    }

    public PortId idOf(FabricPort port) {
        return new PortId(guid, port.number());
    }

    /** The port's place in {@link #ports}, or -1. */
    public int indexOfPort(int number) {
        if (number >= 1 && number <= ports.size() && ports.get(number - 1).number() == number) {
            return number - 1;
        }
        for (int i = 0; i < ports.size(); i++) {
            if (ports.get(i).number() == number) {
                return i;
            }
        }
        return -1;
    }
}
