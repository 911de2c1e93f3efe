package io.rdmawatch.source.fabric.sweep;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.source.mad.Attribute;
import io.rdmawatch.source.mad.Batch;
import io.rdmawatch.source.mad.Destination;
import io.rdmawatch.source.mad.Field;
import io.rdmawatch.source.mad.NodeInfo;
import io.rdmawatch.source.mad.PortCapabilities;
import io.rdmawatch.source.mad.PortInfoDecoder;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Reply;
import io.rdmawatch.source.mad.Route;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One discovery: outwards from the local port by directed routes, which need no subnet manager. A link is probed from
 * one end only. Loops end at a known GUID, and a fabric without end at the limits.
 */
final class DiscoveryWalk {
    static final int MAX_DEVICES = 65_536;
    static final int MAX_PORTS = 1_000_000;

    /** Enough to keep the window full. */
    private static final int MAX_PROBING = 32;

    private static final int FDR10 = 0x01;
    private static final int FEC_MODE_IS_VALID = 0x01;
    private static final Set<Integer> REED_SOLOMON_MODES = Set.of(2, 4);

    private record Exit(FoundDevice from, Route.Directed route, int port) {}

    private final Batch batch;
    private final NativeSettings settings;
    private final List<Integer> planes;
    private final boolean wantsFec;
    private final PortInfoDecoder decoder = new PortInfoDecoder();
    private final Map<Long, FoundDevice> found = new LinkedHashMap<>();
    private final List<Topology.DuplicateGuid> duplicates = new ArrayList<>();
    private final Set<PortId> reedSolomonPorts = new HashSet<>();
    private final Queue<Exit> unprobed = new ArrayDeque<>();
    private int probing;
    private int portCount;
    private boolean tooLarge;

    /** Queues the first query; the walk is over when the batch is finished. */
    DiscoveryWalk(Batch batch, NativeSettings settings, List<Integer> planes) {
        this.planes = planes;
        this.batch = batch;
        this.settings = settings;
        this.wantsFec = settings.wantsFec();
        ask(
                batch.newDestination(),
                new Query(Route.Directed.LOCAL, Attribute.NODE_INFO, 0),
                mad -> NodeInfo.decode(mad).ifPresent(this::start));
    }

    /** The local port's device comes first. */
    Collection<FoundDevice> found() {
        return found.values();
    }

    List<Topology.DuplicateGuid> duplicates() {
        return duplicates;
    }

    Set<PortId> reedSolomonPorts() {
        return reedSolomonPorts;
    }

    boolean isTooLarge() {
        return tooLarge;
    }

    private void start(NodeInfo info) {
        FoundDevice local = add(info, Route.Directed.LOCAL);
        examine(local, Route.Directed.LOCAL);
        planes.stream()
                .filter(plane -> plane != info.localPort())
                .forEach(plane -> examinePlane(local, Route.Directed.LOCAL, plane));
    }

    private FoundDevice add(NodeInfo info, Route.Directed route) {
        var device = new FoundDevice(
                info,
                planes.isEmpty() || route.exits().isEmpty() ? 0 : route.exits().getFirst());
        found.put(info.portGuid(), device);
        portCount += device.isSwitch() ? info.portCount() : 1;
        tooLarge = found.size() > MAX_DEVICES || portCount > MAX_PORTS;
        return device;
    }

    /** A port is probed only when its turn is near, since its link may be found from the other end meanwhile. */
    private void probeNext() {
        while (probing < MAX_PROBING && !unprobed.isEmpty() && !tooLarge) {
            Exit exit = unprobed.remove();
            if (!exit.from().peers.containsKey(exit.port())
                    && exit.route().exits().size() < Route.Directed.MAX_HOPS) {
                probe(exit.from(), exit.port(), exit.route().through(exit.port()));
            }
        }
    }

    private void probe(FoundDevice from, int port, Route.Directed onward) {
        probing++;
        batch.newDestination().ask(new Query(onward, Attribute.NODE_INFO, 0), reply -> {
            probing--;
            if (reply instanceof Reply.Responded response && !tooLarge) {
                NodeInfo.decode(response.mad).ifPresent(info -> arrive(from, port, onward, info));
            }
            probeNext();
        });
    }

    private void arrive(FoundDevice from, int port, Route.Directed route, NodeInfo info) {
        FoundDevice device = found.get(info.portGuid());
        PortId claimed = from.peers.get(port);
        if (claimed != null && !claimed.equals(new PortId(info.portGuid(), info.localPort()))) {
            // A twin of the device that we are asking through was linked here while this query was out.
            duplicates.add(new Topology.DuplicateGuid(from.info.portGuid(), claimed));
            requireNonNull(found.get(claimed.guid())).peers.remove(claimed.port());
            from.peers.remove(port);
        }
        if (device == null) {
            device = add(info, route);
        } else if (!device.canBe(info, from.idOf(port))) {
            duplicates.add(new Topology.DuplicateGuid(info.portGuid(), from.idOf(port)));
            return;
        }
        from.peers.put(port, device.idOf(info.localPort()));
        device.peers.put(info.localPort(), from.idOf(port));
        if (!device.isSwitch() && info.localPort() != device.info.localPort()) {
            examinePlane(device, route, info.localPort());
        } else if (device.beingExamined) {
            device.spareRoute = route;
        } else if (device.capabilities == null) {
            examine(device, route);
        }
    }

    private void examine(FoundDevice device, Route.Directed route) {
        Destination destination = batch.newDestination();
        int firstPort = device.isSwitch() ? 0 : device.info.localPort();
        device.beingExamined = true;
        destination.ask(new Query(route, Attribute.PORT_INFO, firstPort), reply -> {
            device.beingExamined = false;
            Route.Directed spare = device.spareRoute;
            device.spareRoute = null;
            if (reply instanceof Reply.Responded response) {
                expand(device, route, destination, response.mad);
            } else if (spare != null) {
                examine(device, spare);
            }
        });
    }

    /** A further port under one port GUID. */
    private void examinePlane(FoundDevice adapter, Route.Directed route, int number) {
        Destination destination = batch.newDestination();
        ask(
                destination,
                new Query(route, Attribute.PORT_INFO, number),
                mad -> learnPort(adapter, route, destination, number, mad));
    }

    private void expand(FoundDevice device, Route.Directed route, Destination destination, byte[] firstPortInfo) {
        device.lid = Field.PORT_LID.getInt(firstPortInfo);
        device.capabilities = PortCapabilities.decode(firstPortInfo);
        ask(
                destination,
                new Query(route, Attribute.NODE_DESCRIPTION, 0),
                mad -> device.description = NodeInfo.description(mad));
        if (!device.isSwitch()) {
            learnPort(device, route, destination, device.info.localPort(), firstPortInfo);
            return;
        }
        for (int port = 1; port <= device.info.portCount(); port++) {
            int number = port;
            ask(
                    destination,
                    new Query(route, Attribute.PORT_INFO, number),
                    mad -> learnPort(device, route, destination, number, mad));
        }
    }

    private void learnPort(
            FoundDevice device, Route.Directed route, Destination destination, int number, byte[] portInfo) {
        PortCapabilities capabilities =
                device.isSwitch() ? requireNonNull(device.capabilities) : PortCapabilities.decode(portInfo);
        FabricPort port = decoder.decode(portInfo, number, capabilities);
        device.ports.put(number, port);
        // Only switches forward, but the walk has to leave its own adapter.
        if (port.physical() == PhysicalState.LINK_UP
                && (device.isSwitch() || route.exits().isEmpty())) {
            unprobed.add(new Exit(device, route, number));
            probeNext();
        }
        LinkRate rate = port.rate();
        if (rate == null) {
            return;
        }
        if (rate.speed() == LinkSpeed.QDR && settings.mellanoxPortInfo() && device.info.mayRunFdr10()) {
            ask(destination, new Query(route, Attribute.MELLANOX_PORT_INFO, number), mad -> {
                if ((Field.VENDOR_SPEED_ACTIVE.get(mad) & FDR10) != 0) {
                    var faster = new LinkRate(rate.lanes(), LinkSpeed.FDR10);
                    device.ports.put(
                            number,
                            new FabricPort(number, port.state(), port.physical(), faster, port.abilities(), null));
                }
            });
        } else if (wantsFec
                && capabilities.hasPortInfoExtended()
                && settings.scope().wants(device.info.kind(), CounterGroup.FEC)) {
            ask(destination, new Query(route, Attribute.PORT_INFO_EXTENDED, number), mad -> {
                if ((Field.FEC_CAPABILITIES.get(mad) & FEC_MODE_IS_VALID) != 0
                        && REED_SOLOMON_MODES.contains(Field.FEC_MODE.getInt(mad))) {
                    reedSolomonPorts.add(device.idOf(number));
                }
            });
        }
    }

    /** A query that fails leaves a gap, which {@link DiscoveryResult} counts. */
    private void ask(Destination destination, Query query, Consumer<byte[]> then) {
        destination.ask(query, reply -> {
            if (reply instanceof Reply.Responded response && !tooLarge) {
                then.accept(response.mad);
            }
        });
    }
}
