package io.rdmawatch.model.host;

import io.rdmawatch.model.Attempt;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * This host's adapters at one moment, in the order of their names.
 *
 * @param attempt fails only if the devices could not be listed; a host without RDMA hardware has none, and succeeds
 * @param excluded the names of devices that were not read: those that a filter left out, and sub-devices
 */
public record HostSnapshot(
        Instant takenAt,
        Machine machine,
        List<HostDevice> devices,
        List<String> excluded,
        Attempt attempt,
        HostInventory inventory) {

    public HostSnapshot {
        devices = List.copyOf(devices);
        excluded = List.copyOf(excluded);
    }

    /** A reading of the devices alone. */
    public HostSnapshot(
            Instant takenAt, Machine machine, List<HostDevice> devices, List<String> excluded, Attempt attempt) {
        this(takenAt, machine, devices, excluded, attempt, HostInventory.NONE);
    }

    public Optional<HostDevice> device(String name) {
        return devices.stream().filter(device -> device.name().equals(name)).findFirst();
    }

    /** Those of all devices. */
    public Stream<HostPort> ports() {
        return devices.stream().flatMap(device -> device.ports().stream());
    }

    /** Those of all ports. */
    public Stream<NetInterface> interfaces() {
        return ports().flatMap(port -> port.network().interfaces().stream());
    }

    public HostSnapshot withDevices(List<HostDevice> others) {
        return new HostSnapshot(takenAt, machine, others, excluded, attempt, inventory);
    }
}
