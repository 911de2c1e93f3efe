package io.rdmawatch.report.explain;

import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.Inquiry;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.history.HistoryReport;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.FabricPaths;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.Link;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Narrows a sweeper's history to what bears on some hosts: their own links, and all that is on the shortest paths between them. */
public final class FabricEvidence {
    private FabricEvidence() {}

    /**
     * What the history holds on the hosts of an inquiry, and on the paths between them.
     *
     * @param known the cables that the sweeper knows now
     * @param removed those that it knew in the window, and knows no longer
     * @param now the links as they are, if the window reaches the present
     */
    public static Evidence.OfFabric of(
            Inquiry inquiry,
            Shard shard,
            HistoryReport history,
            List<Cable> known,
            List<Cable> removed,
            List<Link> now) {
        List<Cable> cables = asTheyWere(known, removed);
        var peers = new HashMap<String, String>();
        if (!inquiry.peers().isEmpty()) {
            Set<String> wanted = Set.copyOf(inquiry.peers());
            cables.stream()
                    .map(Cable::a)
                    .filter(end -> !end.host().isEmpty() && wanted.contains(Guid.text(end.guid())))
                    .forEach(end -> peers.put(Guid.text(end.guid()), end.host()));
        }
        var paths = new FabricPaths(cables);
        List<String> hosts = Stream.concat(inquiry.hosts().stream(), peers.values().stream())
                .filter(paths::knows)
                .distinct()
                .toList();
        Set<String> keys = Hostlist.keys(hosts);
        FabricPaths.Between between = paths.between(hosts);
        boolean partial = inquiry.partial() || peers.size() < inquiry.peers().size();
        HistoryReport bearing = history.only(trouble -> !hosts.isEmpty()
                && (trouble.subject().touches(keys)
                        || between.cross(trouble.subject())
                        || (partial && between.startAt(trouble.subject()))));
        var alternatives = new HashMap<String, Integer>();
        bearing.troubles()
                .forEach(trouble -> between.alternativesTo(trouble.subject())
                        .ifPresent(count -> alternatives.put(trouble.subject().id(), count)));
        return new Evidence.OfFabric(
                shard,
                hosts,
                peers,
                bearing,
                alternatives,
                faultsIn(history) - faultsIn(bearing),
                trafficOf(now, keys));
    }

    /** A cable that has since taken the port of another was not there. */
    private static List<Cable> asTheyWere(List<Cable> known, List<Cable> removed) {
        Set<PortId> taken = removed.stream()
                .flatMap(cable -> cable.ends().stream())
                .map(LinkEnd::id)
                .collect(Collectors.toSet());
        return Stream.concat(
                        removed.stream(),
                        known.stream()
                                .filter(cable -> !taken.contains(cable.a().id())
                                        && !taken.contains(cable.b().id())))
                .toList();
    }

    private static int faultsIn(HistoryReport history) {
        return (int) history.troubles().stream()
                .filter(trouble -> Clue.in(trouble, history.window(), true)
                        .filter(clue -> clue.effect().canFailAJob())
                        .isPresent())
                .count();
    }

    private static List<Evidence.Rate> trafficOf(List<Link> links, Set<String> hosts) {
        return links.stream()
                .map(Link::a)
                .filter(side -> side.sentBytesPerSecond().isPresent()
                        && hosts.contains(Hostlist.key(side.end().host())))
                .map(side -> new Evidence.Rate(
                        side.end().host(),
                        side.end().name().replaceFirst("^\\S+ ", "") + "/"
                                + side.end().port(),
                        side.sentBytesPerSecond().getAsDouble()))
                .toList();
    }
}
