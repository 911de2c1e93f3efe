package io.rdmawatch.output.web;

import static io.rdmawatch.output.json.Values.textIfAny;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.counter.CounterClass;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.PortAddress;
import io.rdmawatch.model.host.PortRates;
import io.rdmawatch.model.host.PortRates.Measure;
import io.rdmawatch.model.owner.Ec2Instance;
import io.rdmawatch.model.owner.Owners;
import io.rdmawatch.output.json.AdapterJson;
import io.rdmawatch.output.json.PortStateJson;
import io.rdmawatch.output.json.RoleJson;
import io.rdmawatch.output.json.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This host's ports, their counters and their last hour. */
public record HostJson(HostSnapshot host, Observation now, List<PortRates> hour) {
    public record Port(HostDevice device, HostPort port) {
        public String id() {
            return device.idOf(port);
        }
    }

    /** A value, or a column of them, for each measure. */
    record Rates<T extends @Nullable Object>(
            T receivedBytesPerSecond, T sentBytesPerSecond, T linkErrorsPerSecond, T otherErrorsPerSecond) {
        static <T extends @Nullable Object> Rates<T> of(Function<Measure, T> value) {
            return new Rates<>(
                    value.apply(Measure.RECEIVED_BYTES),
                    value.apply(Measure.SENT_BYTES),
                    value.apply(Measure.LINK_ERRORS),
                    value.apply(Measure.OTHER_ERRORS));
        }
    }

    record Overview(
            Instant time,
            @Nullable String instanceId,
            @Nullable String instanceType,
            List<Unread> unreadDevices,
            List<PortJson> ports) {}

    record Unread(String name, String problem) {}

    record PortJson(
            String id,
            String label,
            Health health,
            @JsonUnwrapped PortStateJson state,
            @JsonUnwrapped RoleJson role,
            String network,
            @JsonUnwrapped Rates<@Nullable Number> rates,
            @Nullable Integer lid,
            @Nullable String guid,
            @JsonUnwrapped AdapterJson adapter) {}

    record CounterList(List<Count> counters) {}

    /** The value is text: JavaScript's numbers end at 53 bits. */
    record Count(
            String path,
            @JsonProperty("class") CounterClass counterClass,
            String unit,
            String meaning,
            Optional<String> value,
            boolean saturated) {}

    record Hour(List<BigDecimal> times, Rates<List<@Nullable Number>> total, List<PortHour> ports) {}

    record PortHour(String id, @JsonUnwrapped Rates<List<@Nullable Number>> columns, Optional<Pauses> pauses) {}

    /** Shares of the time. */
    record Pauses(List<@Nullable Number> paused, List<@Nullable Number> pausing) {}

    public List<Port> ports() {
        return host.devices().stream()
                .flatMap(device -> device.ports().stream().map(port -> new Port(device, port)))
                .toList();
    }

    public Record overview(List<Port> some) {
        Ec2Instance instance = Owners.in(now).instance();
        List<Unread> unread = host.devices().stream()
                .filter(device -> !device.attempt().isOk())
                .map(device -> new Unread(device.name(), device.attempt().problem()))
                .toList();
        return new Overview(
                host.takenAt(),
                textIfAny(instance.id()),
                textIfAny(instance.type()),
                unread,
                some.stream().map(this::portOf).toList());
    }

    /** Those of the port, then those of its whole device. */
    public Record counters(Port port) {
        List<Count> counts = Stream.of(port.port().counters(), port.device().counters())
                .flatMap(all -> Stream.concat(all.values().keySet().stream(), all.unreadable().stream())
                        .map(row -> new Count(
                                row.path(),
                                row.counterClass(),
                                row.unit().label,
                                row.meaning(),
                                Optional.ofNullable(all.values().get(row))
                                        .map(value -> row.scaled(value).toString()),
                                all.isSaturated(row))))
                .toList();
        return new CounterList(counts);
    }

    /** A column for each measure, with null where it is not known. */
    public Record lastHour(List<Port> some) {
        return new Hour(
                hour.stream()
                        .map(point -> BigDecimal.valueOf(point.time().toEpochMilli(), 3))
                        .toList(),
                columns(PortRates::total),
                some.stream().map(this::hourOf).toList());
    }

    private PortHour hourOf(Port port) {
        String id = port.id();
        ToDoubleBiFunction<PortRates, Measure> value = (point, measure) -> point.of(id, measure);
        return new PortHour(
                id,
                columns(value),
                port.port().address().isEthernet()
                        ? Optional.of(new Pauses(column(value, Measure.PAUSED), column(value, Measure.PAUSING)))
                        : Optional.empty());
    }

    static Rates<@Nullable Number> latest(List<PortRates> hour, ToDoubleBiFunction<PortRates, Measure> value) {
        return Rates.<@Nullable Number>of(
                measure -> hour.isEmpty() ? null : Values.rounded(value.applyAsDouble(hour.getLast(), measure)));
    }

    private Rates<List<@Nullable Number>> columns(ToDoubleBiFunction<PortRates, Measure> value) {
        return Rates.of(measure -> column(value, measure));
    }

    private List<@Nullable Number> column(ToDoubleBiFunction<PortRates, Measure> value, Measure measure) {
        return hour.stream()
                .<@Nullable Number>map(point -> Values.rounded(value.applyAsDouble(point, measure)))
                .toList();
    }

    private PortJson portOf(Port each) {
        HostDevice device = each.device();
        PortAddress address = each.port().address();
        boolean efa = device.identity().efa();
        Health health = now.part(Verdict.class)
                .flatMap(verdict -> verdict.healthOf(device, each.port()))
                .orElse(Health.UNKNOWN);
        String network = efa ? "EFA" : Objects.requireNonNullElse(textIfAny(address.linkLayer()), "Unknown");
        return new PortJson(
                each.id(),
                device.label(each.port()),
                health,
                PortStateJson.of(each.port()),
                RoleJson.of(now.part(Verdict.class).flatMap(verdict -> verdict.roleOf(device, each.port()))),
                network,
                latest(hour, (point, measure) -> point.of(each.id(), measure)),
                address.lid() == 0 ? null : address.lid(),
                efa ? null : textIfAny(address.guid()),
                AdapterJson.of(device, Owners.in(now)));
    }
}
