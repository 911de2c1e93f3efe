package io.rdmawatch.report;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.host.DeviceIdentity;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.NetInterface;
import io.rdmawatch.model.host.PortAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A paste of {@code ethtool -S} knows only an interface's name. A snapshot knows whose it is. */
final class PastedInterfaces {
    private record Owner(HostDevice device, HostPort port, NetInterface netdev) {}

    private PastedInterfaces() {}

    /** The paste, with each interface's statistics under the port that has that interface in the snapshot. */
    static HostSnapshot placed(HostSnapshot paste, HostSnapshot snapshot) {
        List<Owner> owners = snapshot.devices().stream()
                .flatMap(device -> device.ports().stream()
                        .flatMap(port ->
                                port.network().interfaces().stream().map(netdev -> new Owner(device, port, netdev))))
                .toList();
        var devices = new LinkedHashMap<String, HostDevice>();
        paste.devices().forEach(device -> devices.put(device.name(), device));
        for (Owner owner : owners) {
            HostDevice pasted = devices.get(owner.netdev().name());
            if (pasted != null
                    && snapshot.device(pasted.name()).isEmpty()
                    && pasted.port(1).isPresent()) {
                devices.remove(pasted.name());
                devices.put(
                        owner.device().name(),
                        adding(
                                devices.get(owner.device().name()),
                                owner,
                                pasted.ports().getFirst().counters()));
            }
        }
        return paste.withDevices(List.copyOf(devices.values()));
    }

    /** {@code known} is what the paste has of the owner's device so far. */
    private static HostDevice adding(@Nullable HostDevice known, Owner owner, HostCounters statistics) {
        HostDevice device = known != null
                ? known
                : HostDevice.unread(owner.device().name(), DeviceIdentity.UNKNOWN, Attempt.ok(Duration.ZERO), 0);
        int number = owner.port().number();
        var values = new LinkedHashMap<>(
                device.port(number).map(port -> port.counters().values()).orElse(Map.of()));
        statistics
                .values()
                .forEach((counter, value) -> values.put(
                        owner.netdev().member()
                                ? counter.ofMember(owner.netdev().name())
                                : counter,
                        value));
        var ports = new ArrayList<>(device.ports());
        ports.removeIf(port -> port.number() == number);
        ports.add(new HostPort(
                number,
                PortAddress.UNKNOWN,
                OptionalInt.empty(),
                OptionalInt.empty(),
                Optional.empty(),
                new HostCounters(values, Set.of())));
        return device.withPorts(ports);
    }
}
