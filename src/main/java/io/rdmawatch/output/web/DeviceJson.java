package io.rdmawatch.output.web;

import static io.rdmawatch.output.json.Values.textIfAny;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.SwitchHardware;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.EndJson;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinksJson.FindingJson;
import io.rdmawatch.model.links.LinksJson.LinkJson;
import io.rdmawatch.output.json.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One device of the fabric in full.
 *
 * @param causes what is wrong elsewhere that leaves links of this device unknown
 * @param linksWithFindings their ids, worst first
 */
public record DeviceJson(
        @JsonUnwrapped Summary summary,
        @Nullable Integer tier,
        List<FindingJson> findings,
        List<FindingJson> causes,
        List<String> linksWithFindings,
        List<Port> ports,
        Optional<HardwareJson> hardware) {

    public record Summary(
            @JsonUnwrapped EndJson end,
            Health health,
            Optional<Boolean> silenced,
            Bundle cables,
            Optional<LinkJson> link) {
        /** With the link in the port that the search names, if it names one. */
        public static Summary found(FabricMap.Device device, Search search) {
            return of(device, device.linkAt(search));
        }

        static Summary of(FabricMap.Device device, Optional<Link> link) {
            return new Summary(
                    EndJson.ofDevice(device.end()),
                    device.health(),
                    device.silenced(),
                    device.bundleOf(_ -> true),
                    link.map(each -> LinkJson.of(each, false)));
        }
    }

    record Port(
            int number,
            Optional<PhysicalState> physicalState,
            Optional<LinkJson> link,
            Optional<Boolean> toAggregationNode) {}

    record HardwareJson(
            Instant time,
            @Nullable String problem,
            @Nullable String partNumber,
            @Nullable String serialNumber,
            @Nullable String firmware,
            @Nullable Duration uptimeSeconds,
            @Nullable Number celsius,
            @Nullable String fanStatus,
            List<PowerSupply> supplies,
            List<Fan> fans) {
        static HardwareJson of(HardwareSurvey.Entry entry) {
            SwitchHardware all = entry.hardware();
            return new HardwareJson(
                    entry.at(),
                    textIfAny(entry.attempt().problem()),
                    textIfAny(all.identity().partNumber()),
                    textIfAny(all.identity().serialNumber()),
                    textIfAny(all.identity().firmware()),
                    all.uptime(),
                    Values.rounded(all.celsius()),
                    textIfAny(all.fanStatus()),
                    all.powerSupplies().stream().map(PowerSupply::of).toList(),
                    all.fanRpm().entrySet().stream()
                            .map(fan -> new Fan(fan.getKey(), Values.rounded(fan.getValue())))
                            .toList());
        }
    }

    record PowerSupply(
            int number,
            @Nullable String status,
            @Nullable String dcStatus,
            @Nullable String fanStatus,
            @Nullable Number watts) {
        static PowerSupply of(SwitchHardware.PowerSupply each) {
            return new PowerSupply(
                    each.number(),
                    textIfAny(each.status()),
                    textIfAny(each.dcStatus()),
                    textIfAny(each.fanStatus()),
                    Values.rounded(each.watts()));
        }
    }

    record Fan(int number, @Nullable Number rpm) {}

    public static DeviceJson of(FabricMap map, FabricMap.Device device, Observation now) {
        long guid = device.end().guid();
        List<Finding> own = map.report().findings().stream()
                .filter(each -> each.subject()
                        .device()
                        .filter(end -> end.guid() == guid)
                        .isPresent())
                .toList();
        Optional<HardwareJson> hardware = now.part(HardwareSurvey.class).stream()
                .flatMap(survey -> survey.switches().stream())
                .filter(entry -> entry.guid() == guid)
                .findFirst()
                .map(HardwareJson::of);
        return new DeviceJson(
                Summary.of(device, Optional.empty()),
                device.end().kind() == NodeKind.SWITCH ? map.placeOf(guid).tier() : null,
                own.stream().map(each -> FindingJson.of(each, false)).toList(),
                Causes.of(device.links(), map.report()).stream()
                        .filter(cause -> !own.contains(cause))
                        .map(each -> FindingJson.of(each, false))
                        .toList(),
                device.links().stream()
                        .filter(link -> !link.findings().isEmpty())
                        .map(Link::id)
                        .toList(),
                portsOf(device, now),
                hardware);
    }

    /** A device that is gone still has the ports of its remembered cables. */
    private static List<Port> portsOf(FabricMap.Device device, Observation now) {
        long guid = device.end().guid();
        var ports = new TreeMap<Integer, Port>();
        Topology topology =
                now.part(FabricSnapshot.class).map(FabricSnapshot::topology).orElse(Topology.EMPTY);
        topology.device(guid).stream()
                .flatMap(found -> found.ports().stream())
                .forEach(port -> ports.put(
                        port.number(),
                        new Port(
                                port.number(),
                                Optional.of(port.physical()),
                                Optional.empty(),
                                toAggregationNode(port, topology))));
        for (Link link : device.links()) {
            link.sides().stream()
                    .map(Link.Side::end)
                    .filter(end -> end.guid() == guid)
                    .forEach(end -> ports.compute(
                            end.port(),
                            (number, seen) -> new Port(
                                    number,
                                    seen == null ? Optional.empty() : seen.physicalState(),
                                    Optional.of(LinkJson.of(link, false)),
                                    Optional.empty())));
        }
        return List.copyOf(ports.values());
    }

    private static Optional<Boolean> toAggregationNode(FabricPort port, Topology topology) {
        return Optional.ofNullable(port.peer())
                .flatMap(peer -> topology.device(peer.guid()))
                .map(far -> topology.end(far, 0).isAggregationNode())
                .filter(is -> is);
    }
}
