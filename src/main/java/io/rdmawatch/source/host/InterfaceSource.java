package io.rdmawatch.source.host;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.Neighbor;
import io.rdmawatch.model.host.NetInterface;
import io.rdmawatch.model.host.PortNetwork;
import io.rdmawatch.platform.log.ProblemLog;
import io.rdmawatch.source.host.InterfaceFinder.Found;
import io.rdmawatch.source.netdev.Neighbors;
import io.rdmawatch.source.netdev.NetdevPoll;
import io.rdmawatch.source.netdev.NetdevQueries;
import io.rdmawatch.source.netdev.NetdevQueries.Netdev;
import io.rdmawatch.source.netdev.NetdevReading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * This host's adapters, with what their network interfaces give. Asking those takes a lock of the whole kernel, so an agent does
 * it only in its polls, and its other readings carry the latest poll's values.
 */
public final class InterfaceSource implements Source<HostSnapshot> {
    private record Read(PortNetwork network, Map<Counter, Long> statistics) {}

    private record Port(InterfaceFinder finder, List<Found> interfaces) {}

    private final Source<HostSnapshot> adapters;
    private final HostSettings settings;
    private final NetdevPoll kernel;
    private final Optional<Neighbors> neighbors;
    private final ProblemLog log = new ProblemLog("netdev");

    /** By the port's id. */
    private volatile Map<String, Read> latest = Map.of();

    private volatile boolean onlyInPolls;

    /** Kept as first said, since pods take one interface after another. */
    private Optional<String> toldOfHidden = Optional.empty();

    /** It closes {@code adapters}. */
    public InterfaceSource(
            Source<HostSnapshot> adapters, HostSettings settings, NetdevQueries kernel, Optional<Neighbors> neighbors) {
        this.adapters = adapters;
        this.settings = settings;
        this.kernel = new NetdevPoll(kernel, settings.deviceTimeout());
        this.neighbors = neighbors;
    }

    @Override
    public HostSnapshot read() {
        return onlyInPolls ? readAdapters() : poll(adapters.read());
    }

    /** A reading that does not ask the interfaces. */
    public HostSnapshot readAdapters() {
        return withLatest(adapters.read());
    }

    /** From now on, only {@link #poll} asks the interfaces, and it logs what cannot be seen. */
    public void askOnlyInPolls() {
        onlyInPolls = true;
    }

    /** Asks the interfaces of this reading's ports, and adds what they give. */
    public synchronized HostSnapshot poll(HostSnapshot host) {
        List<Port> ports = portsOf(host);
        var netdevs = new LinkedHashSet<Netdev>();
        var infiniBand = new HashSet<Netdev>();
        var ethernet = new HashSet<String>();
        for (Port port : ports) {
            for (Found found : port.interfaces()) {
                found.netdev().filter(_ -> settings.netdevs()).ifPresent(netdevs::add);
                if (port.finder().port().address().isInfiniBand()) {
                    found.netdev().ifPresent(infiniBand::add);
                } else {
                    ethernet.add(found.name());
                }
            }
        }
        Map<Netdev, NetdevReading> readings = kernel.read(netdevs, infiniBand, host.takenAt());
        Map<String, Neighbor> far = neighbors.isPresent() ? neighbors.get().of(ethernet, host.takenAt()) : Map.of();
        var read = new HashMap<String, Read>();
        for (Port port : ports) {
            read.put(port.finder().device().idOf(port.finder().port()), join(port, readings, far));
        }
        latest = read;
        HostSnapshot whole = withLatest(host);
        log.update(problemsIn(whole));
        return whole;
    }

    /** This reading, with what the interfaces gave when they were last asked. */
    public HostSnapshot withLatest(HostSnapshot host) {
        Map<String, Read> known = latest;
        if (known.isEmpty()) {
            return host;
        }
        var devices = new ArrayList<HostDevice>();
        for (HostDevice device : host.devices()) {
            var ports = new ArrayList<HostPort>();
            for (HostPort port : device.ports()) {
                Read read = known.get(device.idOf(port));
                ports.add(read == null ? port : port.with(read.network(), read.statistics()));
            }
            devices.add(device.withPorts(ports));
        }
        return host.withDevices(devices);
    }

    /** Why lldpd could not be asked at the last try. */
    public synchronized Optional<OperatorException> lldpFailure() {
        return neighbors.flatMap(Neighbors::failure);
    }

    @Override
    public void close() {
        adapters.close();
    }

    private List<Port> portsOf(HostSnapshot host) {
        var ports = new ArrayList<Port>();
        for (HostDevice device : settings.netdevs() || neighbors.isPresent() ? host.devices() : List.<HostDevice>of()) {
            for (HostPort port : device.ports()) {
                if (port.address().isEthernet()
                        ? !port.netdev().representor()
                        : port.address().isInfiniBand() && !device.restricted()) {
                    var finder = new InterfaceFinder(settings.sysfs().toString(), device, port);
                    ports.add(new Port(finder, finder.hasCable() ? finder.interfaces() : List.of()));
                }
            }
        }
        return ports;
    }

    private Read join(Port port, Map<Netdev, NetdevReading> readings, Map<String, Neighbor> far) {
        InterfaceFinder finder = port.finder();
        boolean roce = settings.netdevs() && finder.port().address().isEthernet();
        boolean hidden = roce && finder.hasCable() && port.interfaces().isEmpty();
        var interfaces = new ArrayList<NetInterface>();
        var statistics = new LinkedHashMap<Counter, Long>();
        for (Found found : port.interfaces()) {
            Optional<NetdevReading> asked = found.netdev().map(readings::get);
            // If sysfs has lost it too, it was renamed or removed just now.
            hidden |= asked.isPresent() && !asked.get().found() && finder.shows(found);
            NetdevReading reading = asked.orElse(NetdevReading.NOT_FOUND);
            reading.statistics()
                    .forEach((counter, value) ->
                            statistics.put(found.member() ? counter.ofMember(found.name()) : counter, value));
            Optional<Boolean> link = reading.link().up().or(found::link).filter(_ -> settings.netdevs());
            interfaces.add(new NetInterface(
                    SafeText.of(found.name()),
                    found.member(),
                    link,
                    settings.netdevs() ? found.mtu() : OptionalInt.empty(),
                    reading.link().downReason().filter(_ -> !link.orElse(true)),
                    reading.qos(),
                    Optional.ofNullable(far.get(found.name()))
                            .map(neighbor -> link.orElse(true) ? neighbor : neighbor.remembered()),
                    reading.problem()));
        }
        return new Read(new PortNetwork(interfaces, roce ? finder.gids() : List.of(), hidden), statistics);
    }

    /** A short command does not repeat at every run that it is in a container: {@code status} and {@code doctor} say so. */
    private List<String> problemsIn(HostSnapshot host) {
        var problems = new ArrayList<String>();
        for (HostDevice device : host.devices()) {
            for (HostPort port : device.ports()) {
                for (NetInterface each : port.network().interfaces()) {
                    each.problem().ifPresent(problem -> problems.add(each.name() + ": " + problem));
                }
            }
        }
        lldpFailure().ifPresent(failure -> problems.add("no switch ports are known: " + failure.getMessage()));
        if (onlyInPolls && toldOfHidden.isEmpty()) {
            toldOfHidden = PortNetwork.hiddenIn(host);
        }
        toldOfHidden.ifPresent(hidden -> problems.add(hidden + "; " + PortNetwork.HIDDEN_FIX));
        return problems;
    }
}
