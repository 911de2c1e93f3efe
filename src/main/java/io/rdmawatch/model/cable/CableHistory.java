package io.rdmawatch.model.cable;

import io.rdmawatch.model.fabric.PortId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which module has been in which port of the fabric, by serial number. */
public final class CableHistory {
    public static final CableHistory EMPTY = new CableHistory(List.of());

    private final List<Installation> all;
    private final Map<String, List<Installation>> byPort;
    private final Map<String, List<Installation>> removedBySerialNumber;

    /** Each port's in order, the latest first. */
    public CableHistory(List<Installation> all) {
        this.all = List.copyOf(all);
        this.byPort = group(this.all.stream(), Installation::port);
        this.removedBySerialNumber =
                group(this.all.stream().filter(each -> each.removed().isPresent()), Installation::serialNumber);
    }

    public List<Installation> all() {
        return all;
    }

    /** Latest first. */
    public List<Installation> of(PortId port) {
        return byPort.isEmpty() ? List.of() : of(port.toString());
    }

    /** The same, by {@link Installation#port}. */
    public List<Installation> of(String port) {
        return byPort.getOrDefault(port, List.of());
    }

    /** The module that is in the port, or was when it could last be read. */
    public Optional<Installation> current(PortId port) {
        return of(port).stream().findFirst().filter(latest -> latest.removed().isEmpty());
    }

    /** The other ports that the port's module has been taken out of. */
    public List<Installation> elsewhere(PortId port) {
        return current(port).stream()
                .flatMap(now -> removedBySerialNumber.getOrDefault(now.serialNumber(), List.of()).stream()
                        .filter(earlier -> !earlier.port().equals(now.port())))
                .toList();
    }

    /** The port's modules and its present module's ports, latest first. */
    List<Installation> around(PortId port) {
        return Stream.concat(of(port).stream(), elsewhere(port).stream())
                .sorted(Comparator.comparing(Installation::firstSeen).reversed())
                .toList();
    }

    private static Map<String, List<Installation>> group(
            Stream<Installation> some, Function<Installation, String> key) {
        return Map.copyOf(some.collect(Collectors.groupingBy(key, Collectors.toUnmodifiableList())));
    }
}
