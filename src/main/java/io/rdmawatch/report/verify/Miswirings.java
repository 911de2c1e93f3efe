package io.rdmawatch.report.verify;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.CableTask;
import io.rdmawatch.model.cabling.CablingComparison;
import io.rdmawatch.model.cabling.CablingComparison.Change;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Cable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words the cables that end in other ports than planned, with the moves that repair them. */
final class Miswirings {
    private static final int MAX_MOVES_TOLD = 4;

    /** A cable stays in {@code stays}, and its other end is now in {@code now}. */
    private record Move(PlannedCable planned, PlannedEnd stays, LinkEnd now) {}

    private final CablingComparison<PlannedCable, Cable> comparison;
    private final Faults faults;

    Miswirings(CablingComparison<PlannedCable, Cable> comparison, Faults faults) {
        this.comparison = comparison;
        this.faults = faults;
    }

    /** Either end of each cable could move. Those that lie on the fewest devices do, and between equals those on switches. */
    void addSwap(Change<PlannedCable, Cable> swap) {
        PlannedCable first = swap.expected().getFirst();
        List<Move> moves = Stream.of(first.a(), first.b())
                .map(this::movesKeeping)
                .min(Comparator.comparingLong(each -> each.stream()
                        .map(move -> Faults.boxOf(move.now))
                        .distinct()
                        .count()))
                .orElseThrow();
        List<CableTask> tasks = moves.stream().map(this::taskOf).toList();
        boolean harmless = moves.stream()
                .allMatch(move -> move.now.kind() == NodeKind.SWITCH
                        && Faults.boxOf(move.now)
                                .equals(move.planned.opposite(move.stays).box()));
        String title = Faults.names(
                tasks.stream().map(task -> task.found().orElseThrow().device()).toList());
        String action = tasks.size() == 2
                ? "Exchange the plugs in " + tasks.getFirst().found().orElseThrow() + " and "
                        + tasks.getLast().found().orElseThrow() + "."
                : tasks.size() <= MAX_MOVES_TOLD
                        ? tasks.stream().map(Miswirings::instruction).collect(Collectors.joining(" "))
                        : "Move each cable's second end from where it goes to where it should go.";
        faults.add(Fault.of(
                        FindingKind.SWAPPED,
                        harmless ? Health.DEGRADED : Health.UNHEALTHY,
                        title,
                        Wording.count(tasks.size(), "cable") + " have exchanged their ends at " + title
                                + (harmless ? ". Each still joins the planned devices." : "."),
                        Faults.hostsOf(swap.found()),
                        tasks)
                .withAction(action));
    }

    void add(Mismatches.Pair pair) {
        CableTask task = taskOf(pair);
        PlannedCable planned = pair.planned();
        boolean samePair = pair.joinsSameDevices();
        String text =
                task.end().name() + " goes to " + task.found().orElseThrow().name() + ", and the plan has "
                        + task.expected().orElseThrow().name() + ".";
        String action = instruction(task);
        if (planned.ends().stream()
                .noneMatch(end ->
                        pair.found().ends().stream().anyMatch(real -> real.id().equals(end.id())))) {
            text = faults.describe(pair.found().a()).name() + " goes to "
                    + faults.describe(pair.found().b()).name() + ", and the plan has "
                    + faults.describe(planned.a()).name() + " to "
                    + faults.describe(planned.b()).name() + ".";
            action = "Move both ends to the planned ports, or correct the plan.";
        }
        for (PlannedEnd end : planned.ends()) {
            if (end.found().isEmpty()) {
                text += " "
                        + (end.is(PlannedEnd.State.NO_DEVICE)
                                ? end.device()
                                : faults.describe(end).name()) + " is not on the fabric.";
                action = "If the plan has the wrong name, correct it. If not: " + action;
            } else if (comparison
                    .foundAt(end.id())
                    .filter(other -> !other.equals(pair.found()))
                    .isPresent()) {
                text += " Another cable is in " + faults.describe(end).name() + " now.";
            }
        }
        boolean harmless = samePair && !planned.a().isHost();
        faults.add(Fault.of(
                        samePair ? FindingKind.WRONG_PORT : FindingKind.WRONG_NEIGHBOR,
                        samePair ? Health.DEGRADED : Health.UNHEALTHY,
                        faults.describe(planned.a()).name(),
                        text + (harmless ? " Traffic between the two switches is not affected." : ""),
                        Stream.concat(planned.hosts(), Faults.hostsOf(List.of(pair.found())).stream())
                                .toList(),
                        List.of(task))
                .withAction(action));
    }

    /** The end that stays is the one in its planned port, or else on its planned device. */
    CableTask taskOf(Mismatches.Pair pair) {
        PlannedCable planned = pair.planned();
        Cable found = pair.found();
        PlannedEnd stays = planned.ends().stream()
                .filter(end -> end.id().equals(found.a().id())
                        || end.id().equals(found.b().id()))
                .findFirst()
                .orElse(planned.a());
        boolean atB = stays.id().equals(found.b().id())
                || (!stays.id().equals(found.a().id()) && !stays.box().equals(Faults.boxOf(found.a())));
        return taskOf(new Move(planned, stays, atB ? found.a() : found.b()));
    }

    private List<Move> movesKeeping(PlannedEnd start) {
        var moves = new ArrayList<Move>();
        PlannedEnd stays = start;
        do {
            PlannedCable planned = comparison.expectedAt(stays.id()).orElseThrow();
            Cable found = comparison.foundAt(stays.id()).orElseThrow();
            LinkEnd now = found.a().id().equals(stays.id()) ? found.b() : found.a();
            moves.add(new Move(planned, stays, now));
            // The next to move is the cable that belongs where this one is.
            PlannedCable displaced = comparison.expectedAt(now.id()).orElseThrow();
            stays = displaced.a().id().equals(now.id()) ? displaced.b() : displaced.a();
        } while (!stays.id().equals(start.id()));
        return moves;
    }

    private CableTask taskOf(Move move) {
        return new CableTask(
                faults.describe(move.stays),
                Optional.of(faults.describe(move.planned.opposite(move.stays))),
                Optional.of(faults.describe(move.now)),
                move.planned.row().label(),
                move.planned.row().origin());
    }

    private static String instruction(CableTask task) {
        return "Move the plug in " + task.found().orElseThrow() + " to "
                + task.expected().orElseThrow() + ".";
    }
}
