package io.rdmawatch.output.terminal;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.CableTask;
import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import java.io.PrintStream;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A cabling report for a person: what was checked, each fault with what to do, and what could not be checked. */
public final class CablingText {
    private static final int MAX_OF_A_KIND = 20;
    private static final int MAX_CABLES = 8;

    private final PrintStream out;
    private final Screen screen;
    private final boolean all;

    /** Without {@code all}, long lists are cut short. */
    public CablingText(PrintStream out, Screen screen, boolean all) {
        this.out = out;
        this.screen = screen;
        this.all = all;
    }

    public void print(CablingReport report) {
        if (report.size().cables() > 0) {
            Prose.print(out, screen, "", headline(report));
        }
        Map<FindingKind, List<Fault>> byKind =
                Majority.groupBy(report.faults(), fault -> fault.finding().kind());
        var shown = new HashMap<FindingKind, Integer>();
        for (Fault fault : report.faults()) {
            FindingKind kind = fault.finding().kind();
            int place = shown.getOrDefault(kind, 0) + 1;
            shown.put(kind, place);
            if (all || place <= MAX_OF_A_KIND) {
                print(fault);
            } else if (place == MAX_OF_A_KIND + 1) {
                out.println();
                Prose.print(
                        out,
                        screen,
                        "",
                        more(
                                byKind.getOrDefault(kind, List.of()).size() - MAX_OF_A_KIND,
                                " of the kind " + kind.wireName()));
            }
        }
        if (!report.notChecked().isEmpty()) {
            out.println();
            out.println("Not checked:");
            report.notChecked().forEach(sentence -> Prose.print(out, screen, "  - ", sentence));
        }
    }

    private static String headline(CablingReport report) {
        CablingReport.Size size = report.size();
        List<String> kinds = Majority.groupBy(
                        report.faults(), fault -> fault.finding().kind())
                .entrySet()
                .stream()
                .map(kind -> Wording.count(kind.getValue().size()) + " "
                        + kind.getKey().wireName())
                .toList();
        return (kinds.isEmpty()
                        ? "No finding"
                        : Wording.count(report.faults().size(), "finding") + " (" + String.join(", ", kinds) + ")")
                + " among " + Wording.count(size.cables(), "cable") + ", as of "
                + report.time().truncatedTo(ChronoUnit.SECONDS) + ". The fabric has "
                + Wording.count(size.hosts(), "named host")
                + (size.rails() > 1 ? ", most with " + size.rails() + " adapters," : "") + " and "
                + Wording.count(size.switches()) + (size.switches() == 1 ? " switch" : " switches") + " in "
                + Wording.count(size.levels(), "level") + ". "
                + report.planned()
                        .map(CablingText::totals)
                        .orElse("With no plan, each part was compared with its peers.");
    }

    private static String totals(CablingReport.Planned plan) {
        return "Of the plan's " + Wording.count(plan.cables(), "cable")
                + (plan.rows() == plan.cables() ? "" : " on " + Wording.count(plan.rows(), "row")) + ": "
                + Wording.count(plan.asPlanned()) + " as planned, "
                + Wording.count(plan.miswired()) + " miswired, " + Wording.count(plan.missing()) + " missing and "
                + Wording.count(plan.notChecked()) + " not checked."
                + (plan.extra() == 0 ? "" : " Beyond it: " + Wording.count(plan.extra()) + " extra.");
    }

    private void print(Fault fault) {
        Finding finding = fault.finding();
        out.println();
        out.println(screen.paint(
                        VerdictText.styleOf(finding.health()),
                        lead(finding.health().name()))
                + finding.kind().wireName() + ": " + screen.paint(Style.BOLD, fault.title()));
        Prose.print(out, screen, lead("  Seen"), finding.text());
        List<CableTask> cables = fault.cables();
        if (cables.stream().anyMatch(cable -> !isToldBy(finding.text(), cable))) {
            cables.stream()
                    .limit(all ? cables.size() : MAX_CABLES)
                    .forEach(cable -> Prose.print(out, screen, lead("  Cable"), cable.toString()));
        }
        if (!all && cables.size() > MAX_CABLES) {
            Prose.print(out, screen, lead(""), more(cables.size() - MAX_CABLES, ""));
        }
        Prose.print(out, screen, lead("  Do"), finding.action());
    }

    private static boolean isToldBy(String text, CableTask cable) {
        return cable.planRow().isEmpty()
                && Stream.of(Optional.of(cable.end()), cable.expected(), cable.found())
                        .flatMap(Optional::stream)
                        .allMatch(end -> text.contains(end.toString()));
    }

    private static String more(int count, String what) {
        return "And " + Wording.count(count) + " more" + what + ". --all or --format csv lists them.";
    }

    private static String lead(String word) {
        return "%-11s".formatted(word);
    }
}
