package io.rdmawatch.store;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.Unsigned;
import io.rdmawatch.model.host.DeviceIdentity;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.Machine;
import io.rdmawatch.model.host.NetdevState;
import io.rdmawatch.model.host.PciFunction;
import io.rdmawatch.model.host.PcieLink;
import io.rdmawatch.model.host.PortAddress;
import io.rdmawatch.model.host.PortNetwork;
import io.rdmawatch.model.host.PortRate;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The host's part of a snapshot file. Counters stand under their sysfs paths, with the files' own numbers. */
record SavedHost(
        Instant takenAt,
        String hostname,
        String hardwareId,
        String bootId,
        Optional<BigDecimal> uptimeSeconds,
        SavedAttempt attempt,
        List<String> excluded,
        List<Device> devices) {
    static SavedHost of(HostSnapshot host) {
        Machine machine = host.machine();
        return new SavedHost(
                host.takenAt(),
                machine.hostname(),
                machine.hardwareId(),
                machine.bootId(),
                machine.uptime().map(SavedAttempt::secondsOf),
                SavedAttempt.of(host.attempt()),
                host.excluded(),
                host.devices().stream().map(Device::of).toList());
    }

    HostSnapshot toSnapshot() {
        var machine = new Machine(hostname, hardwareId, bootId, uptimeSeconds.map(SavedAttempt::durationOf));
        return new HostSnapshot(
                takenAt, machine, devices.stream().map(Device::toDevice).toList(), excluded, attempt.toAttempt());
    }

    record Device(
            String name,
            @JsonUnwrapped DeviceIdentity identity,
            boolean restricted,
            PcieLink pcie,
            Optional<PciFunction> function,
            long failedReads,
            SavedAttempt attempt,
            List<String> problems,
            @JsonUnwrapped Values values,
            List<Port> ports) {
        static Device of(HostDevice device) {
            return new Device(
                    device.name(),
                    device.identity(),
                    device.restricted(),
                    device.pcie(),
                    Optional.of(device.function()).filter(known -> !known.equals(PciFunction.UNKNOWN)),
                    device.failedReads(),
                    SavedAttempt.of(device.attempt()),
                    device.problems(),
                    Values.of(device.counters()),
                    device.ports().stream().map(Port::of).toList());
        }

        HostDevice toDevice() {
            List<HostPort> all =
                    ports.stream().map(port -> port.toPort(identity.efa())).toList();
            HostCounters own = values.toCounters(true, identity.efa());
            return new HostDevice(
                    name,
                    identity,
                    restricted,
                    pcie,
                    function.orElse(PciFunction.UNKNOWN),
                    all,
                    own,
                    attempt.toAttempt(),
                    problems,
                    failedReads);
        }
    }

    record Port(
            int port,
            @JsonUnwrapped PortAddress address,
            OptionalInt stateId,
            OptionalInt physicalStateId,
            Optional<PortRate> rate,
            Optional<NetdevState> netdevState,
            Optional<PortNetwork> network,
            @JsonUnwrapped Values values) {
        static Port of(HostPort port) {
            return new Port(
                    port.number(),
                    port.address(),
                    port.stateId(),
                    port.physicalStateId(),
                    port.rate(),
                    Optional.of(port.netdev()).filter(known -> !known.equals(NetdevState.PLAIN)),
                    Optional.of(port.network()).filter(known -> !known.equals(PortNetwork.NONE)),
                    Values.of(port.counters()));
        }

        HostPort toPort(boolean efa) {
            return new HostPort(
                    port,
                    address,
                    stateId,
                    physicalStateId,
                    rate,
                    values.toCounters(false, efa),
                    netdevState.orElse(NetdevState.PLAIN),
                    network.orElse(PortNetwork.NONE));
        }
    }

    record Values(Map<String, BigInteger> counters, List<String> unreadable) {
        static Values of(HostCounters counters) {
            var byPath = new LinkedHashMap<String, BigInteger>();
            counters.values().forEach((counter, value) -> byPath.put(counter.path(), Unsigned.big(value)));
            return new Values(
                    byPath,
                    counters.unreadable().stream().map(Counter::path).sorted().toList());
        }

        /** A counter in a folder that this release does not know is passed over. */
        HostCounters toCounters(boolean ofDevice, boolean efa) {
            Function<String, Optional<Counter>> row = path -> CounterCatalogue.byPath(path, ofDevice, efa);
            var values = new LinkedHashMap<Counter, Long>();
            Unsigned.raw(counters)
                    .forEach((path, value) -> row.apply(path).ifPresent(counter -> values.put(counter, value)));
            return new HostCounters(
                    values,
                    unreadable.stream().map(row).flatMap(Optional::stream).collect(Collectors.toSet()));
        }
    }
}
