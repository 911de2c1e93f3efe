package io.rdmawatch.report.verify;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.CableTask;
import io.rdmawatch.model.cabling.CablingComparison;
import io.rdmawatch.model.cabling.CablingComparison.Change;
import io.rdmawatch.model.cabling.CablingComparison.Ends;
import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.report.verify.PlannedEnd.State;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares a fabric with its plan. Each planned cable is counted once, and one that cannot be told is never counted as right. */
final class PlanRules {
    private enum Doubt {
        UNNAMED(
                "adapters without a name",
                "to an adapter that has not been given its host's name, and so cannot be compared with the plan.",
                FindingKind.UNNAMED.action()),
        AMBIGUOUS(
                "names that fit several ports",
                "to a port whose name several ports of the fabric have.",
                FindingKind.DUPLICATE_NAME.action()),
        UNREAD(
                "ports that were not read",
                "to a port or a device that did not respond.",
                "Run 'rdmawatch links' to see which devices are unresponsive."),
        OTHER_NETWORK(
                "cables of another network",
                "to ports of which this fabric knows nothing, as those of Ethernet or of another subnet.",
                "If they are InfiniBand cables, name the hosts' ports with --plan.adapters. If not, take them out of the plan.");

        final String title;
        final String text;
        final String action;

        Doubt(String title, String text, String action) {
            this.title = title;
            this.text = text;
            this.action = action;
        }
    }

    private record Doubted(CableTask task, List<String> hosts) {}

    private final Wiring wiring;
    private final Faults faults;
    private final int rows;
    private final List<PlannedCable> planned;
    private final CablingComparison<PlannedCable, Cable> comparison;
    private final Map<Doubt, List<Doubted>> doubts = new EnumMap<>(Doubt.class);

    PlanRules(Wiring wiring, Plan plan, Faults faults) {
        this.wiring = wiring;
        this.faults = faults;
        rows = plan.rows().size();
        planned = new PlanFitter(wiring, plan).fit(faults);
        planned.forEach(faults::learn);
        plan.notes().forEach(faults::cannotCheck);
        comparison = new CablingComparison<>(planned, PlannedCable::ports, wiring.links(), Ends::of);
    }

    CablingReport.Planned check() {
        var miswirings = new Miswirings(comparison, faults);
        Map<Boolean, List<Change<PlannedCable, Cable>>> changes =
                comparison.changes().stream().collect(Collectors.partitioningBy(Change::isExchange));
        int miswired = 0;
        for (Change<PlannedCable, Cable> swap : requireNonNull(changes.get(true))) {
            miswirings.addSwap(swap);
            miswired += swap.expected().size();
        }
        var mismatches = new Mismatches(requireNonNull(changes.get(false)), comparison);
        for (Mismatches.Pair pair : mismatches.pairs) {
            Optional<Doubt> doubt = doubtAbout(pair);
            if (doubt.isPresent()) {
                doubt(
                        doubt.get(),
                        miswirings.taskOf(pair),
                        pair.planned().hosts().toList());
            } else {
                miswirings.add(pair);
                miswired++;
            }
        }
        int missing = addMissing(mismatches.missing);
        for (Cable cable : wiring.links()) {
            if (cable.ends().stream().anyMatch(end -> Coverage.isUnread(wiring.topology(), end.id()))) {
                comparison
                        .same(cable)
                        .ifPresent(same ->
                                doubt(Doubt.UNREAD, taskOf(same), same.hosts().toList()));
            }
        }
        int notChecked = doubts.values().stream().mapToInt(List::size).sum();
        int extra = addUnplanned(mismatches.unplanned);
        doubts.forEach(this::addNotChecked);
        return new CablingReport.Planned(
                rows,
                planned.size(),
                planned.size() - miswired - missing - notChecked,
                miswired,
                missing,
                notChecked,
                extra);
    }

    private Optional<Doubt> doubtAbout(Mismatches.Pair pair) {
        if (pair.planned().has(State.AMBIGUOUS)) {
            return Optional.of(Doubt.AMBIGUOUS);
        }
        return Optional.of(Doubt.UNNAMED)
                .filter(_ -> !pair.planned().a().is(State.PRESENT)
                        && NameRules.isUnnamed(pair.found().a()));
    }

    /** Gives their number. */
    private int addMissing(Collection<PlannedCable> absent) {
        Set<String> behindUnread = absent.stream()
                .filter(this::isUnread)
                .flatMap(cable -> cable.ends().stream())
                .filter(end -> end.is(State.NO_DEVICE) && !end.isHost())
                .map(PlannedEnd::box)
                .collect(Collectors.toSet());
        var missing = new ArrayList<PlannedCable>();
        for (PlannedCable cable : absent) {
            List<String> hosts = cable.hosts().toList();
            if (cable.has(State.AMBIGUOUS)) {
                doubt(Doubt.AMBIGUOUS, taskOf(cable), hosts);
            } else if (!cable.has(State.PRESENT) && (cable.has(State.FOREIGN_NAME) || cable.has(State.NO_SUCH_PORT))) {
                doubt(Doubt.OTHER_NETWORK, taskOf(cable), hosts);
            } else if (isUnread(cable)
                    || behindUnread.contains(cable.a().box())
                    || behindUnread.contains(cable.b().box())) {
                doubt(Doubt.UNREAD, taskOf(cable), hosts);
            } else {
                missing.add(cable);
            }
        }
        // A host that hangs only on an absent switch is absent because of it.
        Majority.groupBy(
                        missing,
                        cable -> absentEnd(cable)
                                .map(PlannedEnd::box)
                                .orElse(cable.a().id().toString()))
                .values()
                .forEach(this::addMissingOfOneCause);
        return missing.size();
    }

    private static Optional<PlannedEnd> absentEnd(PlannedCable cable) {
        return Stream.of(cable.b(), cable.a())
                .filter(end -> end.is(State.NO_DEVICE))
                .findFirst();
    }

    private void addMissingOfOneCause(List<PlannedCable> cables) {
        PlannedCable first = cables.getFirst();
        List<CableTask> tasks = cables.stream().map(this::taskOf).toList();
        List<String> hosts = cables.stream().flatMap(PlannedCable::hosts).toList();
        Optional<String> device = absentEnd(first).map(PlannedEnd::device);
        if (device.isPresent()) {
            faults.add(
                    Fault.of(
                                    FindingKind.MISSING,
                                    Health.UNHEALTHY,
                                    device.get(),
                                    device.get() + " is not on the fabric, and the plan has "
                                            + Wording.count(cables.size(), "cable") + " for it.",
                                    hosts,
                                    tasks)
                            .withAction(
                                    "Check that it is switched on, that its cables are plugged in, and that the plan spells its name as the device does."));
        } else {
            String from = faults.describe(first.a()).name();
            faults.add(Fault.of(
                    FindingKind.MISSING,
                    Health.UNHEALTHY,
                    from,
                    "The cable from " + from + " to "
                            + faults.describe(first.b()).name() + " is missing, or its link is down.",
                    hosts,
                    tasks));
        }
    }

    /** Plans are often partial: only a cable of a kind that the plan has, on a device that it names, is extra. Gives their number. */
    private int addUnplanned(List<Cable> unplanned) {
        Set<String> boxes = planned.stream()
                .flatMap(cable -> cable.ends().stream())
                .map(PlannedEnd::box)
                .collect(Collectors.toSet());
        Set<Boolean> kinds = planned.stream()
                .map(cable -> cable.a().isHost()
                        || cable.a().found().filter(LinkEnd::isHostAdapter).isPresent())
                .collect(Collectors.toSet());
        var extra = new ArrayList<Cable>();
        int outside = 0;
        for (Cable cable : unplanned) {
            if (cable.isInternal()) {
                continue;
            }
            if (!kinds.contains(cable.a().isHostAdapter())
                    || cable.ends().stream().map(Faults::boxOf).noneMatch(boxes::contains)) {
                outside++;
            } else if (NameRules.isUnnamed(cable.a())) {
                doubt(Doubt.UNNAMED, faults.task(cable), List.of());
            } else {
                extra.add(cable);
            }
        }
        if (outside > 0) {
            faults.cannotCheck(Wording.count(outside, "cable") + " in parts of the fabric that the plan leaves out.");
        }
        Function<Cable, Optional<LinkEnd>> stranger = cable -> cable.ends().stream()
                .filter(end -> !boxes.contains(Faults.boxOf(end)))
                .findFirst();
        Majority.groupBy(
                        extra,
                        cable -> stranger.apply(cable)
                                .map(Faults::boxOf)
                                .orElse(cable.a().id().toString()))
                .values()
                .forEach(cables -> addExtra(
                        cables,
                        stranger.apply(cables.getFirst())
                                .map(end -> faults.describe(end).device())));
        return extra.size();
    }

    private void addExtra(List<Cable> cables, Optional<String> stranger) {
        String from = faults.describe(cables.getFirst().a()).name();
        faults.add(Fault.of(
                FindingKind.EXTRA,
                Health.DEGRADED,
                stranger.orElse(from),
                stranger.map(device -> device + " is not in the plan, and has " + Wording.count(cables.size(), "cable")
                                + " to planned devices.")
                        .orElse("The cable from " + from + " to "
                                + faults.describe(cables.getFirst().b()).name() + " is not in the plan."),
                Faults.hostsOf(cables),
                faults.tasks(cables)));
    }

    private boolean isUnread(PlannedCable cable) {
        return cable.ends().stream().anyMatch(end -> Coverage.isUnread(wiring.topology(), end.id()));
    }

    private void doubt(Doubt doubt, CableTask task, List<String> hosts) {
        doubts.computeIfAbsent(doubt, _ -> new ArrayList<>()).add(new Doubted(task, hosts));
    }

    private void addNotChecked(Doubt doubt, List<Doubted> cables) {
        faults.add(Fault.of(
                        FindingKind.NOT_CHECKED,
                        Health.UNKNOWN,
                        doubt.title,
                        Wording.count(cables.size(), "cable")
                                + (cables.size() == 1 ? " leads " : " lead ")
                                + doubt.text,
                        cables.stream().flatMap(each -> each.hosts.stream()).toList(),
                        cables.stream().map(Doubted::task).toList())
                .withAction(doubt.action));
    }

    private CableTask taskOf(PlannedCable cable) {
        return new CableTask(
                faults.describe(cable.a()),
                Optional.of(faults.describe(cable.b())),
                Optional.empty(),
                cable.row().label(),
                cable.row().origin());
    }
}
