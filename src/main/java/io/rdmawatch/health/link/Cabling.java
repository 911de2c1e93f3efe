package io.rdmawatch.health.link;

import io.rdmawatch.model.cabling.CablingComparison;
import io.rdmawatch.model.cabling.CablingComparison.Ends;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.CableState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Brings the remembered cables up to date with a topology. A cable that is gone stays until one of its ends has another. */
final class Cabling {
    private Cabling() {}

    static List<CableState> update(List<CableState> known, Topology topology, long clock) {
        List<Cable> found = Cable.allIn(topology);
        var comparison = new CablingComparison<>(known, each -> Ends.of(each.cable()), found, Ends::of);
        Set<Long> knownGuids = known.stream()
                .flatMap(each -> each.cable().ends().stream())
                .map(LinkEnd::guid)
                .collect(Collectors.toSet());
        var updated = new ArrayList<CableState>();
        for (Cable cable : found) {
            CableState same = comparison.same(cable).orElse(null);
            if (same != null) {
                updated.add(same.with(new Cable(
                        named(cable.a(), same.cable().a()),
                        named(cable.b(), same.cable().b()),
                        better(same.cable().bestRate(), cable.bestRate()))));
                continue;
            }
            List<Cable> formerly =
                    comparison.atEndsOf(cable).stream().map(CableState::cable).toList();
            // A device that was swapped for a new one leaves the cable where it was.
            boolean moved = !formerly.isEmpty()
                    && (cable.ends().stream().allMatch(end -> knownGuids.contains(end.guid()))
                            || formerly.stream()
                                    .flatMap(old -> old.ends().stream())
                                    .allMatch(end -> topology.indexOf(end.guid()) >= 0));
            boolean confusedByTwins = topology.duplicates().stream()
                    .anyMatch(twin -> twin.guid() == cable.a().guid()
                            || twin.guid() == cable.b().guid());
            String former = formerly.stream().map(old -> old.subject().title()).collect(Collectors.joining(", and "));
            updated.add(
                    CableState.of(cable, clock, moved && !confusedByTwins ? new CableState.Move(clock, former) : null));
        }
        known.stream()
                .filter(comparison::isVacant)
                .filter(each -> !wentWithItsSwitch(each.cable(), topology))
                .forEach(updated::add);
        return updated;
    }

    /** Nothing outside is plugged into such a link, so no new cable would ever take its place. */
    private static boolean wentWithItsSwitch(Cable cable, Topology topology) {
        return cable.isInternal() && cable.ends().stream().allMatch(end -> topology.indexOf(end.guid()) < 0);
    }

    /** While a host boots, its adapters describe themselves by their model. */
    private static LinkEnd named(LinkEnd now, LinkEnd earlier) {
        boolean lostItsName = !now.name().equals(earlier.name())
                && now.host().isEmpty()
                && !earlier.host().isEmpty();
        return lostItsName
                ? new LinkEnd(
                        now.kind(), earlier.name(), now.guid(), now.port(), now.lid(), earlier.naming(), now.label())
                : now;
    }

    private static @Nullable LinkRate better(@Nullable LinkRate earlier, @Nullable LinkRate now) {
        return earlier == null || (now != null && now.dataBytesPerSecond() > earlier.dataBytesPerSecond())
                ? now
                : earlier;
    }
}
