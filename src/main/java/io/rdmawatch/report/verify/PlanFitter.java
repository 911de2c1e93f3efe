package io.rdmawatch.report.verify;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.NameOrder;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.WireName;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.cabling.PortScheme;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.report.verify.PlannedEnd.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Fits a plan to a fabric. It learns what the plan calls by other names, and refuses a plan that contradicts itself or is being
 * misread, before anything is compared.
 */
final class PlanFitter {
    /** Leaves are recognised by their hosts, spines by their leaves, and so on. */
    private static final int MAX_ROUNDS = 4;

    /** Two swapped cables must never look like another way to write ports. */
    private static final int MIN_GAIN = 4;

    private final Wiring wiring;
    private final Plan plan;
    private final FabricNames names;
    private final Map<PortId, LinkEnd> farEnds = new HashMap<>();
    private final Map<String, String> learntAdapters = new TreeMap<>(NameOrder::compare);
    private final Map<String, Long> recognised = new TreeMap<>(NameOrder::compare);

    PlanFitter(Wiring wiring, Plan plan) {
        this.wiring = wiring;
        this.plan = plan;
        names = new FabricNames(wiring);
        for (Cable cable : wiring.links()) {
            farEnds.put(cable.a().id(), cable.b());
            farEnds.put(cable.b().id(), cable.a());
        }
    }

    /** Each planned cable once. Throws {@link OperatorException} for a plan that cannot be compared. */
    List<PlannedCable> fit(Faults faults) {
        PortScheme scheme = plan.reading().ports().orElse(PortScheme.MODEL);
        List<PlannedCable> cables = lookUp(scheme, Map.of());
        for (int round = 0; round < MAX_ROUNDS && learnFrom(cables); round++) {
            cables = lookUp(scheme, Map.of());
        }
        if (cables.stream()
                .allMatch(cable -> cable.ends().stream()
                        .allMatch(end -> end.is(State.NO_DEVICE) || (end.is(State.FOREIGN_NAME) && !end.isHost())))) {
            throw new OperatorException(
                    "none of the plan's " + Wording.count(cables.size(), "cable")
                            + " has a device on this fabric: the plan has names such as '"
                            + plan.rows().getFirst().a().device() + "', and the fabric such as '"
                            + Wiring.terminationOf(wiring.links().getFirst().a())
                                    .device() + "'",
                    "check that it is this subnet's plan, and name the devices alike or with --ibnetdiscover.node-name-map");
        }
        refuseMisreading(cables, scheme);
        tellWhatWasLearnt(faults);
        return distinct(AbsentHosts.marked(cables));
    }

    private List<PlannedCable> lookUp(PortScheme scheme, Map<String, String> moreAdapters) {
        return reading(scheme, moreAdapters).cables(plan.rows());
    }

    private PlanLookup reading(PortScheme scheme, Map<String, String> moreAdapters) {
        var adapters = new HashMap<>(learntAdapters);
        adapters.putAll(moreAdapters);
        plan.reading()
                .adapters()
                .forEach((port, rail) -> adapters.put(
                        PlanLookup.adapterKey(port), PortText.of(rail).rail()));
        return new PlanLookup(wiring.topology(), names, plan, scheme, adapters, recognised);
    }

    /** Whether there was anything to learn. */
    private boolean learnFrom(List<PlannedCable> cables) {
        int before = learntAdapters.size() + recognised.size();
        adaptersByVote(cables, end -> end.is(State.FOREIGN_NAME)).forEach(learntAdapters::putIfAbsent);
        Set<Long> claimed = cables.stream()
                .flatMap(cable -> cable.ends().stream())
                .flatMap(end -> end.found().stream())
                .map(LinkEnd::guid)
                .collect(Collectors.toCollection(HashSet::new));
        Majority.groupBy(
                        sightings(cables, end -> !end.isHost() && (end.is(State.NO_DEVICE) || end.is(State.AMBIGUOUS))),
                        seen -> FabricNames.keyOf(seen.planned.device()))
                .forEach((name, seen) -> Majority.commonest(seen, each -> each.found.wholeDevice())
                        .filter(top -> top.getKey().kind() == NodeKind.SWITCH && top.getValue() * 2 > seen.size())
                        .filter(top -> top.getValue() >= Majority.MIN_PEERS
                                || NameRules.isFactoryName(top.getKey().name()))
                        .filter(top -> claimed.add(top.getKey().guid()))
                        .ifPresent(top -> recognised.put(name, top.getKey().guid())));
        return learntAdapters.size() + recognised.size() > before;
    }

    /** What is at the far end of a port from which the plan has a cable to this end. */
    private record Sighting(PlannedEnd planned, LinkEnd found) {}

    private List<Sighting> sightings(List<PlannedCable> cables, Predicate<PlannedEnd> wanted) {
        return cables.stream()
                .flatMap(cable -> cable.ends().stream()
                        .filter(wanted)
                        .flatMap(end -> Stream.ofNullable(
                                        farEnds.get(cable.opposite(end).id()))
                                .map(far -> new Sighting(end, far))))
                .toList();
    }

    /** For each of the plan's names for a host port, the adapter that most hosts have in its place. */
    private Map<String, String> adaptersByVote(List<PlannedCable> cables, Predicate<PlannedEnd> wanted) {
        var adapters = new TreeMap<String, String>(NameOrder::compare);
        List<Sighting> onOwnHost = sightings(cables, end -> end.isHost() && wanted.test(end)).stream()
                .filter(seen -> seen.planned.box().equals(Faults.boxOf(seen.found)))
                .toList();
        Majority.groupBy(
                        onOwnHost,
                        seen -> PlanLookup.adapterKey(seen.planned.written().port()))
                .forEach((port, seen) -> Majority.commonest(seen, each -> FabricNames.keyOf(Wiring.railOf(each.found)))
                        .filter(top -> top.getValue() * 2 > seen.size())
                        .ifPresent(top -> adapters.put(port, top.getKey())));
        return adapters;
    }

    private void refuseMisreading(List<PlannedCable> cables, PortScheme scheme) {
        long fitting = fitting(cables);
        long misfits = cables.stream()
                        .filter(cable -> !cable.has(State.NO_DEVICE) && !cable.has(State.FOREIGN_NAME))
                        .count()
                - fitting;
        if (misfits < MIN_GAIN) {
            return;
        }
        List<Plan.Row> unmet = cables.stream()
                .filter(cable -> !fits(cable))
                .map(PlannedCable::row)
                .toList();
        long best = fitting;
        String reading = "";
        for (PortScheme other : plan.reading().ports().isPresent() ? List.of(scheme) : List.of(PortScheme.values())) {
            if (!mayGain(other, unmet)) {
                continue;
            }
            List<PlannedCable> read = other == scheme ? cables : lookUp(other, Map.of());
            String words = other == scheme
                    ? ""
                    : "its switch ports are read " + other.meaning + " (--plan.ports "
                            + WireName.of(other).replace('_', '-') + ")";
            long fits = fitting(read);
            Map<String, String> adapters =
                    plan.reading().adapters().isEmpty() ? adaptersByVote(read, PlanFitter::isNumber) : Map.of();
            long fitsRenamed = adapters.isEmpty() ? 0 : fitting(lookUp(other, adapters));
            if (fitsRenamed >= fits + MIN_GAIN) {
                fits = fitsRenamed;
                words += (words.isEmpty() ? "" : " and ") + "its host ports are other adapters (--plan.adapters "
                        + pairs(adapters) + ")";
            }
            if (fits > best) {
                best = fits;
                reading = words;
            }
        }
        if (best - fitting >= MIN_GAIN && (best - fitting) * 4 >= misfits * 3) {
            throw new OperatorException(
                    "only " + Wording.count(fitting) + " of the plan's " + Wording.count(cables.size(), "cable")
                            + " fit as it is written, and " + Wording.count(best) + " fit if " + reading,
                    "add that flag if the plan means it so, or else --plan.ports model --plan.adapters 1=mlx5_0 to list the faults");
        }
    }

    private static boolean isNumber(PlannedEnd end) {
        return PortText.of(end.written().port()).isNumber();
    }

    /** Spares a large plan with a few faults from being looked up whole in every way. No other adapter name helps a cable to another host. */
    private boolean mayGain(PortScheme scheme, List<Plan.Row> unmet) {
        return sightings(reading(scheme, Map.of()).cables(unmet), _ -> true).stream()
                        .filter(seen -> seen.planned.box().equals(Faults.boxOf(seen.found)))
                        .count()
                >= MIN_GAIN;
    }

    private long fitting(List<PlannedCable> cables) {
        return cables.stream().filter(this::fits).count();
    }

    private boolean fits(PlannedCable cable) {
        LinkEnd far = farEnds.get(cable.a().id());
        return far != null && far.id().equals(cable.b().id());
    }

    private void tellWhatWasLearnt(Faults faults) {
        if (!learntAdapters.isEmpty()) {
            faults.cannotCheck(
                    "Which adapter each host port of the plan is. Each was taken for the one that most hosts have in its place ("
                            + pairs(learntAdapters)
                            + "), so a mistake on all hosts would not show. State them with --plan.adapters.");
        }
        if (!recognised.isEmpty()) {
            faults.cannotCheck(
                    "The names of the switches " + Faults.names(recognised.keySet())
                            + ". No switch has them, so each was recognised by its planned neighbours. Name them in the node name map.");
        }
    }

    private static String pairs(Map<String, String> map) {
        return map.entrySet().stream()
                .map(pair -> pair.getKey() + "=" + pair.getValue())
                .collect(Collectors.joining(","));
    }

    /** A cable may be listed from both of its ends, and in two sheets. */
    private static List<PlannedCable> distinct(List<PlannedCable> cables) {
        var distinct = new ArrayList<PlannedCable>();
        Map<PortId, PlannedCable> byPort = HashMap.newHashMap(cables.size() * 2);
        for (PlannedCable cable : cables) {
            PlannedCable earlier = byPort.get(cable.a().id());
            if (earlier != null
                    && earlier.ports().opposite(cable.a().id()).equals(cable.b().id())
                    && !(earlier.row().sheet().equals(cable.row().sheet())
                            && earlier.row().a().equals(cable.row().a()))) {
                continue;
            }
            for (PlannedEnd end : cable.ends()) {
                String port =
                        "'" + end.written().port() + "' of " + end.written().device();
                // A switch's Ethernet port, such as mgmt0, leads to a device of another network.
                if (end.is(State.NO_SUCH_PORT)
                        && (cable.opposite(end).is(State.PRESENT)
                                || !PortText.of(end.written().port()).numbers().isEmpty())) {
                    throw new OperatorException(
                            cable.row().origin() + ": the port " + port + " is none that this switch has",
                            "correct the row, or say how ports are written with --plan.ports");
                }
                PlannedCable other = byPort.put(end.id(), cable);
                if (other != null && !end.is(State.AMBIGUOUS)) {
                    throw new OperatorException(
                            cable.row().origin() + ": the port " + port + " is used twice, also in "
                                    + other.row().origin(),
                            "correct one of them");
                }
            }
            distinct.add(cable);
        }
        return distinct;
    }
}
