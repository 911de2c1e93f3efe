package io.rdmawatch.model.cabling;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.NameOrder;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.links.Cable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.UnaryOperator;

/** An XDR cable carries four links, one to each chip of its switch. People plug in cables, so these count as one. */
final class Planes {
    private Planes() {}

    /** The links, with those of one cable joined at the switch's first chip and their lanes added up. */
    static List<Cable> folded(List<Cable> links, Topology topology) {
        var firstChips = new HashMap<String, LinkEnd>();
        links.stream()
                .flatMap(link -> link.ends().stream())
                .filter(Planes::isPlane)
                .forEach(end -> firstChips.merge(
                        end.naming().chassis(),
                        end,
                        (one, other) -> NameOrder.compare(one.shortName(), other.shortName()) <= 0 ? one : other));
        if (firstChips.isEmpty()) {
            return links;
        }
        UnaryOperator<LinkEnd> onFirstChip = end -> !isPlane(end)
                ? end
                : topology.end(
                        topology.device(requireNonNull(
                                                firstChips.get(end.naming().chassis()))
                                        .guid())
                                .orElseThrow(),
                        end.port());
        var cables = new LinkedHashMap<PortId, Cable>();
        for (Cable link : links) {
            boolean ofHost = link.a().kind() == NodeKind.ADAPTER && isPlane(link.b());
            LinkEnd a = ofHost
                    ? topology.end(topology.device(link.a().guid()).orElseThrow(), 1)
                    : onFirstChip.apply(link.a());
            Cable cable = Cable.between(a, onFirstChip.apply(link.b()), link.bestRate());
            cables.merge(cable.b().id(), cable, Planes::joined);
        }
        return List.copyOf(cables.values());
    }

    private static Cable joined(Cable one, Cable other) {
        LinkRate rate = one.bestRate();
        LinkRate more = other.bestRate();
        return new Cable(
                one.a(),
                one.b(),
                rate == null || more == null ? null : new LinkRate(rate.lanes() + more.lanes(), rate.speed()));
    }

    private static boolean isPlane(LinkEnd end) {
        return !end.naming().chassis().isEmpty() && end.label().startsWith("sw");
    }
}
