package io.rdmawatch.output.prometheus;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.host.DeviceIdentity;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.PcieLink;
import io.rdmawatch.model.host.PortAddress;
import io.rdmawatch.model.owner.Ec2Instance;
import io.rdmawatch.model.owner.Owners;
import io.rdmawatch.output.prometheus.HostCounterMetrics.Owner;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** This host's adapters as metrics. {@code node_infiniband_*} keeps node_exporter's names, labels and values. */
public final class HostMetrics {
    private static final Family INFO =
            Family.gauge("node_infiniband_info", "An adapter's model and firmware; always 1.");
    private static final Family STATE = Family.gauge(
            "node_infiniband_state_id", "The port's state: 1 down, 2 initialize, 3 armed, 4 active, 5 active defer.");
    private static final Family PHYSICAL_STATE = Family.gauge(
            "node_infiniband_physical_state_id",
            "The link's state: 1 sleep, 2 polling, 3 disabled, 4 training, 5 up, 6 error recovery, 7 test.");
    private static final Family RATE = Family.gauge(
            "node_infiniband_rate_bytes_per_second", "The port's line rate; a placeholder while the link is down.");
    private static final Family PORT_INFO =
            Family.gauge("rdmawatch_port_info", "What a port is and how it is known, to join on; always 1.");
    private static final Family PCIE_WIDTH = Family.gauge("rdmawatch_device_pcie_lanes", "PCIe lanes in use.");
    private static final Family PCIE_MAX_WIDTH =
            Family.gauge("rdmawatch_device_pcie_max_lanes", "PCIe lanes that the adapter has.");
    private static final Family PCIE_SPEED =
            Family.gauge("rdmawatch_device_pcie_transfers_per_second", "The speed of each PCIe lane.");
    private static final Family PCIE_MAX_SPEED = Family.gauge(
            "rdmawatch_device_pcie_max_transfers_per_second", "The highest PCIe speed that the adapter supports.");
    private static final Family DEVICES = Family.gauge("rdmawatch_devices", "RDMA devices watched on this host.");
    private static final Family SUCCESS = Family.gauge("rdmawatch_device_read_success", "1 if the device was read.");
    private static final Family TIMED_OUT =
            Family.gauge("rdmawatch_device_read_timeout", "1 if the device gave no response in time.");
    private static final Family DURATION =
            Family.gauge("rdmawatch_device_read_duration_seconds", "How long the device took to be read.");
    private static final Family ERRORS =
            Family.counter("rdmawatch_device_read_errors_total", "Reads of the device or of its files that failed.");
    private static final Family UNREADABLE =
            Family.gauge("rdmawatch_device_unreadable_files", "Files of the device that give no value.");
    private static final Family RESTRICTED =
            Family.gauge("rdmawatch_device_restricted", "1 if firmware bars this function from reading counters.");

    private record Device(Labels labels, HostDevice device) {}

    private record Port(Labels labels, HostDevice device, HostPort port) {}

    private final MetricWriter out;
    private final List<Device> devices = new ArrayList<>();
    private final List<Port> ports = new ArrayList<>();

    private HostMetrics(HostSnapshot host, MetricWriter out) {
        this.out = out;
        for (HostDevice device : host.devices()) {
            devices.add(new Device(Labels.of("device", device.name()), device));
            for (HostPort port : device.ports()) {
                Labels labels = Labels.of("device", device.name(), "port", Integer.toString(port.number()));
                ports.add(new Port(labels, device, port));
            }
        }
    }

    public static void write(HostSnapshot host, MetricWriter out) {
        write(host, Ec2Instance.UNKNOWN, out);
    }

    /** With the id of each EFA device's network interface, where the observation has it. */
    public static void write(Observation observation, MetricWriter out) {
        observation
                .part(HostSnapshot.class)
                .ifPresent(host -> write(host, Owners.in(observation).instance(), out));
    }

    static void write(HostSnapshot host, Ec2Instance instance, MetricWriter out) {
        if (!host.attempt().isOk()) {
            return;
        }
        var metrics = new HostMetrics(host, out);
        metrics.writeIdentities(instance);
        metrics.writeStates();
        HostCounterMetrics.write(
                metrics.ports.stream()
                        .map(each -> new Owner(each.labels(), each.port().counters()))
                        .toList(),
                metrics.devices.stream()
                        .map(each -> new Owner(each.labels(), each.device().counters()))
                        .toList(),
                out);
        InterfaceMetrics.write(host, out);
        ModuleMetrics.write(host, out);
        metrics.writePcie();
        metrics.writeAttempts();
    }

    private void writeIdentities(Ec2Instance instance) {
        out.begin(INFO);
        for (Device each : devices) {
            DeviceIdentity identity = each.device().identity();
            if (each.device().attempt().isOk()) {
                out.count(
                        Labels.of(
                                "device", each.device().name(),
                                "board_id", identity.boardId(),
                                "firmware_version", identity.firmware(),
                                "hca_type", identity.hcaType()),
                        1);
            }
        }
        out.begin(PORT_INFO);
        for (Port each : ports) {
            PortAddress address = each.port().address();
            out.count(
                    Labels.of(
                            "device", each.device().name(),
                            "port", Integer.toString(each.port().number()),
                            "link_layer", address.linkLayer(),
                            "driver", each.device().identity().driver(),
                            "pci_address", each.device().identity().pciAddress(),
                            "netdev", address.netdev(),
                            "guid", address.guid(),
                            "eni_id", instance.eniOf(each.device())),
                    1);
        }
    }

    private void writeStates() {
        out.begin(STATE);
        ports.forEach(each -> each.port().stateId().ifPresent(id -> out.count(each.labels(), id)));
        out.begin(PHYSICAL_STATE);
        ports.forEach(each -> each.port().physicalStateId().ifPresent(id -> out.count(each.labels(), id)));
        out.begin(RATE);
        ports.forEach(each -> each.port().rate().ifPresent(rate -> out.value(each.labels(), rate.bytesPerSecond())));
    }

    private void writePcie() {
        writePcie(PCIE_WIDTH, PcieLink::width);
        writePcie(PCIE_MAX_WIDTH, PcieLink::maxWidth);
        writePcie(PCIE_SPEED, link -> link.speed() * 1e9);
        writePcie(PCIE_MAX_SPEED, link -> link.maxSpeed() * 1e9);
    }

    private void writePcie(Family family, ToDoubleFunction<PcieLink> measure) {
        out.begin(family);
        for (Device each : devices) {
            double value = measure.applyAsDouble(each.device().pcie());
            if (value > 0) {
                out.value(each.labels(), value);
            }
        }
    }

    private void writeAttempts() {
        out.begin(DEVICES);
        out.count(Labels.NONE, devices.size());
        writeEach(SUCCESS, device -> device.attempt().isOk() ? 1 : 0);
        writeEach(TIMED_OUT, device -> device.attempt().isTimedOut() ? 1 : 0);
        writeEach(DURATION, device -> device.attempt().took().toNanos() / 1e9);
        writeEach(ERRORS, device -> (double) device.failedReads());
        writeEach(UNREADABLE, device -> device.problems().size());
        writeEach(RESTRICTED, device -> device.restricted() ? 1 : 0);
    }

    private void writeEach(Family family, ToDoubleFunction<HostDevice> measure) {
        out.begin(family);
        devices.forEach(each -> out.value(each.labels(), measure.applyAsDouble(each.device())));
    }
}
