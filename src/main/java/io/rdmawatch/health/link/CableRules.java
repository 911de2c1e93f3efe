package io.rdmawatch.health.link;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.cable.Installation;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.OpenFinding;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.CableState;
import io.rdmawatch.model.links.EndState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Findings from the registers of a link's two ends, and the fresh start of a link whose cable was replaced. */
final class CableRules {
    private static final String REMEMBERED = "When last measured: ";
    private static final List<FindingKind> KINDS =
            List.of(FindingKind.HIGH_BER, FindingKind.MODULE_ALARM, FindingKind.WEAK_LANE);

    private final CableFacts facts;

    /** The open findings of these kinds, by link. */
    private final Map<String, List<OpenFinding>> open;

    private CableRules(CableFacts facts, List<OpenFinding> open) {
        this.facts = facts;
        this.open = open.stream()
                .filter(finding -> KINDS.contains(finding.kind()))
                .collect(Collectors.groupingBy(OpenFinding::subject));
    }

    /** Empty unless cables are read. */
    static Optional<CableRules> in(Observation now, List<OpenFinding> open) {
        return CableFacts.in(now).map(facts -> new CableRules(facts, open));
    }

    /** Without its last readings too, or the link-downs of the replacement itself would be held against the new cable. */
    CableState afresh(CableState cable, long clock) {
        return replacedEnds(cable.cable()).isEmpty()
                ? cable
                : new CableState(
                        cable.cable(),
                        cable.state(),
                        cable.stateFoundAt(),
                        EndState.BLANK,
                        EndState.BLANK,
                        cable.move(),
                        clock);
    }

    Optional<Event> replacement(Cable cable, Instant time) {
        List<String> changes = replacedEnds(cable).stream()
                .map(end -> {
                    List<Installation> stays = facts.history().of(end.id());
                    String part = facts.isOnePiece(end) ? "Cable " : "In " + end + ", module ";
                    return part + (stays.size() > 1 ? stays.get(1).serialNumber() + " " : "") + "was replaced by "
                            + stays.getFirst().serialNumber() + ".";
                })
                .distinct()
                .toList();
        return changes.isEmpty()
                ? Optional.empty()
                : Optional.of(new Event(
                        time,
                        cable.subject(),
                        Event.CABLE_REPLACED,
                        Severity.INFO,
                        cable.subject().title() + ": " + String.join(" ", changes) + " The link starts afresh."));
    }

    /** The second plug of a cable may be read later than the first, and is then no news. */
    private List<LinkEnd> replacedEnds(Cable cable) {
        if (facts.context().replaced().isEmpty()) {
            return List.of();
        }
        List<LinkEnd> ends = cable.ends().stream()
                .filter(end -> facts.context().replaced().contains(end.id()))
                .toList();
        Optional<String> serialOfA = facts.history().current(cable.a().id()).map(Installation::serialNumber);
        boolean secondPlug = ends.size() == 1
                && serialOfA.equals(facts.history().current(cable.b().id()).map(Installation::serialNumber));
        return secondPlug ? List.of() : ends;
    }

    List<Finding> findings(CableView cable) {
        var findings = new ArrayList<Finding>();
        for (FindingKind kind : KINDS) {
            if (cable.isUp() || kind.equals(FindingKind.MODULE_ALARM)) {
                measured(kind, cable).or(() -> remembered(kind, cable)).ifPresent(findings::add);
            }
        }
        return findings;
    }

    /** A reading from before the link last went down may be that of an earlier cable. */
    private Optional<Finding> measured(FindingKind kind, CableView cable) {
        var faults = new ArrayList<ModuleRules.Fault>();
        for (EndView view : cable.ends()) {
            LinkEnd end = view.end();
            Supplier<String> farPart = () -> facts.partIn(cable.opposite(view).end());
            facts.currentReading(end)
                    .flatMap(port -> kind.equals(FindingKind.HIGH_BER)
                            ? ModuleRules.highBer(end, port)
                            : kind.equals(FindingKind.MODULE_ALARM)
                                    ? ModuleRules.alarm(end, port, farPart)
                                    : ModuleRules.weakLane(end, port, farPart))
                    .ifPresent(faults::add);
        }
        if (faults.isEmpty()) {
            return Optional.empty();
        }
        boolean drains = facts.context().mayDrain() && faults.stream().anyMatch(ModuleRules.Fault::severe);
        return Optional.of(cable.finding(
                        kind,
                        drains ? Health.UNHEALTHY : Health.DEGRADED,
                        faults.stream().map(ModuleRules.Fault::text).collect(Collectors.joining(" ")))
                .withAction(faults.stream()
                        .map(ModuleRules.Fault::action)
                        .distinct()
                        .collect(Collectors.joining(" ")))
                .withWeight(faults.stream()
                        .mapToDouble(ModuleRules.Fault::weight)
                        .max()
                        .orElseThrow()));
    }

    /** A finding ends when its end is measured and found well, not when a restart or an unresponsive device leaves it unmeasured. */
    private Optional<Finding> remembered(FindingKind kind, CableView cable) {
        if (open.isEmpty()
                || !cable.isUp()
                || !replacedEnds(cable.next().cable()).isEmpty()) {
            return Optional.empty();
        }
        return open.getOrDefault(cable.subject().id(), List.of()).stream()
                .filter(was -> was.kind().equals(kind)
                        && cable.ends().stream()
                                .anyMatch(end -> was.text().contains(end.end() + ": ") && !canClear(kind, end.end())))
                .findFirst()
                .map(was -> cable.finding(
                        kind,
                        facts.context().mayDrain() ? was.health() : Health.DEGRADED,
                        was.text().startsWith(REMEMBERED) ? was.text() : REMEMBERED + was.text()));
    }

    private boolean canClear(FindingKind kind, LinkEnd end) {
        return facts.currentReading(end)
                .filter(port -> kind.equals(FindingKind.HIGH_BER)
                        ? port.errors() != null && port.errors().isFull()
                        : port.module() != null
                                && (kind.equals(FindingKind.MODULE_ALARM)
                                        || port.recentRatios().isPresent()))
                .isPresent();
    }
}
