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
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Hosts with fewer adapters on the fabric than like hosts. */
final class MissingRails {
    private final Wiring wiring;
    private final Faults faults;
    private final List<RailGroup> groups;
    private final List<Host> hosts;
    private final Map<List<String>, List<Host>> byRails;

    private final Set<String> commonRails = new HashSet<>();

    /** For each leaf, how many of its ports lead to what may be an adapter that seems to be missing. */
    private final Map<Long, Integer> unexplained = new HashMap<>();

    /** The groups are those of one kind of host. */
    MissingRails(Wiring wiring, List<RailGroup> groups, Faults faults) {
        this.wiring = wiring;
        this.faults = faults;
        this.groups = groups;
        hosts = groups.stream().flatMap(group -> group.hosts().stream()).toList();
        byRails = Majority.groupBy(hosts, Host::rails);
        byRails.forEach((rails, alike) -> commonRails.addAll(alike.size() >= Majority.MIN_PEERS ? rails : List.of()));
    }

    void check() {
        // Between two halves, the one with more adapters counts: leaves fail more often than like hosts are built
        // unlike.
        List<Host> model = byRails.values().stream()
                .filter(alike -> alike.size() >= Majority.MIN_PEERS && alike.size() * 2 >= hosts.size())
                .max(Comparator.comparingInt(alike -> alike.getFirst().cables().size()))
                .orElse(List.of());
        for (RailGroup group : groups) {
            boolean lacksLeaf = !model.isEmpty() && addMissingLeaf(group, model);
            for (Host host : group.hosts()) {
                if (!group.homes().isEmpty()) {
                    addMissing(host, group.fitOf(host).lacking(), group.homes().size(), group);
                } else if (!lacksLeaf && Majority.isClear(model.size(), hosts.size())) {
                    addMissing(
                            host,
                            lacking(host, model.getFirst()),
                            model.getFirst().cables().size(),
                            group);
                }
            }
        }
    }

    /** Where its adapters have other names than the model's, those that it lacks have none. */
    private static List<String> lacking(Host host, Host model) {
        List<String> rails = host.rails();
        int count = Math.max(0, model.cables().size() - rails.size());
        List<String> names =
                model.rails().stream().filter(rail -> !rails.contains(rail)).toList();
        return names.size() == count ? names : Collections.nCopies(count, "");
    }

    /** Whether no host of the group has some rail, and so its leaf is the one cause. */
    private boolean addMissingLeaf(RailGroup group, List<Host> model) {
        Host usual = model.getFirst();
        Set<String> present =
                group.hosts().stream().flatMap(host -> host.rails().stream()).collect(Collectors.toSet());
        List<String> lacking =
                usual.rails().stream().filter(rail -> !present.contains(rail)).toList();
        int count = usual.cables().size();
        boolean few =
                lacking.size() * 2 < count || (lacking.size() == 1 && Majority.isClear(model.size(), hosts.size()));
        if (group.hosts().size() < 2
                || lacking.isEmpty()
                || !few
                || present.size() >= count
                || group.hosts().getFirst().leaves().size() >= usual.leaves().size()) {
            return false;
        }
        List<String> names = group.hosts().stream().map(Host::name).toList();
        faults.add(Fault.of(
                FindingKind.MISSING_LEAF,
                Health.DEGRADED,
                "the leaf for " + Wording.list(lacking) + " of " + Faults.names(names),
                "None of the " + names.size() + " hosts " + Faults.names(names) + " has " + Wording.list(lacking)
                        + " on the fabric, while "
                        + Wording.count(model.size())
                        + " like hosts do. The leaf of that rail is off or cut off. The group's other leaves are "
                        + Wording.list(group.hosts().getFirst().cables().stream()
                                .map(cable -> cable.b().shortName())
                                .distinct()
                                .toList())
                        + ".",
                names,
                group.hosts().stream()
                        .flatMap(host -> lacking.stream().map(rail -> task(host, rail, Optional.empty())))
                        .toList()));
        return true;
    }

    private void addMissing(Host host, List<String> lacking, int usual, RailGroup group) {
        // A host with few adapters was built so if others have the same, or if they are named as none of its peers'.
        boolean byDesign = host.cables().size() * 2 <= usual
                && (byRails.getOrDefault(host.rails(), List.of()).size() >= Majority.MIN_PEERS
                        || host.rails().stream().noneMatch(commonRails::contains));
        if (byDesign) {
            return;
        }
        List<CableTask> tasks = lacking.stream()
                .filter(rail -> !mayBeThere(group.homes().get(rail), host))
                .map(rail -> task(
                        host, rail, Optional.ofNullable(group.homes().get(rail)).map(faults::describe)))
                .toList();
        List<String> names = tasks.stream()
                .map(task -> task.end().port()
                        + task.expected().map(leaf -> " on " + leaf.device()).orElse(""))
                .filter(name -> !name.isEmpty())
                .toList();
        if (!tasks.isEmpty()) {
            faults.add(Fault.of(
                    FindingKind.MISSING_RAIL,
                    Health.DEGRADED,
                    host.name(),
                    host.name() + " has " + Wording.count(host.cables().size(), "adapter")
                            + " on the fabric, while like hosts have " + usual + "."
                            + (names.isEmpty() ? "" : " It lacks " + Wording.list(names) + "."),
                    List.of(host.name()),
                    tasks));
        }
    }

    /** An adapter without a name, or one that did not respond, has its own finding, and stands in for one that is missing. */
    private boolean mayBeThere(@Nullable LinkEnd home, Host host) {
        return (home != null ? Set.of(home.guid()) : host.leaves()).stream().anyMatch(leaf -> {
            int left = unexplained.computeIfAbsent(leaf, this::anonymousOn);
            unexplained.put(leaf, left - 1);
            return left > 0;
        });
    }

    private int anonymousOn(long leaf) {
        return Coverage.unresponsivePorts(wiring.topology(), leaf)
                + (int) wiring.switchOf(leaf).stream()
                        .flatMap(each -> each.hostCables().stream())
                        .filter(cable -> NameRules.isUnnamed(cable.a()))
                        .count();
    }

    private static CableTask task(Host host, String rail, Optional<Termination> leaf) {
        return new CableTask(new Termination(host.name(), rail), leaf, Optional.empty(), "", "");
    }
}
