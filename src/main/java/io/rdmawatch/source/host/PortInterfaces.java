package io.rdmawatch.source.host;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.Neighbor;
import io.rdmawatch.model.host.NetInterface;
import io.rdmawatch.model.host.PortNetwork;
import io.rdmawatch.source.host.InterfaceFinder.Found;
import io.rdmawatch.source.netdev.NetdevQueries.Netdev;
import io.rdmawatch.source.netdev.NetdevReading;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** One port's interfaces as sysfs shows them, joined with what the kernel and lldpd say of them. */
record PortInterfaces(InterfaceFinder finder, List<Found> found) {
    record Read(PortNetwork network, Map<Counter, Long> statistics) {}

    /** For each port that can have a network interface. */
    static List<PortInterfaces> of(HostSnapshot host, String sysfs) {
        var ports = new ArrayList<PortInterfaces>();
        for (HostDevice device : host.devices()) {
            for (HostPort port : device.ports()) {
                if (port.address().isEthernet()
                        ? !port.netdev().representor()
                        : port.address().isInfiniBand() && !device.restricted()) {
                    var finder = new InterfaceFinder(sysfs, device, port);
                    ports.add(new PortInterfaces(finder, finder.hasCable() ? finder.interfaces() : List.of()));
                }
            }
        }
        return ports;
    }

    String id() {
        return finder.device().idOf(finder.port());
    }

    boolean isRoce() {
        return finder.port().address().isEthernet();
    }

    Stream<Netdev> netdevs() {
        return found.stream().flatMap(each -> each.netdev().stream());
    }

    /** {@code far} is by the interface's name. */
    Read with(Map<Netdev, NetdevReading> readings, Map<String, Neighbor> far) {
        boolean hidden = isRoce() && finder.hasCable() && found.isEmpty();
        var interfaces = new ArrayList<NetInterface>();
        var statistics = new LinkedHashMap<Counter, Long>();
        for (Found each : found) {
            Optional<NetdevReading> asked = each.netdev().map(readings::get);
            // If sysfs has lost it too, it was renamed or removed just now.
            hidden |= asked.isPresent() && !asked.get().found() && finder.shows(each);
            NetdevReading reading = asked.orElse(NetdevReading.NOT_FOUND);
            reading.statistics()
                    .forEach((counter, value) ->
                            statistics.put(each.member() ? counter.ofMember(each.name()) : counter, value));
            Optional<Boolean> link = reading.link().up().or(each::link);
            interfaces.add(new NetInterface(
                    SafeText.of(each.name()),
                    each.member(),
                    link,
                    each.mtu(),
                    reading.link().downReason().filter(_ -> !link.orElse(true)),
                    reading.qos(),
                    neighborOf(each, link, far),
                    reading.module(),
                    reading.problem()));
        }
        return new Read(new PortNetwork(interfaces, isRoce() ? finder.gids() : List.of(), hidden), statistics);
    }

    /** Where the kernel is not to be asked. */
    Read withOnly(Map<String, Neighbor> far) {
        List<NetInterface> interfaces = found.stream()
                .map(each -> new NetInterface(
                        SafeText.of(each.name()),
                        each.member(),
                        Optional.empty(),
                        OptionalInt.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        neighborOf(each, each.link(), far),
                        Optional.empty(),
                        Optional.empty()))
                .toList();
        return new Read(new PortNetwork(interfaces, List.of(), false), Map.of());
    }

    private static Optional<Neighbor> neighborOf(Found each, Optional<Boolean> link, Map<String, Neighbor> far) {
        return Optional.ofNullable(far.get(each.name()))
                .map(neighbor -> link.orElse(true) ? neighbor : neighbor.remembered());
    }
}
