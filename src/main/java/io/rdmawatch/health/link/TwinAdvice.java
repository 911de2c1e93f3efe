package io.rdmawatch.health.link;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cable.Measurement;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.links.Link;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** For a link whose module also serves other ports: one repair for all of them, or a warning that it takes them down. */
final class TwinAdvice {
    private final CableFacts facts;

    /** The links that are down or have a bad signal, by each of their ends. */
    private final Map<PortId, Link> faulty = new HashMap<>();

    TwinAdvice(CableFacts facts, List<Link> links) {
        this.facts = facts;
        links.stream()
                .filter(link -> link.findings().stream().anyMatch(CableAdvice::takesAdvice))
                .forEach(link -> link.ends().forEach(end -> faulty.put(end.id(), link)));
    }

    private record Shared(Transceiver module, LinkEnd device, List<PortId> ports) {
        String where() {
            return device + " ports "
                    + Wording.list(ports.stream().map(PortId::port).toList());
        }
    }

    /** Only a module that the action names counts: two hot modules in hosts say nothing about the one that their cables share. */
    String amend(String action, Link link) {
        List<Shared> named = link.ends().stream()
                .flatMap(end -> facts
                        .module(end)
                        .filter(module -> action.contains(module.title()))
                        .map(module -> new Shared(module, end.wholeDevice(), portsOfModuleIn(end)))
                        .stream())
                .filter(shared -> shared.ports.size() > 1)
                .toList();
        List<Shared> causes = named.stream()
                .filter(shared -> shared.ports.stream()
                        .allMatch(port -> faulty.containsKey(port) && areAlike(link, faulty.get(port))))
                .toList();
        return causes.isEmpty() ? action + interruptions(named, link) : oneCause(causes);
    }

    private static String interruptions(List<Shared> named, Link link) {
        List<String> others = named.stream()
                .flatMap(shared -> shared.ports.stream()
                        .filter(port ->
                                link.ends().stream().noneMatch(end -> end.id().equals(port)))
                        .map(port -> shared.device + " port " + port.port()))
                .toList();
        return others.isEmpty()
                ? ""
                : " Pulling " + (named.size() == 1 ? "the module in " + named.getFirst().device : "the modules")
                        + " also interrupts " + String.join(" and ", others) + ".";
    }

    /** Those in use, in order. */
    private List<PortId> portsOfModuleIn(LinkEnd end) {
        String serialNumber = facts.module(end).map(Transceiver::serialNumber).orElse("");
        return facts
                .survey()
                .filter(_ -> !serialNumber.isEmpty())
                .map(read -> read.devices().get(end.guid()))
                .stream()
                .flatMap(device -> device.ports().entrySet().stream())
                .filter(port -> port.getValue().serialNumber().equals(serialNumber))
                .filter(port -> port.getValue().link().rate() != null
                        || faulty.containsKey(new PortId(end.guid(), port.getKey())))
                .map(Map.Entry::getKey)
                .sorted()
                .map(port -> new PortId(end.guid(), port))
                .toList();
    }

    /** Where the links join the same two modules, either may be at fault. */
    private static String oneCause(List<Shared> causes) {
        Shared first = causes.getFirst();
        Shared other = causes.getLast();
        String text = "One cause: " + first.where() + " share " + first.module.title() + ", and have the same fault. ";
        if (!first.module.serialNumber().equals(other.module.serialNumber())) {
            return text + "So do " + other.where() + ", with " + other.module.title()
                    + ". Clean and reseat both, and replace one at a time if the fault stays.";
        }
        return text
                + (first.module
                                .diagnostics()
                                .temperatureCelsius()
                                .filter(Measurement::isAlarming)
                                .isPresent()
                        ? "Check the airflow and the fans there. If they are well, replace it."
                        : "Clean and reseat it, and replace it if the fault stays.");
    }

    private boolean areAlike(Link one, Link other) {
        return mayBeTheModule(one)
                && mayBeTheModule(other)
                && one.findings().stream()
                        .filter(CableAdvice::takesAdvice)
                        .anyMatch(finding -> other.findings().stream()
                                .anyMatch(twin -> twin.kind().equals(finding.kind())));
    }

    /** A link whose other end is off, or that somebody took down, says nothing about the module. */
    private boolean mayBeTheModule(Link link) {
        return LinkDownAdvice.deliberate(link, facts).isEmpty()
                && link.ends().stream().allMatch(end -> facts.sweep().topology().rowOf(end.id()) >= 0);
    }
}
