package io.rdmawatch.source.fabric.registers;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.cable.PortReading;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.platform.log.ProblemLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a {@link CableSurvey} up to date. A round reads every port; between rounds, only a port whose link has changed is read, so that
 * the reason for a link-down and the serial number of a new cable come soon.
 */
public final class CableReader {
    private static final int ROUNDS_FOR_SLOW_PAGES = 3;

    /** So that a flapping link is not read for ever. */
    private static final Duration MIN_BETWEEN_READINGS = Duration.ofSeconds(30);

    private final AccessRegisters registers;
    private final Duration interval;
    private final ProblemLog log = new ProblemLog(CableSurvey.SOURCE);
    private final Map<Long, CableErrand.Kept> kept = new HashMap<>();

    private @Nullable CableSurvey survey;
    private Instant roundDueAt = Instant.MIN;
    private long rounds;

    /** With an interval of zero, each call reads everything. */
    public CableReader(AccessRegisters registers, Duration interval) {
        this.registers = registers;
        this.interval = interval;
    }

    /** Reads what is due. If nothing is, it gives the very same survey. */
    public CableSurvey read(FabricSnapshot sweep) {
        Instant now = registers.now();
        CableSurvey before = survey;
        boolean whole = before == null || !now.isBefore(roundDueAt);
        boolean slowPages = whole && (interval.isZero() || rounds++ % ROUNDS_FOR_SLOW_PAGES == 0);
        Topology topology = sweep.topology();
        var due = new LinkedHashMap<Long, List<Integer>>();
        for (int index = 0; index < topology.devices().size(); index++) {
            FabricDevice device = topology.devices().get(index);
            List<Integer> rows = whole ? rowsOf(sweep, index) : changedRows(sweep, index, now);
            if (!rows.isEmpty()) {
                due.put(device.guid(), rows);
            }
        }
        if (before != null && !whole && due.isEmpty()) {
            return before;
        }
        var plan = new CableErrand.Plan(sweep, slowPages, now, new Interner());
        AccessRegisters.Round<CableErrand> round = registers.visit(
                due.keySet().stream()
                        .map(guid -> topology.device(guid).orElseThrow())
                        .toList(),
                visit -> new CableErrand(
                        visit, keptOf(visit.device), requireNonNull(due.get(visit.device.guid())), plan));
        Map<Long, CableSurvey.Device> devices =
                before == null || whole ? new HashMap<>() : new HashMap<>(before.devices());
        round.visits().forEach(visit -> devices.put(visit.device.guid(), deviceOf(visit)));
        if (whole) {
            roundDueAt = now.plus(interval);
            kept.keySet().retainAll(due.keySet());
        }
        CableSurvey next = new CableSurvey(
                devices,
                before == null || whole
                        ? new CableSurvey.Round(
                                sweep.takenAt(), Duration.between(now, registers.now()), round.madsSent())
                        : before.lastRound());
        log.update(problemsIn(next, topology));
        survey = next;
        return next;
    }

    /** A port is read by its device's shard, and by the one that judges its link. */
    private static List<Integer> rowsOf(FabricSnapshot sweep, int deviceIndex) {
        Topology topology = sweep.topology();
        FabricDevice device = topology.devices().get(deviceIndex);
        SweepScope scope = sweep.scope();
        var rows = new ArrayList<Integer>(device.ports().size());
        if (!topology.end(device, 0).isAggregationNode()) {
            for (int i = 0; i < device.ports().size(); i++) {
                FabricPort port = device.ports().get(i);
                if ((scope.exports(device) || scope.reads(device, port)) && !leadsToAggregationNode(port, topology)) {
                    rows.add(topology.firstRow(deviceIndex) + i);
                }
            }
        }
        return rows;
    }

    private static boolean leadsToAggregationNode(FabricPort port, Topology topology) {
        return Optional.ofNullable(port.peer())
                .flatMap(peer -> topology.device(peer.guid()))
                .filter(far ->
                        far.kind() == NodeKind.ADAPTER && topology.end(far, 0).isAggregationNode())
                .isPresent();
    }

    /** A device that failed waits for the next round, and one that is new does not. */
    private List<Integer> changedRows(FabricSnapshot sweep, int deviceIndex, Instant now) {
        FabricDevice device = sweep.topology().devices().get(deviceIndex);
        CableSurvey.Device last = requireNonNull(survey).devices().get(device.guid());
        if (last == null) {
            return rowsOf(sweep, deviceIndex);
        }
        Map<Integer, PortErrand.Result> ports = keptOf(device).ports;
        return last.access() != CableSurvey.Access.READ
                ? List.of()
                : rowsOf(sweep, deviceIndex).stream()
                        .filter(row -> {
                            PortErrand.Result result =
                                    ports.get(sweep.topology().portAt(row).number());
                            return result == null
                                    || (PortReading.LinkMark.of(sweep, row)
                                                    .differsFrom(
                                                            result.reading().link())
                                            && !now.isBefore(result.readAt().plus(MIN_BETWEEN_READINGS)));
                        })
                        .toList();
    }

    private CableErrand.Kept keptOf(FabricDevice device) {
        return kept.computeIfAbsent(device.guid(), _ -> new CableErrand.Kept());
    }

    private CableSurvey.Device deviceOf(Visit visit) {
        CableErrand.Kept known = keptOf(visit.device);
        return visit.access() == CableSurvey.Access.READ
                ? new CableSurvey.Device(
                        visit.access(),
                        visit.problem(),
                        known.firmware,
                        known.ports.entrySet().stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey,
                                        each -> each.getValue().reading())))
                : new CableSurvey.Device(visit.access(), visit.problem(), null, Map.of());
    }

    private static List<String> problemsIn(CableSurvey survey, Topology topology) {
        if (!survey.unsupported().isEmpty()) {
            return List.of(survey.unsupported());
        }
        return topology.devices().stream()
                .flatMap(device -> Stream.ofNullable(survey.devices().get(device.guid()))
                        .filter(read -> !read.problem().isEmpty() && read.access() != CableSurvey.Access.OTHER_VENDOR)
                        .map(read -> device.name() + " (" + Guid.text(device.guid()) + ") " + read.problem()))
                .toList();
    }
}
