package io.rdmawatch.report.verify;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.NameOrder;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.cabling.Wiring.Host;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.links.Cable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Like hosts on the same leaves.
 *
 * @param homes for each rail, in order, the leaf that a clear majority of them have it on
 */
record RailGroup(List<Host> hosts, SortedMap<String, LinkEnd> homes) {
    /** A host's cables that end on another leaf than their rail's, and the rails that it lacks. */
    record Fit(List<Cable> misplaced, List<String> lacking) {}

    static RailGroup of(List<Host> hosts) {
        var homes = new TreeMap<String, LinkEnd>(NameOrder::compare);
        Majority.groupBy(
                        hosts.stream()
                                .filter(RailGroup::hasDistinctRails)
                                .flatMap(host -> host.cables().stream())
                                .toList(),
                        cable -> Wiring.railOf(cable.a()))
                .forEach((rail, cables) -> Majority.clear(
                                cables, cable -> cable.b().wholeDevice())
                        .filter(_ -> Majority.isClear(cables.size(), hosts.size()))
                        .ifPresent(leaf -> homes.put(rail, leaf)));
        return new RailGroup(hosts, homes);
    }

    static boolean hasDistinctRails(Host host) {
        return Set.copyOf(host.rails()).size() == host.cables().size();
    }

    Optional<LinkEnd> homeOf(Cable cable) {
        return Optional.ofNullable(homes.get(Wiring.railOf(cable.a())));
    }

    boolean hasLeaf(long guid) {
        return homes.values().stream().anyMatch(leaf -> leaf.guid() == guid);
    }

    /**
     * An adapter's name stands for its slot only among like hosts. It differs on another model, and shifts when an adapter is
     * missing, so a host with other names is right if its leaves come in the group's order.
     */
    Fit fitOf(Host host) {
        Set<String> rails = Set.copyOf(host.rails());
        List<String> lacking =
                homes.keySet().stream().filter(rail -> !rails.contains(rail)).toList();
        List<Cable> misplaced = host.cables().stream()
                .filter(cable -> homeOf(cable)
                        .filter(leaf -> leaf.guid() != cable.b().guid())
                        .isPresent())
                .toList();
        boolean sameNames =
                hasDistinctRails(host) && (lacking.isEmpty() || homes.keySet().containsAll(rails));
        if (sameNames && (lacking.isEmpty() || misplaced.isEmpty())) {
            return new Fit(misplaced, lacking);
        }
        Optional<List<String>> skipped = skippedInOrder(host);
        if (skipped.isPresent()) {
            return new Fit(List.of(), skipped.get());
        }
        return sameNames
                ? new Fit(misplaced, lacking)
                : new Fit(List.of(), host.cables().size() < homes.size() ? railsWithoutLeaf(host) : List.of());
    }

    private Optional<List<String>> skippedInOrder(Host host) {
        var skipped = new ArrayList<String>();
        var cables = new ArrayDeque<>(host.cables());
        homes.forEach((rail, leaf) -> {
            if (!cables.isEmpty() && cables.element().b().guid() == leaf.guid()) {
                cables.remove();
            } else {
                skipped.add(rail);
            }
        });
        return Optional.<List<String>>of(skipped).filter(_ -> cables.isEmpty());
    }

    private List<String> railsWithoutLeaf(Host host) {
        Set<Long> leaves = host.leaves();
        return homes.entrySet().stream()
                .filter(home -> !leaves.contains(home.getValue().guid()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
