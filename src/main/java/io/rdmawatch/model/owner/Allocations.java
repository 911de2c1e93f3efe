package io.rdmawatch.model.owner;

import io.rdmawatch.model.host.HostDevice;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The devices of every kind that the kubelet has given to containers. */
public record Allocations(List<Allocation> all) {
    public static final Allocations NONE = new Allocations(List.of());

    /** {@code deviceId} is in the words of the plug-in or driver that gave the device out. */
    public record Allocation(Holder holder, String deviceId) {}

    public Allocations {
        all = List.copyOf(all);
    }

    /** Each holder once, sorted. */
    public List<Holder> holdersOf(HostDevice device) {
        if (all.isEmpty()) {
            return List.of();
        }
        Set<String> ids = idsOf(device);
        return all.stream()
                .filter(allocation -> ids.contains(allocation.deviceId()))
                .map(Allocation::holder)
                .distinct()
                .sorted(Comparator.comparing((Holder holder) -> holder.pod().label())
                        .thenComparing(Holder::container))
                .toList();
    }

    /** The EFA plug-in uses the name, SR-IOV the bus address, and DRANET a form of that address or else the netdev. */
    private static Set<String> idsOf(HostDevice device) {
        var ids = new HashSet<String>();
        ids.add(device.name());
        String address = device.identity().pciAddress();
        if (!address.isEmpty()) {
            ids.add(address);
            ids.add("pci-" + address.replace(':', '-').replace('.', '-'));
        }
        device.ports().forEach(port -> ids.add(port.address().netdev()));
        ids.remove("");
        return ids;
    }
}
