package io.rdmawatch.model.cabling;

import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.Naming;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adapters that claim one name, as after a host's image was cloned. */
public final class DuplicateNames {
    private DuplicateNames() {}

    /** By name, in order. A description that is only a host's name may be on all its adapters, and the ports of one card share theirs. */
    public static Map<String, List<FabricDevice>> ofAdapters(Topology topology) {
        var claims = new TreeMap<String, List<FabricDevice>>();
        var firstByName = new HashMap<String, FabricDevice>();
        for (FabricDevice device : topology.devices()) {
            if (device.kind() == NodeKind.ADAPTER && device.name().contains(" ")) {
                FabricDevice first = firstByName.putIfAbsent(device.name(), device);
                if (first != null
                        && !isOneCard(first, device)
                        && !Naming.of(device.kind(), device.name()).host().isEmpty()) {
                    claims.computeIfAbsent(device.name(), _ -> new ArrayList<>(List.of(first)))
                            .add(device);
                }
            }
        }
        return claims;
    }

    /** The commands backend knows only port GUIDs, which on one card differ in their last bits. */
    private static boolean isOneCard(FabricDevice one, FabricDevice other) {
        long system = one.details().systemGuid();
        return one.nodeGuid() == other.nodeGuid()
                || (system != 0 ? system == other.details().systemGuid() : Math.abs(one.guid() - other.guid()) == 1);
    }
}
