package io.rdmawatch.output.prometheus;

import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.fabric.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The labels of one kind's exported devices and ports. They are encoded once for each topology, not at each scrape. */
final class FabricLabels {
    /** The rows of the exported ports, and for each its {@code guid} and {@code port}. */
    final int[] rows;

    final Labels[] ports;
    final List<Labels> devices = new ArrayList<>();
    final List<Labels> uplinks = new ArrayList<>();
    final List<RatedLink> rates = new ArrayList<>();
    final List<PortLinkage> states = new ArrayList<>();

    record RatedLink(Labels labels, LinkRate rate) {}

    record PortLinkage(Labels labels, boolean linked) {}

    FabricLabels(DeviceFamilies families, Topology topology, SweepScope scope) {
        rows = IntStream.range(0, topology.rows())
                .filter(row -> topology.deviceAt(row).kind() == families.kind && scope.exports(topology.deviceAt(row)))
                .toArray();
        ports = new Labels[rows.length];
        String guid = "";
        for (int i = 0; i < rows.length; i++) {
            FabricDevice device = topology.deviceAt(rows[i]);
            FabricPort port = topology.portAt(rows[i]);
            if (rows[i] == topology.firstRow(topology.deviceIndexAt(rows[i]))) {
                guid = Guid.text(device.guid());
                devices.add(
                        Labels.of("guid", guid, families.word, device.name(), "lid", Integer.toString(device.lid())));
            }
            String number = Integer.toString(port.number());
            ports[i] = Labels.of("guid", guid, "port", number);
            if (port.rate() != null && port.isLinked()) {
                rates.add(new RatedLink(
                        families == DeviceFamilies.SWITCH ? ports[i] : Labels.of("guid", guid), port.rate()));
            }
            if (families == DeviceFamilies.SWITCH && (port.isLinked() || port.physical() != PhysicalState.UNKNOWN)) {
                states.add(new PortLinkage(
                        Labels.of("guid", guid, "port", number, "switch", device.name()), port.isLinked()));
            }
            PortId peer = port.peer();
            FabricDevice far =
                    peer == null ? null : topology.device(peer.guid()).orElse(null);
            if (peer != null && far != null) {
                uplinks.add(Labels.of(
                        "guid",
                        guid,
                        "port",
                        number,
                        families.word,
                        device.name(),
                        "uplink",
                        far.name(),
                        "uplink_guid",
                        Guid.text(far.guid()),
                        "uplink_lid",
                        Integer.toString(far.lid()),
                        "uplink_port",
                        Integer.toString(peer.port()),
                        "uplink_type",
                        far.kind().code));
            }
        }
    }
}
