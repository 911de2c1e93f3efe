package io.rdmawatch.report.verify;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.CableTask;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.cabling.Termination;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.cabling.Wiring.Switch;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Cable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The shape of a fat tree. A missing cable is told from its lower end. */
final class TreeRules {
    private final Wiring wiring;
    private final HostKinds kinds;
    private final Faults faults;
    private final StrayLinks strays;
    private final Map<Long, Set<Long>> lackedUppers = new HashMap<>();

    TreeRules(Wiring wiring, HostKinds kinds, Faults faults) {
        this.wiring = wiring;
        this.kinds = kinds;
        this.faults = faults;
        strays = new StrayLinks(wiring);
    }

    void check() {
        if (!strays.isTree()) {
            faults.cannotCheck("Links within a level of switches, since so many have them that this is no fat tree.");
        }
        Majority.groupBy(wiring.switches(), Switch::level).values().forEach(level -> check(uplinksOf(level)));
        strays.addTo(faults, guid -> lackedUppers.getOrDefault(guid, Set.of()));
    }

    /** Leaves with like hosts vote among themselves where they are enough, so that a few for storage cost them no majority. */
    private List<Uplinks> uplinksOf(List<Switch> level) {
        var uplinks = new LinkedHashMap<Long, Uplinks>();
        Uplinks.ofLevel(level, wiring).forEach(each -> uplinks.put(each.of().guid(), each));
        Majority.groupBy(level, this::kindOfHostsOn).forEach((kind, alike) -> {
            if (!kind.isEmpty() && alike.size() < level.size()) {
                Uplinks.ofLevel(alike, wiring).stream()
                        .filter(each -> each.usual() > 0)
                        .forEach(each -> uplinks.put(each.of().guid(), each));
            }
        });
        return List.copyOf(uplinks.values());
    }

    private void check(List<Uplinks> level) {
        level.forEach(each -> lackedUppers.put(each.of().guid(), each.lacking().keySet()));
        List<Uplinks> complete =
                level.stream().filter(each -> each.count() == each.usual()).toList();
        Set<String> usualKinds =
                complete.stream().map(each -> kindOfHostsOn(each.of())).collect(Collectors.toSet());
        double usualLoad = complete.stream()
                .mapToDouble(each -> (double) each.downlinks() / each.count())
                .max()
                .orElse(0);
        var fewer = new ArrayList<Uplinks>();
        var uneven = new ArrayList<Uplinks>();
        var unlike = new ArrayList<String>();
        for (Uplinks each : level) {
            int lacking = each.usual() - each.count();
            boolean otherHosts = !usualKinds.contains(kindOfHostsOn(each.of()));
            if (strays.hangsOnTheCore(each.of())) {
                unlike.add(each.of().name());
            } else if (lacking > excused(each) && !isEdge(each)) {
                if (lacking > 1
                        && (otherHosts
                                || (lacking * 2 >= each.usual() && each.downlinks() <= usualLoad * each.count()))) {
                    unlike.add(each.of().name());
                } else {
                    fewer.add(each);
                }
            } else if (lacking == 0 && each.uneven()) {
                // A spine for service hosts may reach only some of the core.
                if (each.of().level() > 0
                        && each.lacking().size() > 2
                        && each.lacking().size() * 2 >= each.usual()) {
                    unlike.add(each.of().name());
                } else {
                    uneven.add(each);
                }
            }
        }
        addFewer(fewer);
        addUneven(uneven);
        if (!unlike.isEmpty()) {
            faults.cannotCheck("The uplinks of " + Faults.names(unlike)
                    + ". They differ so much from the others, and serve other or fewer hosts, that it may be meant.");
        }
        List<String> unvoted = level.stream()
                .filter(each ->
                        each.usual() == 0 && each.count() > 0 && each.of().level() == 0)
                .map(each -> each.of().name())
                .toList();
        if (!unvoted.isEmpty()) {
            faults.cannotCheck(
                    "The uplinks of " + Faults.names(unvoted) + ", for want of a clear majority of like leaves.");
        }
    }

    /** A cable that went astray, or leads to something unresponsive, has its own finding. */
    private int excused(Uplinks each) {
        return strays.at(each.of().guid())
                + each.lacking().keySet().stream().mapToInt(strays::at).sum()
                + Coverage.unresponsivePorts(wiring.topology(), each.of().guid());
    }

    /** A small switch below a leaf, or one in a part without hosts, only seems to be high up. */
    private static boolean isEdge(Uplinks each) {
        return each.count() == 0
                && (each.of().level() > 1
                        || (each.of().level() == 1 && !each.of().hostCables().isEmpty()));
    }

    private String kindOfHostsOn(Switch leaf) {
        return Majority.commonest(leaf.hostCables(), cable -> kinds.of(cable.a().host()))
                .map(Map.Entry::getKey)
                .orElse("");
    }

    /** Where several switches lack cables to the same one above, that one is the cause. */
    private void addFewer(List<Uplinks> fewer) {
        Majority.groupBy(fewer, each -> each.lacking().keySet()).forEach((uppers, alike) -> {
            if (uppers.size() == 1 && alike.size() >= Majority.MIN_PEERS) {
                String upper = nameOf(uppers.iterator().next());
                faults.add(Fault.of(
                        FindingKind.FEWER_UPLINKS,
                        Health.DEGRADED,
                        upper,
                        upper + " has fewer cables to "
                                + Faults.names(alike.stream()
                                        .map(each -> each.of().name())
                                        .toList()) + " than to their peers.",
                        hostsOn(alike),
                        alike.stream().flatMap(each -> tasks(each).stream()).toList()));
            } else {
                alike.forEach(each -> faults.add(Fault.of(
                        FindingKind.FEWER_UPLINKS,
                        Health.DEGRADED,
                        each.of().name(),
                        each.of().name() + " has " + Wording.count(each.count(), "uplink") + " while its peers have "
                                + each.usual() + ", so it has "
                                + Math.round(100.0 * (each.usual() - each.count()) / each.usual())
                                + " % less bandwidth upwards."
                                + (each.lacking().isEmpty() ? "" : " It lacks " + cables(each.lacking()) + "."),
                        hostsOn(List.of(each)),
                        tasks(each))));
            }
        });
    }

    /** Two switches of which each has what the other lacks have had cables swapped. */
    private void addUneven(List<Uplinks> uneven) {
        Majority.groupBy(
                        uneven,
                        each -> each.lacking().isEmpty()
                                ? Set.of(each.of().guid())
                                : new HashSet<>(List.of(each.lacking(), each.surplus())))
                .values()
                .forEach(alike -> faults.add(Fault.of(
                        FindingKind.UNEVEN_UPLINKS,
                        Health.DEGRADED,
                        Faults.names(
                                alike.stream().map(each -> each.of().name()).toList()),
                        alike.stream().limit(2).map(this::unevenness).collect(Collectors.joining(" "))
                                + (alike.size() > 2 ? " The others differ alike." : ""),
                        hostsOn(alike),
                        alike.stream().flatMap(each -> tasks(each).stream()).toList())));
    }

    private String unevenness(Uplinks each) {
        return each.of().name() + " has as many uplinks as its peers, but "
                + (each.lacking().isEmpty() || each.surplus().isEmpty()
                        ? "spread less evenly."
                        : "lacks " + cables(each.lacking()) + " and has " + cables(each.surplus()) + " too many.");
    }

    /** Each lacking cable, with a surplus one that could take its place. */
    private List<CableTask> tasks(Uplinks each) {
        Iterator<Cable> spare = each.surplus().entrySet().stream()
                .flatMap(more -> each.of().trunks().reversed().stream()
                        .filter(link -> link.b().guid() == more.getKey())
                        .limit(more.getValue()))
                .iterator();
        var tasks = new ArrayList<CableTask>();
        each.lacking().forEach((upper, count) -> {
            for (int i = 0; i < count; i++) {
                Optional<Cable> found = spare.hasNext() ? Optional.of(spare.next()) : Optional.empty();
                tasks.add(new CableTask(
                        faults.describe(found.map(Cable::a).orElse(each.of().end())),
                        Optional.of(new Termination(nameOf(upper), "")),
                        found.map(link -> faults.describe(link.b())),
                        "",
                        ""));
            }
        });
        return tasks;
    }

    private String cables(Map<Long, Integer> counts) {
        return Wording.list(counts.entrySet().stream()
                .map(to -> Wording.count(to.getValue(), "cable") + " to " + nameOf(to.getKey()))
                .toList());
    }

    private static List<String> hostsOn(List<Uplinks> switches) {
        return Faults.hostsOf(switches.stream()
                .flatMap(each -> each.of().hostCables().stream())
                .toList());
    }

    private String nameOf(long guid) {
        return wiring.switchOf(guid).orElseThrow().name();
    }
}
