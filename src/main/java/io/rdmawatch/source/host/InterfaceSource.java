package io.rdmawatch.source.host;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.Neighbor;
import io.rdmawatch.model.host.PortNetwork;
import io.rdmawatch.platform.log.ProblemLog;
import io.rdmawatch.source.host.PortInterfaces.Read;
import io.rdmawatch.source.netdev.Neighbors;
import io.rdmawatch.source.netdev.NetdevPoll;
import io.rdmawatch.source.netdev.NetdevQueries;
import io.rdmawatch.source.netdev.NetdevQueries.Netdev;
import io.rdmawatch.source.netdev.NetdevReading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * This host's adapters, with what their network interfaces give. Asking those takes a lock of the whole kernel, so an agent does
 * it only in its polls, and its other readings carry the latest poll's values.
 */
public final class InterfaceSource implements Source<HostSnapshot> {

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
        latest = settings.netdevs() || neighbors.isPresent() ? ask(host) : Map.of();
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

    private Map<String, Read> ask(HostSnapshot host) {
        List<PortInterfaces> ports = PortInterfaces.of(host, settings.sysfs().toString());
        Set<String> ethernet = ports.stream()
                .filter(PortInterfaces::isRoce)
                .flatMap(port -> port.found().stream())
                .map(InterfaceFinder.Found::name)
                .collect(Collectors.toSet());
        Map<Netdev, NetdevReading> readings = settings.netdevs()
                ? kernel.read(
                        ports.stream()
                                .flatMap(PortInterfaces::netdevs)
                                .distinct()
                                .toList(),
                        ports.stream()
                                .filter(port -> !port.isRoce())
                                .flatMap(PortInterfaces::netdevs)
                                .collect(Collectors.toSet()),
                        host.takenAt())
                : Map.of();
        Map<String, Neighbor> far =
                neighbors.map(lldp -> lldp.of(ethernet, host.takenAt())).orElse(Map.of());
        var read = new HashMap<String, Read>();
        ports.forEach(port -> read.put(port.id(), settings.netdevs() ? port.with(readings, far) : port.withOnly(far)));
        return read;
    }

    /** A short command does not repeat at every run that it is in a container: {@code status} and {@code doctor} say so. */
    private List<String> problemsIn(HostSnapshot host) {
        var problems = new ArrayList<String>();
        host.interfaces()
                .forEach(each -> each.problem().ifPresent(problem -> problems.add(each.name() + ": " + problem)));
        lldpFailure().ifPresent(failure -> problems.add("no switch ports are known: " + failure.getMessage()));
        if (onlyInPolls && toldOfHidden.isEmpty()) {
            toldOfHidden = PortNetwork.hiddenIn(host);
        }
        toldOfHidden.ifPresent(hidden -> problems.add(hidden + "; " + PortNetwork.HIDDEN_FIX));
        return problems;
    }
}
