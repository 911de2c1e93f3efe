package io.rdmawatch.output.web;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.EndJson;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A judged fabric, folded: adapters into their switch, cables into bundles, and bundles into trunks between pods. */
public final class FabricMap {
    /** A switch, an adapter or a router. */
    public static final class Device {
        private final LinkEnd end;
        private final List<Link> links = new ArrayList<>();
        private Health ownHealth = Health.HEALTHY;
        private boolean hasSilencedFault;

        private Device(LinkEnd end) {
            this.end = end.wholeDevice();
        }

        LinkEnd end() {
            return end;
        }

        List<Link> links() {
            return links;
        }

        /** The link in the port of this device that a search names. */
        Optional<Link> linkAt(Search search) {
            return links.stream()
                    .filter(link ->
                            link.ends().stream().anyMatch(each -> each.guid() == end.guid() && search.namesPort(each)))
                    .findFirst();
        }

        Bundle bundleOf(Predicate<Link> wanted) {
            var bundle = new Bundle();
            links.stream().filter(wanted).forEach(bundle::add);
            return bundle;
        }

        /** Of the device itself. A bad cable is not held against the switch at its end. */
        Health health() {
            return ownHealth == Health.HEALTHY && bundleOf(_ -> true).isDark() ? Health.UNKNOWN : ownHealth;
        }

        /** Present if all that is wrong with the device itself is silenced. */
        Optional<Boolean> silenced() {
            return hasSilencedFault && ownHealth == Health.HEALTHY ? Optional.of(true) : Optional.empty();
        }
    }

    /** The cables between two switches. */
    public record Joint(long a, long b, Bundle bundle) {
        @JsonValue
        JointJson json() {
            return new JointJson(Guid.text(a), Guid.text(b), bundle.totals());
        }
    }

    record JointJson(String a, String b, @JsonUnwrapped Bundle.Totals totals) {}

    record Layout(List<Switch> switches, List<Trunk> trunks) {}

    record Switch(
            @JsonUnwrapped EndJson end,
            Health health,
            Optional<Boolean> silenced,
            @JsonUnwrapped Tiers.Place place,
            Bundle toHosts,
            Bundle toSwitches) {}

    record Trunk(Tiers.Place lower, Tiers.Place upper, int links) {}

    private record Ends<T>(T a, T b) {}

    private final LinkReport report;
    private final Map<Long, Device> byGuid = new HashMap<>();
    private final List<Device> devices;
    private final List<Joint> joints = new ArrayList<>();
    private final Map<Long, Tiers.Place> places;

    public FabricMap(LinkReport report) {
        this.report = report;
        var bundles = new LinkedHashMap<Ends<Long>, Bundle>();
        for (Link link : report.links()) {
            LinkEnd a = link.a().end();
            LinkEnd b = link.b().end();
            attach(a, link);
            if (b.guid() != a.guid()) {
                attach(b, link);
            }
            if (joinsSwitches(link)) {
                bundles.computeIfAbsent(new Ends<>(a.guid(), b.guid()), _ -> new Bundle())
                        .add(link);
            }
        }
        bundles.forEach((ends, bundle) -> joints.add(new Joint(ends.a(), ends.b(), bundle)));
        report.findings().forEach(this::blame);
        devices = byGuid.values().stream()
                .sorted(Comparator.comparing(Device::end, LinkQuery.BY_NAME))
                .toList();
        places = placeSwitches();
    }

    public LinkReport report() {
        return report;
    }

    public Optional<Device> device(long guid) {
        return Optional.ofNullable(byGuid.get(guid));
    }

    /** By name, with exact matches first. */
    public List<Device> devices(Search search) {
        return devices.stream()
                .filter(device ->
                        search.matches(device.end) || device.linkAt(search).isPresent())
                .sorted(Comparator.comparing(device -> !search.matchesExactly(device.end)))
                .toList();
    }

    public List<Device> switches() {
        return devices.stream()
                .filter(device -> device.end.kind() == NodeKind.SWITCH)
                .toList();
    }

    /** By the GUID of each switch, how many adapters of these hosts it holds. */
    public Map<String, Long> leavesOf(Collection<String> hosts) {
        Set<String> wanted = Hostlist.keys(hosts);
        return report.links().stream()
                .filter(link -> link.b().end().kind() == NodeKind.SWITCH
                        && link.a().end().isHostAdapter()
                        && wanted.contains(Hostlist.key(link.a().end().host())))
                .collect(Collectors.groupingBy(link -> Guid.text(link.b().end().guid()), Collectors.counting()));
    }

    /** Worst first, or busiest first; all of them, or those of one switch. */
    public List<Joint> joints(OptionalLong ofSwitch, boolean byLoad) {
        Comparator<Bundle> order = byLoad
                ? Comparator.comparingDouble(bundle -> Double.isNaN(bundle.load()) ? -1 : bundle.load())
                : Comparator.comparing(Bundle::health).thenComparing(Bundle::hasSilenced);
        return joints.stream()
                .filter(joint ->
                        ofSwitch.isEmpty() || joint.a() == ofSwitch.getAsLong() || joint.b() == ofSwitch.getAsLong())
                .sorted(Comparator.comparing(Joint::bundle, order.reversed()))
                .toList();
    }

    /** Some of the switches, and all the trunks between their pods. */
    public Record layout(List<Device> some) {
        var links = new LinkedHashMap<Ends<Tiers.Place>, Integer>();
        for (Joint joint : joints) {
            Tiers.Place a = placeOf(joint.a());
            Tiers.Place b = placeOf(joint.b());
            links.merge(
                    a.tier() <= b.tier() ? new Ends<>(a, b) : new Ends<>(b, a),
                    joint.bundle().links(),
                    Integer::sum);
        }
        return new Layout(
                some.stream()
                        .map(device -> new Switch(
                                EndJson.ofDevice(device.end),
                                device.health(),
                                device.silenced(),
                                placeOf(device.end.guid()),
                                device.bundleOf(FabricMap::leadsToAHost),
                                device.bundleOf(link -> !leadsToAHost(link))))
                        .toList(),
                links.entrySet().stream()
                        .map(trunk ->
                                new Trunk(trunk.getKey().a(), trunk.getKey().b(), trunk.getValue()))
                        .toList());
    }

    Tiers.Place placeOf(long guid) {
        return requireNonNull(places.get(guid));
    }

    private void attach(LinkEnd end, Link link) {
        byGuid.computeIfAbsent(end.guid(), _ -> new Device(end)).links.add(link);
    }

    private void blame(Finding finding) {
        finding.subject().device().ifPresent(end -> {
            Device device = byGuid.computeIfAbsent(end.guid(), _ -> new Device(end));
            if (finding.isSilenced()) {
                device.hasSilencedFault = true;
            } else {
                device.ownHealth = device.ownHealth.worse(finding.health());
            }
        });
    }

    private Map<Long, Tiers.Place> placeSwitches() {
        var neighbours = new LinkedHashMap<Long, Set<Long>>();
        var adapters = new HashMap<Long, Integer>();
        for (Device device : switches()) {
            neighbours.put(device.end.guid(), new HashSet<>());
            adapters.put(
                    device.end.guid(), device.bundleOf(FabricMap::leadsToAHost).links());
        }
        for (Joint joint : joints) {
            neighbours.computeIfAbsent(joint.a(), _ -> new HashSet<>()).add(joint.b());
            neighbours.computeIfAbsent(joint.b(), _ -> new HashSet<>()).add(joint.a());
        }
        return Tiers.of(neighbours, guid -> adapters.getOrDefault(guid, 0));
    }

    private static boolean leadsToAHost(Link link) {
        return !joinsSwitches(link) && !link.a().end().isAggregationNode();
    }

    private static boolean joinsSwitches(Link link) {
        return link.a().end().kind() == NodeKind.SWITCH && link.b().end().kind() == NodeKind.SWITCH;
    }
}
