package io.rdmawatch.report.verify;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.CableTask;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.cabling.Termination;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.cabling.Wiring.Host;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Cable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Adapters on another leaf than those of like hosts. */
final class RailRules {
    private record Stray(Cable cable, RailGroup group, LinkEnd home) {
        long leaf() {
            return cable.b().guid();
        }

        String rail() {
            return Wiring.railOf(cable.a());
        }
    }

    private final List<RailGroup> groups;
    private final Faults faults;
    private final Map<Long, Set<String>> railsOfLeaf = new HashMap<>();

    /** The groups are those of one kind of host. */
    RailRules(List<RailGroup> groups, Faults faults) {
        this.groups = groups;
        this.faults = faults;
        groups.forEach(group -> group.homes()
                .forEach((rail, leaf) -> railsOfLeaf
                        .computeIfAbsent(leaf.guid(), _ -> new LinkedHashSet<>())
                        .add(rail)));
    }

    /** Gives the hosts that have several adapters and no majority to be compared with. */
    List<Host> check() {
        var strays = new ArrayList<Stray>();
        var unchecked = new ArrayList<Host>();
        int conforming = 0;
        for (RailGroup group : groups) {
            for (Host host : group.hosts()) {
                List<Cable> misplaced = group.fitOf(host).misplaced();
                misplaced.forEach(cable ->
                        strays.add(new Stray(cable, group, group.homeOf(cable).orElseThrow())));
                if (host.cables().stream()
                                .allMatch(cable -> group.hasLeaf(cable.b().guid()))
                        && misplaced.isEmpty()) {
                    conforming++;
                } else if (misplaced.isEmpty()) {
                    unchecked.add(host);
                }
            }
        }
        List<Host> all =
                groups.stream().flatMap(group -> group.hosts().stream()).toList();
        if (conforming * 2 <= all.size()) {
            return all.stream().filter(host -> host.leaves().size() > 1).toList();
        }
        dropThoseWithoutRoom(strays, all);
        causesOf(strays).forEach(this::add);
        return unchecked.stream().filter(host -> host.leaves().size() > 1).toList();
    }

    /** Where leaves were filled one after the other, an adapter whose peers' leaf is full is where it has to be. */
    private static void dropThoseWithoutRoom(List<Stray> strays, List<Host> hosts) {
        var taken = new HashMap<Long, Integer>();
        hosts.forEach(
                host -> host.cables().forEach(cable -> taken.merge(cable.b().guid(), 1, Integer::sum)));
        int full = Collections.max(taken.values());
        for (boolean dropped = true; dropped; ) {
            Set<Long> freed = strays.stream().map(Stray::leaf).collect(Collectors.toSet());
            dropped = strays.removeIf(
                    stray -> taken.getOrDefault(stray.home.guid(), 0) == full && !freed.contains(stray.home.guid()));
        }
    }

    /** A host's strays are one cause, and so are two lone ones that are on each other's leaves. */
    private static List<List<Stray>> causesOf(List<Stray> strays) {
        var causes = new ArrayList<List<Stray>>();
        var waiting = new HashMap<List<Long>, List<Stray>>();
        for (List<Stray> ofHost :
                Majority.groupBy(strays, stray -> stray.cable.a().host()).values()) {
            Stray first = ofHost.getFirst();
            List<Stray> partner = ofHost.size() == 1 ? waiting.remove(List.of(first.home.guid(), first.leaf())) : null;
            if (partner != null) {
                partner.add(first);
            } else {
                causes.add(ofHost);
                if (ofHost.size() == 1) {
                    waiting.put(List.of(first.leaf(), first.home.guid()), ofHost);
                }
            }
        }
        return causes;
    }

    private void add(List<Stray> strays) {
        List<Cable> cables = strays.stream().map(Stray::cable).toList();
        List<CableTask> tasks = strays.stream()
                .map(stray -> new CableTask(
                        faults.describe(stray.cable.a()),
                        Optional.of(faults.describe(stray.home)),
                        Optional.of(faults.describe(stray.cable.b())),
                        "",
                        ""))
                .toList();
        boolean wrongRail = strays.stream()
                .anyMatch(stray -> !railsOfLeaf
                        .getOrDefault(stray.leaf(), Set.of(stray.rail()))
                        .contains(stray.rail()));
        List<String> hosts =
                cables.stream().map(cable -> cable.a().host()).distinct().toList();
        boolean crossed = strays.size() == 2
                && strays.getFirst().leaf() == strays.getLast().home.guid()
                && strays.getLast().leaf() == strays.getFirst().home.guid();
        String text = strays.size() > 2
                ? hosts.getFirst() + " has " + strays.size() + " adapters on other leaves than its peers have them."
                : strays.stream().map(this::evidence).collect(Collectors.joining(" "));
        String action;
        if (crossed) {
            Function<CableTask, Termination> plug =
                    hosts.size() == 1 ? CableTask::end : task -> task.found().orElseThrow();
            action = "Exchange the plugs in " + plug.apply(tasks.getFirst()) + " and " + plug.apply(tasks.getLast())
                    + ".";
        } else if (strays.size() == 1) {
            action = "Move the plug in " + tasks.getFirst().found().orElseThrow() + " to "
                    + strays.getFirst().home.shortName() + ".";
        } else {
            action = (strays.size() == strays.getFirst().group.homes().size()
                            ? "All of its adapters differ, so first check that the host numbers them as its peers do. If it does, move"
                            : "Move")
                    + " each cable to the leaf where it should go.";
        }
        faults.add(Fault.of(
                        wrongRail ? FindingKind.WRONG_RAIL : FindingKind.WRONG_GROUP,
                        Health.DEGRADED,
                        Wording.list(hosts),
                        text + " That traffic goes through the spines, which slows jobs and raises no error.",
                        hosts,
                        tasks)
                .withAction(action));
    }

    private String evidence(Stray stray) {
        Set<String> rails = railsOfLeaf.get(stray.leaf());
        String leaf = stray.cable.b().shortName();
        long peers = stray.group.hosts().stream()
                .flatMap(host -> host.cables().stream())
                .filter(cable -> cable.b().guid() == stray.home.guid()
                        && Wiring.railOf(cable.a()).equals(stray.rail()))
                .count();
        return faults.describe(stray.cable.a()).name() + " is on " + leaf
                + (rails == null
                        ? ""
                        : stray.group.hasLeaf(stray.leaf())
                                ? ", the leaf of " + Wording.list(rails)
                                : ", a leaf of another group")
                + ", while " + Wording.count(peers) + " hosts of its group have it on " + stray.home.shortName() + ".";
    }
}
