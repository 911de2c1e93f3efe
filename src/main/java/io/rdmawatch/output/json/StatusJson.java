package io.rdmawatch.output.json;

import static io.rdmawatch.output.json.Values.textIfAny;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.rdmawatch.model.counter.CounterClass;
import io.rdmawatch.model.counter.Unsigned;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.HostStatus;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This host's devices and ports as {@code status} gives them. */
public record StatusJson(
        Instant time,
        boolean simulated,
        String hostname,
        Health health,
        List<NodeFindingJson> findings,
        List<Device> devices) {

    /** Every device, or the one that is given with all its counters. */
    public static StatusJson of(HostStatus status, Optional<HostDevice> only) {
        HostSnapshot host = status.host();
        List<Device> devices = only.map(List::of).orElse(host.devices()).stream()
                .map(device -> Device.of(device, status, only.isPresent()))
                .toList();
        return new StatusJson(
                host.takenAt(),
                status.simulated(),
                host.machine().hostname(),
                status.verdict().health(),
                NodeFindingJson.in(status.verdict()),
                devices);
    }

    record Device(
            String name,
            boolean efa,
            @JsonUnwrapped AdapterJson adapter,
            @Nullable String problem,
            @Nullable List<Count> counters,
            List<Port> ports) {
        static Device of(HostDevice device, HostStatus status, boolean withCounters) {
            List<Port> ports = device.ports().stream()
                    .map(port -> Port.of(device, port, status.verdict(), withCounters))
                    .toList();
            return new Device(
                    device.name(),
                    device.identity().efa(),
                    AdapterJson.of(device, status.owners()),
                    textIfAny(device.attempt().problem()),
                    withCounters ? Count.in(device.counters()) : null,
                    ports);
        }
    }

    record Port(
            int port,
            @JsonUnwrapped PortStateJson state,
            @JsonUnwrapped RoleJson role,
            @Nullable String linkLayer,
            Optional<BigInteger> errors,
            Optional<Health> health,
            @Nullable List<Count> counters) {
        static Port of(HostDevice device, HostPort port, Verdict verdict, boolean withCounters) {
            Optional<BigInteger> errors =
                    HostStatus.errorsOf(port).stream().mapToObj(Unsigned::big).findFirst();
            return new Port(
                    port.number(),
                    PortStateJson.of(port),
                    RoleJson.of(verdict.roleOf(device, port)),
                    textIfAny(port.address().linkLayer()),
                    errors,
                    verdict.healthOf(device, port),
                    withCounters ? Count.in(port.counters()) : null);
        }
    }

    record Count(
            String name,
            String path,
            BigInteger value,
            @Nullable String unit,
            @JsonProperty("class") CounterClass counterClass,
            boolean saturated,
            String meaning) {
        static List<Count> in(HostCounters counters) {
            var all = new ArrayList<Count>();
            counters.values()
                    .forEach((row, value) -> all.add(new Count(
                            row.label(),
                            row.path(),
                            row.scaled(value),
                            textIfAny(row.unit().label),
                            row.counterClass(),
                            counters.isSaturated(row),
                            row.meaning())));
            return all;
        }
    }
}
