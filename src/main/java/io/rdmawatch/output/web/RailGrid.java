package io.rdmawatch.output.web;

import io.rdmawatch.model.NameOrder;
import io.rdmawatch.model.cabling.CableTask;
import io.rdmawatch.model.cabling.CablingJson.PlaceJson;
import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.Termination;
import io.rdmawatch.model.cabling.Verification;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.cabling.Wiring.Host;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.EndJson;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Hosts by rails, with the leaf of each adapter and the findings that touch it. */
public final class RailGrid {
    /** {@code rails} are the columns: every adapter name of the whole grid, in order. */
    public record Page(Instant time, List<String> rails, List<Row> hosts) {}

    /** Hosts that share most of their leaves have one group, counted from 1. A planned host that is absent has none. */
    public record Row(String name, Optional<Integer> group, List<Cell> cells) {}

    /** A cell without a leaf is an adapter that should be there. Findings are places in the list of {@code /api/v1/cabling}. */
    public record Cell(
            String rail,
            Optional<EndJson> leaf,
            Optional<String> link,
            Optional<PlaceJson> expected,
            Health health,
            List<Integer> findings) {}

    private record Mark(int finding, Health health, Optional<Termination> expected) {}

    private final Instant time;
    private final Map<String, Map<String, List<Mark>>> marks = new TreeMap<>(NameOrder::compare);
    private final List<Row> rows = new ArrayList<>();

    public RailGrid(Verification verification) {
        time = verification.report().time();
        List<CablingReport.Fault> faults = verification.report().faults();
        IntStream.range(0, faults.size()).forEach(i -> mark(i, faults.get(i)));
        List<List<Host>> groups = verification.wiring().groups();
        IntStream.range(0, groups.size()).forEach(i -> groups.get(i).forEach(host -> add(host, Optional.of(i + 1))));
        List.copyOf(marks.keySet()).forEach(absent -> add(new Host(absent, List.of()), Optional.empty()));
    }

    public List<Row> rows() {
        return rows;
    }

    public List<Row> rowsWithFindings() {
        return rows.stream()
                .filter(row -> row.cells.stream().anyMatch(cell -> !cell.findings.isEmpty()))
                .toList();
    }

    public Page pageOf(List<Row> some) {
        return new Page(
                time,
                rows.stream()
                        .flatMap(row -> row.cells.stream())
                        .map(Cell::rail)
                        .distinct()
                        .sorted(NameOrder::compare)
                        .toList(),
                some);
    }

    private void mark(int number, CablingReport.Fault fault) {
        Set<String> hosts = Set.copyOf(fault.finding().subject().hosts());
        for (CableTask cable : fault.cables()) {
            BiConsumer<Termination, Optional<Termination>> mark = (end, expected) -> {
                if (hosts.contains(end.device())) {
                    marks.computeIfAbsent(end.device(), _ -> new HashMap<>())
                            .computeIfAbsent(end.port(), _ -> new ArrayList<>())
                            .add(new Mark(number, fault.finding().health(), expected));
                }
            };
            mark.accept(cable.end(), cable.expected());
            cable.expected().ifPresent(end -> mark.accept(end, Optional.of(cable.end())));
            cable.found().ifPresent(end -> mark.accept(end, Optional.empty()));
        }
    }

    private void add(Host host, Optional<Integer> group) {
        Map<String, List<Mark>> ofHost = Objects.requireNonNullElse(marks.remove(host.name()), Map.of());
        var cells = new ArrayList<Cell>();
        for (Cable cable : host.cables()) {
            String rail = Wiring.railOf(cable.a());
            cells.add(cell(rail, Optional.of(cable), ofHost.getOrDefault(rail, List.of())));
        }
        ofHost.forEach((rail, found) -> {
            if (!host.rails().contains(rail)) {
                cells.add(cell(rail, Optional.empty(), found));
            }
        });
        cells.sort(Comparator.comparing(Cell::rail, NameOrder::compare));
        rows.add(new Row(host.name(), group, cells));
    }

    private static Cell cell(String rail, Optional<Cable> cable, List<Mark> marks) {
        return new Cell(
                rail,
                cable.map(found -> EndJson.of(found.b())),
                cable.map(found ->
                        Cable.between(found.a(), found.b(), null).subject().id()),
                marks.stream()
                        .flatMap(mark -> mark.expected.stream())
                        .findFirst()
                        .map(PlaceJson::of),
                marks.stream().map(Mark::health).reduce(Health.HEALTHY, Health::worse),
                marks.stream().map(Mark::finding).distinct().toList());
    }
}
