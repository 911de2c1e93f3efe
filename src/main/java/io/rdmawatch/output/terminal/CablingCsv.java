package io.rdmawatch.output.terminal;

import io.rdmawatch.model.cabling.CableTask;
import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.Termination;
import io.rdmawatch.model.finding.Finding;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The list to hand to the installer: a row for each cable to touch, and one for each finding that is about no cable. */
public final class CablingCsv {
    private static final List<String> ENDS = List.of("end", "expected", "found");
    private static final List<String> OF_AN_END = List.of("device", "port", "port_label", "rack", "height");
    private static final Termination NONE = new Termination("", "");

    private CablingCsv() {}

    public static void print(CablingReport report, PrintStream out) {
        var csv = new Csv(out);
        var headings = new ArrayList<>(List.of("finding", "kind", "health", "cable_label"));
        ENDS.forEach(end -> OF_AN_END.forEach(part -> headings.add(end + "_" + part)));
        headings.addAll(List.of("plan_row", "seen", "action"));
        csv.row(headings);
        int number = 0;
        for (CablingReport.Fault fault : report.faults()) {
            Finding finding = fault.finding();
            number++;
            for (CableTask cable : fault.cables().isEmpty()
                    ? List.of(new CableTask(NONE, Optional.empty(), Optional.empty(), "", ""))
                    : fault.cables()) {
                var row = new ArrayList<Object>(List.of(
                        number, finding.kind().wireName(), finding.health().wireName(), cable.label()));
                for (Termination end : List.of(
                        cable.end(),
                        cable.expected().orElse(NONE),
                        cable.found().orElse(NONE))) {
                    row.addAll(List.of(
                            end.device(), notADate(end.port()), notADate(end.label()), end.rack(), end.height()));
                }
                row.addAll(List.of(cable.planRow(), finding.text(), finding.action()));
                csv.row(row);
            }
        }
    }

    /** Excel would turn a bare 1/2/1 into a date. */
    private static String notADate(String port) {
        return port.matches("\\d++/.*") ? "Port " + port : port;
    }
}
