package io.rdmawatch.health.link;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.PortState;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Devices that give no counters although their link is up. */
final class UnresponsiveDevices {
    /** More than this at once have one cause, which is not in the devices. */
    private static final int MAX_NAMED = 50;

    private final FabricSnapshot snapshot;
    private final Topology topology;
    private final Map<Long, String> problems = new LinkedHashMap<>();

    UnresponsiveDevices(FabricSnapshot snapshot) {
        this.snapshot = snapshot;
        this.topology = snapshot.topology();
        for (int i = 0; i < topology.devices().size(); i++) {
            Attempt attempt = snapshot.readings().get(i).base();
            if (attempt != null && !attempt.isOk()) {
                problems.put(topology.devices().get(i).guid(), attempt.problem());
            }
        }
    }

    Set<Long> guids() {
        return Set.copyOf(problems.keySet());
    }

    /** Whether a few lost MADs would explain it: the device responded to the discovery, and then timed out. */
    boolean mayBeLoss(long guid) {
        int index = topology.indexOf(guid);
        Attempt attempt = snapshot.readings().get(index).base();
        return attempt != null
                && attempt.isTimedOut()
                && !topology.devices().get(index).remembered();
    }

    /** {@code confirmed} tells an unresponsive device from lost MADs, and from a link that went down after the last discovery. */
    List<Finding> findings(Predicate<Long> confirmed, Set<Long> otherwiseExplained) {
        var findings = new ArrayList<Finding>();
        for (FabricDevice device : topology.devices()) {
            String problem = problems.get(device.guid());
            if (problem != null
                    && confirmed.test(device.guid())
                    && !otherwiseExplained.contains(device.guid())
                    && !isCutOff(device)) {
                findings.add(unresponsiveDevice(device, problem));
            }
            device.ports().stream()
                    .filter(port -> port.isLinked() && port.peer() == null && port.state() != PortState.INITIALIZE)
                    .filter(port -> topology.duplicates().stream()
                            .noneMatch(twin -> twin.seenFrom().equals(device.idOf(port))))
                    .forEach(port -> findings.add(unresponsive(
                                    new Subject.Device(topology.end(device, port.number()), List.of()),
                                    "Its link is up, but whatever is at the far end does not respond.")
                            .withAction("Follow the cable, and check that device's firmware and M_Key.")));
        }
        findings.removeIf(finding -> !snapshot.scope()
                .shard()
                .owns(finding.subject().device().orElseThrow().guid()));
        if (findings.size() <= MAX_NAMED) {
            return findings;
        }
        List<Subject> all = findings.stream().map(Finding::subject).toList();
        String text = Wording.count(all.size(), "device") + " return no counters: "
                + Wording.list(all.stream().map(Subject::title).toList()) + ".";
        return List.of(
                unresponsive(
                                new Subject.Subnet(all.stream()
                                        .flatMap(each -> each.hosts().stream())
                                        .toList()),
                                text)
                        .withAction(
                                "So many have one cause. Check the subnet manager's routing, this host's link, and that it is a full member of the default partition."));
    }

    private Finding unresponsiveDevice(FabricDevice device, String problem) {
        LinkEnd subject = topology.end(device, 0);
        List<String> hosts = Stream.concat(Stream.of(subject), peersOf(device).map(peer -> topology.end(peer, 0)))
                .map(LinkEnd::host)
                .toList();
        Finding finding = unresponsive(
                new Subject.Device(subject, hosts),
                "Its link is up, but its counters cannot be read: " + problem + ". Errors that it receives go unseen.");
        if (subject.isAggregationNode()) {
            return peersOf(device)
                    .findFirst()
                    .map(itsSwitch -> finding.withAction(InternalLinks.ofAggregationNode(topology.end(itsSwitch, 0))))
                    .orElse(finding);
        }
        return device.kind() == NodeKind.SWITCH
                ? finding.withAction(
                        "If traffic still flows, only its management has hung: restart the switch at the next chance.")
                : finding;
    }

    /** Whether every way to it leads over a link that is not in service, or through a switch that is unresponsive itself. */
    private boolean isCutOff(FabricDevice device) {
        if (device.ports().stream()
                .filter(FabricPort::isLinked)
                .allMatch(port -> port.state() == PortState.INITIALIZE || port.state() == PortState.ARMED)) {
            return true;
        }
        return device.remembered() && peersOf(device).allMatch(FabricDevice::remembered);
    }

    private Stream<FabricDevice> peersOf(FabricDevice device) {
        return device.ports().stream()
                .flatMap(port -> Stream.ofNullable(port.peer()))
                .flatMap(peer -> topology.device(peer.guid()).stream());
    }

    private static Finding unresponsive(Subject subject, String text) {
        return Finding.of(FindingKind.UNRESPONSIVE, subject, Health.DEGRADED, text);
    }
}
