package io.rdmawatch.source.fabric.registers;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.cable.PortReading;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.platform.log.ProblemLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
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
    private final Map<Long, KeptReadings> kept = new HashMap<>();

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
        survey = survey == null || !now.isBefore(roundDueAt) ? readAll(sweep, now) : readChanged(survey, sweep, now);
        return survey;
    }

    private CableSurvey readAll(FabricSnapshot sweep, Instant now) {
        Map<Long, List<Integer>> due = byDevice(sweep, index -> rowsOf(sweep, index));
        kept.keySet().retainAll(due.keySet());
        boolean slowPages = interval.isZero() || rounds++ % ROUNDS_FOR_SLOW_PAGES == 0;
        long madsSent = visit(due, new CableErrand.Plan(sweep, slowPages, now, new Interner()));
        roundDueAt = now.plus(interval);
        var round = new CableSurvey.Round(sweep.takenAt(), Duration.between(now, registers.now()), madsSent);
        return logged(new CableSurvey(shown(due.keySet(), sweep.topology()), round), sweep);
    }

    private CableSurvey readChanged(CableSurvey before, FabricSnapshot sweep, Instant now) {
        Map<Long, List<Integer>> due = byDevice(sweep, index -> changedRows(sweep, index, now));
        if (due.isEmpty()) {
            return before;
        }
        visit(due, new CableErrand.Plan(sweep, false, now, new Interner()));
        var touched = new HashSet<>(due.keySet());
        due.values().stream()
                .flatMap(List::stream)
                .flatMap(row -> Stream.ofNullable(sweep.topology().portAt(row).peer()))
                .map(PortId::guid)
                .filter(kept::containsKey)
                .forEach(touched::add);
        var devices = new HashMap<>(before.devices());
        devices.putAll(shown(touched, sweep.topology()));
        return logged(new CableSurvey(devices, before.lastRound()), sweep);
    }

    private CableSurvey logged(CableSurvey next, FabricSnapshot sweep) {
        log.update(problemsIn(next, sweep.topology()));
        return next;
    }

    /** The rows of the ports to read, for each device that has any. */
    private static Map<Long, List<Integer>> byDevice(FabricSnapshot sweep, IntFunction<List<Integer>> rowsOfDevice) {
        List<FabricDevice> devices = sweep.topology().devices();
        var due = new LinkedHashMap<Long, List<Integer>>();
        for (int index = 0; index < devices.size(); index++) {
            List<Integer> rows = rowsOfDevice.apply(index);
            if (!rows.isEmpty()) {
                due.put(devices.get(index).guid(), rows);
            }
        }
        return due;
    }

    /** Gives the number of MADs that it took. */
    private long visit(Map<Long, List<Integer>> due, CableErrand.Plan plan) {
        AccessRegisters.Round<CableErrand> round = registers.visit(
                due.keySet().stream()
                        .map(guid -> plan.sweep().topology().device(guid).orElseThrow())
                        .toList(),
                visit -> new CableErrand(
                        visit, keptOf(visit.device.guid()), requireNonNull(due.get(visit.device.guid())), plan));
        for (Visit visit : round.visits()) {
            KeptReadings known = keptOf(visit.device.guid());
            known.access = visit.access();
            known.problem = visit.problem();
        }
        return round.madsSent();
    }

    private Map<Long, CableSurvey.Device> shown(Set<Long> guids, Topology topology) {
        var devices = new HashMap<Long, CableSurvey.Device>();
        for (long guid : guids) {
            KeptReadings known = keptOf(guid);
            known.face(port -> farSerialNumber(new PortId(guid, port), topology));
            devices.put(guid, known.shown());
        }
        return devices;
    }

    private String farSerialNumber(PortId port, Topology topology) {
        int row = topology.rowOf(port);
        PortId peer = row < 0 ? null : topology.portAt(row).peer();
        return peer == null || !kept.containsKey(peer.guid())
                ? ""
                : keptOf(peer.guid()).serialNumberIn(peer.port());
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
        KeptReadings known =
                kept.get(sweep.topology().devices().get(deviceIndex).guid());
        if (known == null) {
            return rowsOf(sweep, deviceIndex);
        }
        return known.access != CableSurvey.Access.READ
                ? List.of()
                : rowsOf(sweep, deviceIndex).stream()
                        .filter(row -> hasChanged(known, sweep, row, now))
                        .toList();
    }

    private static boolean hasChanged(KeptReadings known, FabricSnapshot sweep, int row, Instant now) {
        PortErrand.Result last = known.ports.get(sweep.topology().portAt(row).number());
        return last == null
                || (PortReading.LinkMark.of(sweep, row)
                                .differsFrom(last.reading().link())
                        && !now.isBefore(last.readAt().plus(MIN_BETWEEN_READINGS)));
    }

    private KeptReadings keptOf(long guid) {
        return kept.computeIfAbsent(guid, _ -> new KeptReadings());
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
