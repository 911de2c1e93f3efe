package io.rdmawatch.model.cabling;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.NameOrder;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.links.Cable;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A topology as people see it: hosts with their rails, levels of switches, and the cables between them. All are in order of name. */
public final class Wiring {
    private static final Comparator<LinkEnd> BY_NAME =
            Comparator.comparing(LinkEnd::shortName, NameOrder::compare).thenComparingInt(LinkEnd::port);

    /** Its cables have the adapter as their end {@code a}. */
    public record Host(String name, List<Cable> cables) {
        public Set<Long> leaves() {
            return cables.stream().map(cable -> cable.b().guid()).collect(Collectors.toSet());
        }

        public List<String> rails() {
            return cables.stream().map(cable -> railOf(cable.a())).toList();
        }
    }

    /**
     * One chip.
     *
     * @param level 0 for a leaf
     * @param trunks its links to switches, each with its own port as the end {@code a}
     */
    public record Switch(LinkEnd end, int level, List<Cable> hostCables, List<Cable> trunks) {
        public long guid() {
            return end.guid();
        }

        public String name() {
            return end.shortName();
        }
    }

    private final Topology topology;
    private final List<Cable> links;
    private final List<Host> hosts;
    private final Map<Long, Switch> switches = new LinkedHashMap<>();

    public Wiring(Topology topology) {
        this.topology = topology;
        links = Planes.folded(Cable.allIn(topology), topology).stream()
                .filter(link -> !link.a().isAggregationNode())
                .sorted(Comparator.comparing((Cable link) -> link.a().kind())
                        .thenComparing(
                                link -> link.a().isHostAdapter() && !isNamed(link.a()) ? link.b() : link.a(), BY_NAME))
                .toList();
        // Two hosts may be cabled back to back.
        List<Cable> ofAdapters = fromBothEnds(NodeKind.ADAPTER).toList();
        hosts = Majority.groupBy(
                        ofAdapters.stream().filter(link -> isNamed(link.a())).toList(),
                        link -> link.a().host())
                .entrySet()
                .stream()
                .map(host -> new Host(host.getKey(), host.getValue()))
                .toList();
        addSwitches(Majority.groupBy(ofAdapters, link -> link.b().guid()));
    }

    public Topology topology() {
        return topology;
    }

    /** With those between the chips of a director, and without those to SHARP's aggregation nodes. */
    public List<Cable> links() {
        return links;
    }

    /** The links that somebody plugged in. */
    public List<Cable> cables() {
        return links.stream().filter(link -> !link.isInternal()).toList();
    }

    public List<Host> hosts() {
        return hosts;
    }

    /** Hosts that hang on the same leaves. */
    public List<List<Host>> groups() {
        return Neighbourhoods.of(hosts, Host::leaves);
    }

    public Collection<Switch> switches() {
        return Collections.unmodifiableCollection(switches.values());
    }

    /** How many levels of switches there are. */
    public int levels() {
        return switches.values().stream()
                .mapToInt(each -> each.level() + 1)
                .max()
                .orElse(0);
    }

    public Optional<Switch> switchOf(long guid) {
        return Optional.ofNullable(switches.get(guid));
    }

    /** Whether it is a host's adapter whose description tells its host. */
    public static boolean isNamed(LinkEnd end) {
        return !end.host().isEmpty() && end.name().startsWith(end.host());
    }

    /** A named adapter's name within its host, such as {@code mlx5_0}; for a second port, {@code mlx4_0/2}. It may be empty. */
    public static String railOf(LinkEnd adapter) {
        String name = adapter.name();
        int start = name.contains(" ") ? name.indexOf(' ') : name.indexOf(':');
        return (start < 0 ? "" : name.substring(start + 1).strip()) + (adapter.port() > 1 ? "/" + adapter.port() : "");
    }

    /** An adapter without a name goes by its GUID. */
    public static Termination terminationOf(LinkEnd end) {
        if (isNamed(end)) {
            return new Termination(end.host(), railOf(end));
        }
        return new Termination(
                end.kind() == NodeKind.ADAPTER ? Guid.text(end.guid()) : end.shortName(),
                end.port() == 0 ? "" : Integer.toString(end.port()),
                end.label(),
                "",
                "");
    }

    private Stream<Cable> fromBothEnds(NodeKind kind) {
        return links.stream()
                .flatMap(link -> link.b().kind() == kind
                                && !link.a().id().equals(link.b().id())
                        ? Stream.of(link, new Cable(link.b(), link.a(), link.bestRate()))
                        : Stream.of(link))
                .filter(link -> link.a().kind() == kind);
    }

    private void addSwitches(Map<Long, List<Cable>> hostCables) {
        Map<Long, List<Cable>> trunks = Majority.groupBy(
                fromBothEnds(NodeKind.SWITCH)
                        .filter(link -> link.b().kind() == NodeKind.SWITCH)
                        .toList(),
                link -> link.a().guid());
        List<LinkEnd> all = topology.devices().stream()
                .filter(device -> device.kind() == NodeKind.SWITCH
                        && (trunks.containsKey(device.guid()) || hostCables.containsKey(device.guid())))
                .map(device -> topology.end(device, 0))
                .sorted(BY_NAME)
                .toList();
        var neighbours = new HashMap<Long, Set<Long>>();
        all.forEach(end -> neighbours.put(
                end.guid(),
                trunks.getOrDefault(end.guid(), List.of()).stream()
                        .map(link -> link.b().guid())
                        .filter(far -> far != end.guid())
                        .collect(Collectors.toSet())));
        Map<Long, Integer> levels = Levels.of(
                neighbours, guid -> hostCables.getOrDefault(guid, List.of()).size());
        all.forEach(end -> switches.put(
                end.guid(),
                new Switch(
                        end,
                        levels.getOrDefault(end.guid(), 0),
                        hostCables.getOrDefault(end.guid(), List.of()),
                        trunks.getOrDefault(end.guid(), List.of()))));
    }
}
