package io.rdmawatch.output.prometheus;

import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.fabric.Topology;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The labels of one kind's exported devices and ports. They are encoded once for each topology, not at each scrape. */
final class FabricLabels {
    /** The rows of the exported ports, and for each its {@code guid} and {@code port}. */
    final int[] rows;

    final Labels[] ports;
    final List<Labels> devices = new ArrayList<>();
    final List<Uplink> uplinks = new ArrayList<>();
    final List<RatedLink> rates = new ArrayList<>();
    final List<PortLinkage> states = new ArrayList<>();

    private final DeviceFamilies families;

    /** Joined at each scrape: kept whole, these would be a sixth of what a large fabric's agent holds. */
    record Uplink(Labels near, Labels farDevice, Labels farPort, boolean toHost) {
        Labels joined() {
            return near.and(farDevice).and(farPort);
        }
    }

    record RatedLink(Labels labels, LinkRate rate) {}

    record PortLinkage(Labels labels, boolean linked) {}

    FabricLabels(DeviceFamilies families, Topology topology, SweepScope scope) {
        this.families = families;
        rows = IntStream.range(0, topology.rows())
                .filter(row -> topology.deviceAt(row).kind() == families.kind && scope.exports(topology.deviceAt(row)))
                .toArray();
        ports = new Labels[rows.length];
        var pieces = new Pieces(topology);
        for (int first = 0; first < rows.length; ) {
            FabricDevice device = topology.deviceAt(rows[first]);
            add(device, first, pieces);
            first += device.ports().size();
        }
    }

    private void add(FabricDevice device, int first, Pieces pieces) {
        boolean isSwitch = families == DeviceFamilies.SWITCH;
        Labels guid = Labels.of("guid", Guid.text(device.guid()));
        Labels name = Labels.of(families.word, device.name());
        devices.add(named(guid, name, Labels.of("lid", Integer.toString(device.lid()))));
        for (int i = 0; i < device.ports().size(); i++) {
            FabricPort port = device.ports().get(i);
            Labels number = pieces.number(port.number());
            Labels near = named(guid, name, number);
            ports[first + i] = guid.and(number);
            if (port.rate() != null && port.isLinked()) {
                rates.add(new RatedLink(isSwitch ? ports[first + i] : guid, port.rate()));
            }
            if (isSwitch && (port.isLinked() || port.physical() != PhysicalState.UNKNOWN)) {
                states.add(new PortLinkage(near, port.isLinked()));
            }
            if (port.peer() != null) {
                pieces.uplink(near, port.peer()).ifPresent(uplinks::add);
            }
        }
    }

    /** In the order of the alphabet: {@code hca} comes before {@code lid} and {@code port}, and {@code switch} after. */
    private Labels named(Labels guid, Labels name, Labels lidOrPort) {
        return families == DeviceFamilies.SWITCH
                ? guid.and(lidOrPort).and(name)
                : guid.and(name).and(lidOrPort);
    }

    /** What many ports share. Joining labels is much quicker than encoding them. */
    private static final class Pieces {
        private final Topology topology;
        private final Map<Integer, Labels> numbers = new HashMap<>();
        private final Map<Long, Labels> farDevices = new HashMap<>();
        private final Map<NodeKind, Map<Integer, Labels>> farPorts = new EnumMap<>(NodeKind.class);

        Pieces(Topology topology) {
            this.topology = topology;
        }

        Labels number(int port) {
            return numbers.computeIfAbsent(port, number -> Labels.of("port", number.toString()));
        }

        Optional<Uplink> uplink(Labels near, PortId peer) {
            return topology.device(peer.guid())
                    .map(far -> new Uplink(
                            near, farDevice(far), farPort(far.kind(), peer.port()), far.kind() == NodeKind.ADAPTER));
        }

        private Labels farDevice(FabricDevice far) {
            return farDevices.computeIfAbsent(
                    far.guid(),
                    guid -> Labels.of(
                            "uplink",
                            far.name(),
                            "uplink_guid",
                            Guid.text(guid),
                            "uplink_lid",
                            Integer.toString(far.lid())));
        }

        private Labels farPort(NodeKind kind, int port) {
            return farPorts.computeIfAbsent(kind, _ -> new HashMap<>())
                    .computeIfAbsent(
                            port, number -> Labels.of("uplink_port", number.toString(), "uplink_type", kind.code));
        }
    }
}
