package io.rdmawatch.output.prometheus;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortCounters;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.SubnetManager;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.fabric.Topology;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A sweep's counters and topology, under infiniband_exporter's names. {@link CollectorMetrics} has how the sweep went. */
public final class FabricMetrics {
    private static final Family SATURATED = Family.gauge(
            "rdmawatch_fabric_port_saturated", "1 for a counter that is saturated, and cannot count new errors.");
    private static final Family MADS =
            Family.gauge("rdmawatch_fabric_sweep_datagrams", "MADs that the last sweep sent, with retries.");
    private static final Family DISCOVERED_AT =
            Family.gauge("rdmawatch_fabric_discovery_timestamp_seconds", "When the topology in use was discovered.");
    private static final Family MANAGER_UP = Family.gauge(
            "rdmawatch_fabric_subnet_manager_up", "1 if a master subnet manager responds, 0 if none does.");

    private static final Family LINK_ERRORS = Family.counter(
            "rdmawatch_fabric_port_link_errors_total",
            "The sum of the port's link errors and link downs. Only with --metrics.profile compact.");
    private static final List<Counter> SUMMED = CounterCatalogue.onFabric().stream()
            .filter(counter -> counter.isLinkError() && counter.onFabric().group() == CounterGroup.BASE)
            .toList();
    private static final List<Counter> COMPACT =
            List.of(Counters.TRANSMIT_DATA, Counters.RECEIVE_DATA, Counters.TRANSMIT_WAIT);

    private @Nullable Cached cached;

    private record Cached(Topology topology, SweepScope scope, Map<DeviceFamilies, FabricLabels> labels) {}

    public void write(FabricSnapshot snapshot, MetricWriter out) {
        if (snapshot.discovery().isFailure()) {
            return;
        }
        Map<DeviceFamilies, FabricLabels> labelsByKind = labelsFor(snapshot);
        labelsByKind.forEach((families, labels) -> {
            if (snapshot.scope().wants(families.kind, CounterGroup.BASE)) {
                writeTopology(families, labels, out);
            }
        });
        for (Counter counter : CounterCatalogue.onFabric()) {
            boolean sharedName = !counter.onFabric().isInfinibandExporters();
            if (sharedName) {
                out.begin(Family.counter(counter.onFabric().metric(), counter.meaning()));
            }
            labelsByKind.forEach((families, labels) -> {
                if (!sharedName) {
                    out.begin(families.counter(counter));
                }
                writeColumn(snapshot.counters(), counter, labels, out);
            });
        }
        out.begin(SATURATED);
        labelsByKind.values().forEach(labels -> writeSaturation(snapshot, labels, out));
    }

    /** Of the cabling it has only which host is on which switch port, which also names the adapters. */
    public void writeCompact(FabricSnapshot snapshot, MetricWriter out) {
        if (snapshot.discovery().isFailure()) {
            return;
        }
        Map<DeviceFamilies, FabricLabels> labelsByKind = labelsFor(snapshot);
        if (snapshot.scope().wants(NodeKind.SWITCH, CounterGroup.BASE)) {
            FabricLabels switches = requireNonNull(labelsByKind.get(DeviceFamilies.SWITCH));
            writeDevices(DeviceFamilies.SWITCH, switches, FabricLabels.Uplink::toHost, out);
            writeStates(DeviceFamilies.SWITCH, switches, out);
        }
        for (Counter counter : COMPACT) {
            labelsByKind.forEach((families, labels) -> {
                out.begin(families.counter(counter));
                writeColumn(snapshot.counters(), counter, labels, out);
            });
        }
        out.begin(LINK_ERRORS);
        labelsByKind.values().forEach(labels -> writeSums(snapshot.counters(), labels, out));
        out.begin(SATURATED);
        labelsByKind.values().forEach(labels -> writeSaturation(snapshot, labels, out));
    }

    /** A sum that lacked a counter for one sweep would look like a reset, so such a port has none. */
    private static void writeSums(PortCounters counters, FabricLabels labels, MetricWriter out) {
        for (int i = 0; i < labels.rows.length; i++) {
            long sum = 0;
            boolean whole = true;
            for (Counter counter : SUMMED) {
                whole &= counters.has(labels.rows[i], counter);
                sum += whole ? counters.get(labels.rows[i], counter) : 0;
            }
            if (whole) {
                out.count(labels.ports[i], sum);
            }
        }
    }

    private static void writeDevices(
            DeviceFamilies families, FabricLabels labels, Predicate<FabricLabels.Uplink> wanted, MetricWriter out) {
        out.begin(families.gauge("info", "The device's name and LID."));
        labels.devices.forEach(device -> out.count(device, 1));
        out.begin(families.gauge("uplink_info", "What is at the far end of the port's cable."));
        labels.uplinks.stream().filter(wanted).forEach(uplink -> out.count(uplink.joined(), 1));
    }

    private static void writeTopology(DeviceFamilies families, FabricLabels labels, MetricWriter out) {
        writeDevices(families, labels, _ -> true, out);
        out.begin(families.rate("rate_bytes_per_second", "The link's capacity for data."));
        labels.rates.forEach(link -> out.value(link.labels(), link.rate().dataBytesPerSecond()));
        out.begin(families.rate("raw_rate_bytes_per_second", "The link's signalling rate."));
        labels.rates.forEach(link -> out.value(link.labels(), link.rate().signalBytesPerSecond()));
        writeStates(families, labels, out);
    }

    private static void writeStates(DeviceFamilies families, FabricLabels labels, MetricWriter out) {
        out.begin(families.gauge("port_state", "1 if the port has a link, 0 if not."));
        labels.states.forEach(port -> out.flag(port.labels(), port.linked()));
    }

    private static void writeColumn(PortCounters counters, Counter counter, FabricLabels labels, MetricWriter out) {
        for (int i = 0; i < labels.rows.length; i++) {
            if (counters.has(labels.rows[i], counter)) {
                out.count(labels.ports[i], counters.get(labels.rows[i], counter), counter.scale());
            }
        }
    }

    private static void writeSaturation(FabricSnapshot snapshot, FabricLabels labels, MetricWriter out) {
        for (int row : labels.rows) {
            if (!snapshot.counters().hasSaturated(row)) {
                continue;
            }
            PortId port = snapshot.topology().idAt(row);
            for (Counter counter : CounterCatalogue.onFabric()) {
                if (snapshot.counters().isSaturated(row, counter)) {
                    out.count(
                            Labels.of(
                                    "guid",
                                    Guid.text(port.guid()),
                                    "port",
                                    Integer.toString(port.port()),
                                    "counter",
                                    counter.specName()),
                            1);
                }
            }
        }
    }

    /** The series about the sweep as a whole. */
    public static void writeSweep(FabricSnapshot snapshot, MetricWriter out) {
        if (snapshot.discovery().isFailure()) {
            return;
        }
        out.begin(MADS);
        snapshot.madsSent().ifPresent(sent -> out.count(Labels.NONE, sent));
        out.begin(DISCOVERED_AT);
        out.count(Labels.NONE, snapshot.discovery().at().getEpochSecond());
        out.begin(MANAGER_UP);
        if (!(snapshot.subnetManager() instanceof SubnetManager.Unknown)) {
            out.flag(Labels.NONE, snapshot.subnetManager() instanceof SubnetManager.Master);
        }
    }

    private synchronized Map<DeviceFamilies, FabricLabels> labelsFor(FabricSnapshot snapshot) {
        if (cached == null
                || !cached.topology().equals(snapshot.topology())
                || !cached.scope().equals(snapshot.scope())) {
            // Let go of the old labels first: at 60,000 ports they are tens of megabytes.
            cached = null;
            var labels = new EnumMap<DeviceFamilies, FabricLabels>(DeviceFamilies.class);
            for (DeviceFamilies families : DeviceFamilies.values()) {
                labels.put(families, new FabricLabels(families, snapshot.topology(), snapshot.scope()));
            }
            cached = new Cached(snapshot.topology(), snapshot.scope(), labels);
        }
        return cached.labels();
    }
}
