package io.rdmawatch.model.host;

import io.rdmawatch.model.Attempt;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/**
 * One adapter. If its attempt failed it has no ports, and its identity is the last one known.
 *
 * @param restricted whether firmware bars this function from reading counters, as on those that manage NVSwitches
 * @param counters those of the whole device, not of a port
 * @param problems each file that gave no value, as {@code path: cause}
 * @param failedReads reads that failed since the device appeared
 */
public record HostDevice(
        String name,
        DeviceIdentity identity,
        boolean restricted,
        PcieLink pcie,
        PciFunction function,
        List<HostPort> ports,
        HostCounters counters,
        Attempt attempt,
        List<String> problems,
        long failedReads) {

    public HostDevice {
        ports = List.copyOf(ports);
        problems = List.copyOf(problems);
    }

    public static HostDevice unread(String name, DeviceIdentity identity, Attempt attempt, long failedReads) {
        return new HostDevice(
                name,
                identity,
                false,
                PcieLink.UNKNOWN,
                PciFunction.UNKNOWN,
                List.of(),
                HostCounters.NONE,
                attempt,
                List.of(),
                failedReads);
    }

    public Optional<HostPort> port(int number) {
        return ports.stream().filter(port -> port.number() == number).findFirst();
    }

    /** What people call a port: {@code mlx5_0}, or {@code mlx4_0/2} on a device with several. */
    public String label(HostPort port) {
        return ports.size() > 1 ? name + "/" + port.number() : name;
    }

    /** As the API and events name a port: {@code mlx5_0/1}. */
    public String idOf(HostPort port) {
        return name + "/" + port.number();
    }

    /** The port's counters. Those of the whole device go with its first port. */
    public HostCounters countersOf(HostPort port) {
        if (counters.values().isEmpty() || port.number() != ports.getFirst().number()) {
            return port.counters();
        }
        var all = new LinkedHashMap<>(port.counters().values());
        all.putAll(counters.values());
        return new HostCounters(all, port.counters().unreadable());
    }

    public HostDevice withPorts(List<HostPort> others) {
        return new HostDevice(
                name, identity, restricted, pcie, function, others, counters, attempt, problems, failedReads);
    }
}
