package io.rdmawatch.model.links;

import io.rdmawatch.model.Moment;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.finding.OpenFinding;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that one sweep hands to the next.
 *
 * @param topology the one that the cables were last brought up to date with
 */
public record FabricState(List<CableState> cables, Topology topology, Subnet subnet) {
    public static final FabricState BLANK = new FabricState(List.of(), Topology.EMPTY, Subnet.BLANK);

    /**
     * The part that is about no one cable.
     *
     * @param clock milliseconds since the first sweep, which no restart or step of the wall clock sets back
     * @param unresponsive the GUIDs of the devices that gave no counters in the last sweep
     */
    public record Subnet(
            Optional<Moment> sweptAt,
            long clock,
            Set<Long> unresponsive,
            ManagerState manager,
            Optional<Reset> lastReset,
            List<OpenFinding> open) {
        public static final Subnet BLANK =
                new Subnet(Optional.empty(), 0, Set.of(), ManagerState.BLANK, Optional.empty(), List.of());

        public Subnet withOpen(List<OpenFinding> findings) {
            return new Subnet(sweptAt, clock, unresponsive, manager, lastReset, findings);
        }
    }

    /** Counters were cleared, on links that stayed up. */
    public record Reset(long at, String text) {}

    public long clock() {
        return subnet.clock();
    }

    public List<Cable> knownCables() {
        return cables.stream().map(CableState::cable).toList();
    }

    /** Forgets these cables. One that is still there is learnt afresh at the next sweep, at the rate that it has then. */
    public FabricState without(Predicate<Cable> forgotten) {
        List<CableState> kept =
                cables.stream().filter(each -> !forgotten.test(each.cable())).toList();
        Set<String> ended = idsOf(knownCables().stream().filter(forgotten));
        ended.removeAll(idsOf(kept.stream().map(CableState::cable)));
        return new FabricState(
                kept,
                Topology.EMPTY,
                subnet.withOpen(subnet.open().stream()
                        .filter(finding -> !ended.contains(finding.subject()))
                        .toList()));
    }

    /** Nothing that these cables have counted is held against them any more, the link-downs of the repair included. */
    public FabricState repaired(Predicate<Cable> repaired) {
        return new FabricState(
                cables.stream()
                        .map(each -> repaired.test(each.cable())
                                ? each.with(signals -> signals.asOf(0), true, clock() + 1)
                                : each)
                        .toList(),
                topology,
                subnet);
    }

    /** Of the links, and of the devices at their ends. */
    private static Set<String> idsOf(Stream<Cable> cables) {
        return cables.flatMap(cable -> Stream.of(
                        cable.subject().id(),
                        Guid.text(cable.a().guid()),
                        Guid.text(cable.b().guid())))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
