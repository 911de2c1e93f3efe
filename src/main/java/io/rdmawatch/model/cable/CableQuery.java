package io.rdmawatch.model.cable;

import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.LinkSelector;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Narrows an inventory. Letter case never matters, an empty part asks nothing, and a cable must meet all the others at either end.
 *
 * @param device a switch or an adapter, by its name or GUID
 * @param part some of a part number
 * @param serial some of a serial number, present or earlier
 * @param cable a cable's id, a whole serial number, a host, a RoCE interface, or a device with {@code /PORT} or {@code /LABEL}
 */
public record CableQuery(List<String> hosts, String device, String part, String serial, String cable) {
    public CableQuery {
        hosts = hosts.stream().map(host -> Hostlist.key(host.strip())).toList();
        device = LinkSelector.plain(device);
        part = lower(part);
        serial = lower(serial);
        cable = lower(cable);
    }

    public boolean isEmpty() {
        return hosts.isEmpty() && (device + part + serial + cable).isEmpty();
    }

    public List<InstalledCable> select(List<InstalledCable> cables) {
        Set<String> wanted = Set.copyOf(hosts);
        String place = LinkSelector.plain(cable);
        return cables.stream()
                .filter(each -> hosts.isEmpty()
                        || any(
                                each,
                                end -> wanted.contains(lower(end.port().host().orElse("")))))
                .filter(each ->
                        device.isEmpty() || any(each, end -> namesOf(end.port()).anyMatch(device::equals)))
                .filter(each -> part.isEmpty()
                        || any(
                                each,
                                end -> lower(end.module()
                                                .map(Transceiver::partNumber)
                                                .orElse(""))
                                        .contains(part)))
                .filter(each -> serial.isEmpty() || any(each, this::hasOrHadSerial))
                .filter(each ->
                        cable.isEmpty() || cable.equals(lower(each.id())) || any(each, end -> isNamed(end, place)))
                .toList();
    }

    private boolean hasOrHadSerial(CableEnd end) {
        return Stream.concat(
                        Stream.of(end.serialNumber()), end.history().stream().map(Installation::serialNumber))
                .anyMatch(number -> lower(number).contains(serial));
    }

    private boolean isNamed(CableEnd end, String place) {
        CablePort port = end.port();
        return cable.equals(lower(end.serialNumber()))
                || (port.host().isPresent()
                        && (Hostlist.key(cable).equals(lower(port.host().get())) || place.equals(lower(port.name()))))
                || (port.host().isPresent()
                        && port.guid().isEmpty()
                        && cable.equals(lower(port.label().orElse(""))))
                || namesOf(port)
                        .anyMatch(name -> place.equals(name + "/" + port.port())
                                || port.label()
                                        .filter(label -> place.equals(name + "/" + lower(label)))
                                        .isPresent());
    }

    private static Stream<String> namesOf(CablePort port) {
        return Stream.concat(Stream.of(port.name()), port.guid().stream()).map(CableQuery::lower);
    }

    private static boolean any(InstalledCable cable, Predicate<CableEnd> test) {
        return cable.ends().stream().anyMatch(test);
    }

    private static String lower(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }
}
