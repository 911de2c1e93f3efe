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

    /** The same action if the link shares no module. */
    String amend(String action, Link link) {
        for (LinkEnd end : link.ends()) {
            List<PortId> sharing = portsOfModuleIn(end);
            if (sharing.size() > 1) {
                Transceiver module = facts.module(end).orElseThrow();
                String where = end.wholeDevice() + " ports "
                        + Wording.list(sharing.stream().map(PortId::port).toList());
                return sharing.stream().allMatch(port -> faulty.containsKey(port) && areAlike(link, faulty.get(port)))
                        ? oneCause(module, where)
                        : action + " Taking " + module.title() + " out interrupts " + where + ".";
            }
        }
        return action;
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

    private static String oneCause(Transceiver module, String where) {
        return "One cause: " + where + " share " + module.title() + ", and have the same fault. "
                + (module.diagnostics()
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
