package io.rdmawatch.model.fabric;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Adapters that claim one name, as after a host's image was cloned. */
final class DuplicateNames {
    private DuplicateNames() {}

    /** In order. A description that is only a host's name may be on all its adapters, and the ports of one card share theirs. */
    static SortedSet<String> ofAdapters(List<FabricDevice> devices) {
        var claimed = new TreeSet<String>();
        var firstByName = new HashMap<String, FabricDevice>();
        for (FabricDevice device : devices) {
            if (device.kind() == NodeKind.ADAPTER && device.name().contains(" ")) {
                FabricDevice first = firstByName.putIfAbsent(device.name(), device);
                if (first != null
                        && !isOneCard(first, device)
                        && !Naming.of(device.kind(), device.name()).host().isEmpty()) {
                    claimed.add(device.name());
                }
            }
        }
        return Collections.unmodifiableSortedSet(claimed);
    }

    /** The commands backend knows only port GUIDs, which on one card differ in their last bits. */
    private static boolean isOneCard(FabricDevice one, FabricDevice other) {
        long system = one.details().systemGuid();
        return one.nodeGuid() == other.nodeGuid()
                || (system != 0 ? system == other.details().systemGuid() : Math.abs(one.guid() - other.guid()) == 1);
    }
}
