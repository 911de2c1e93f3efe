package io.rdmawatch.report;

import io.rdmawatch.model.PortState;
import io.rdmawatch.model.cabling.CablingComparison;
import io.rdmawatch.model.cabling.CablingComparison.Ends;
import io.rdmawatch.model.change.Place;
import io.rdmawatch.model.change.StateChange;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.links.Cable;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells each link that came, went, moved or changed once. The links of a device that came or went are left to that device. */
final class CablingDiffer {
    private final Topology before;
    private final Topology after;
    private final Changes changes;

    /** The earlier links that have been dealt with. */
    private final Set<Cable> told = new HashSet<>();

    CablingDiffer(Topology before, Topology after, Changes changes) {
        this.before = before;
        this.after = after;
        this.changes = changes;
    }

    void compare() {
        List<Cable> earlier = linksOf(before);
        List<Cable> later = linksOf(after);
        var comparison = new CablingComparison<>(earlier, Ends::of, later, Ends::of);
        var untold = new LinkedHashSet<>(later);
        // Adapters first: people say that a host moved to another port, not that a port got another host.
        untold.removeIf(link -> tellStanding(link, link.a().id(), comparison));
        untold.removeIf(link -> tellStanding(link, link.b().id(), comparison));
        earlier.stream()
                .filter(link -> !told.contains(link))
                .flatMap(this::fromLastingPort)
                .forEach(ends -> changes.states.add(StateChange.vanished(
                        placeOf(ends.a(), after),
                        "link",
                        "to " + placeOf(ends.b(), before).label())));
        untold.stream()
                .flatMap(this::fromLastingPort)
                .forEach(ends -> changes.states.add(StateChange.appeared(
                        placeOf(ends.a(), after),
                        "link",
                        "to " + placeOf(ends.b(), after).label())));
    }

    /** A link is told at a port that both states have. */
    private Stream<Ends> fromLastingPort(Cable link) {
        return Stream.of(Ends.of(link), new Ends(link.b().id(), link.a().id()))
                .filter(ends -> before.rowOf(ends.a()) >= 0 && after.rowOf(ends.a()) >= 0)
                .limit(1);
    }

    static Place placeOf(PortId end, Topology topology) {
        Optional<FabricDevice> device = topology.device(end.guid());
        return device.isPresent()
                ? Place.of(device.get(), end.port())
                : new Place("", Guid.text(end.guid()), end.port(), end.toString());
    }

    /** Whether the port was cabled in both states, and so has been told. */
    private boolean tellStanding(Cable link, PortId end, CablingComparison<Cable, Cable> comparison) {
        Cable was = comparison.expectedAt(end).orElse(null);
        if (was == null || !told.add(was)) {
            return false;
        }
        Place place = placeOf(end, after);
        if (comparison.same(link).isEmpty()) {
            changes.states.add(new StateChange(
                    place,
                    StateChange.Kind.MOVED,
                    "link",
                    placeOf(Ends.of(was).opposite(end), before).label(),
                    placeOf(Ends.of(link).opposite(end), after).label()));
        }
        changes.compare(place, "rate", Objects.toString(was.bestRate(), ""), Objects.toString(link.bestRate(), ""));
        changes.compare(place, "state", stateOf(end, before), stateOf(end, after));
        return true;
    }

    private List<Cable> linksOf(Topology topology) {
        return Cable.allIn(topology).stream()
                .filter(link -> link.ends().stream()
                        .allMatch(end -> before.indexOf(end.guid()) >= 0 && after.indexOf(end.guid()) >= 0))
                .sorted(Comparator.comparing(link -> link.a().kind()))
                .toList();
    }

    private static String stateOf(PortId end, Topology topology) {
        int row = topology.rowOf(end);
        PortState state = row < 0 ? PortState.UNKNOWN : topology.portAt(row).state();
        return state == PortState.UNKNOWN ? "" : state.label;
    }
}
