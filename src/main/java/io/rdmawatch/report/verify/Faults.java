package io.rdmawatch.report.verify;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.CableTask;
import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.cabling.Termination;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.Hostlist;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Gathers what the rules find, and words the ends of cables with whatever the plan says of them. */
final class Faults {
    private final List<Fault> found = new ArrayList<>();
    private final List<String> notChecked = new ArrayList<>();
    private final Map<PortId, Plan.Row> rows = new HashMap<>();
    private final Map<String, Termination> places = new HashMap<>();

    /** The host, or the switch or director, that a port is a part of. */
    static String boxOf(LinkEnd end) {
        if (Wiring.isNamed(end)) {
            return "host " + end.host().toLowerCase(Locale.ROOT);
        }
        return end.naming().chassis().isEmpty()
                ? Guid.text(end.guid())
                : end.naming().chassis();
    }

    static List<String> hostsOf(Collection<Cable> cables) {
        return cables.stream()
                .flatMap(cable -> cable.ends().stream())
                .map(LinkEnd::host)
                .toList();
    }

    /** {@code gpu[001-003]}, or the first few names where that would be long. */
    static String names(Collection<String> names) {
        List<String> distinct = names.stream().distinct().toList();
        String joined = Hostlist.format(distinct);
        return distinct.size() > 2 && joined.length() <= 60 ? joined : Wording.list(distinct);
    }

    /** Only a device that the plan places has its rack kept. */
    void learn(PlannedCable cable) {
        for (PlannedEnd end : cable.ends()) {
            rows.put(end.id(), cable.row());
            if (!end.written().rack().isEmpty() || !end.written().height().isEmpty()) {
                // The blades of a director stand at different heights.
                places.putIfAbsent(
                        end.found()
                                .filter(real -> !Wiring.isNamed(real))
                                .map(real -> Guid.text(real.guid()))
                                .orElse(end.box()),
                        end.written());
            }
        }
    }

    Termination describe(LinkEnd end) {
        Termination plain = Wiring.terminationOf(end);
        Termination planned = places.get(Wiring.isNamed(end) ? boxOf(end) : Guid.text(end.guid()));
        return planned == null
                ? plain
                : new Termination(plain.device(), plain.port(), plain.label(), planned.rack(), planned.height());
    }

    /** With its own row's rack and height, where that has them. */
    Termination describe(PlannedEnd end) {
        Termination known = end.found().map(this::describe).orElse(new Termination(end.device(), end.port()));
        Termination written = end.written();
        return written.rack().isEmpty() && written.height().isEmpty()
                ? known
                : new Termination(known.device(), known.port(), known.label(), written.rack(), written.height());
    }

    /** A cable as it is. */
    CableTask task(Cable cable) {
        Optional<Plan.Row> row = rowOf(cable);
        return new CableTask(
                describe(cable.a()),
                Optional.empty(),
                Optional.of(describe(cable.b())),
                row.map(Plan.Row::label).orElse(""),
                row.map(Plan.Row::origin).orElse(""));
    }

    List<CableTask> tasks(Collection<Cable> cables) {
        return cables.stream().map(this::task).toList();
    }

    /** The plan's row for exactly this cable. */
    Optional<Plan.Row> rowOf(Cable cable) {
        return Optional.ofNullable(rows.get(cable.a().id()))
                .filter(row -> row.equals(rows.get(cable.b().id())));
    }

    void add(Fault fault) {
        found.add(fault);
    }

    void cannotCheck(String sentence) {
        notChecked.add(sentence);
    }

    CablingReport toReport(Instant time, CablingReport.Size size, Optional<CablingReport.Planned> planned) {
        return new CablingReport(time, size, planned, found, notChecked);
    }
}
