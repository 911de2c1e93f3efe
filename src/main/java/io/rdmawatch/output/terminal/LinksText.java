package io.rdmawatch.output.terminal;

import static io.rdmawatch.output.terminal.TextWidth.padded;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.CommonCause;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Incident;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import java.io.PrintStream;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A link report for a person: the worst first, each with its evidence and what to do. */
public final class LinksText {
    private static final int MAX_EXAMPLES = 3;
    private static final int MAX_SILENCED = 5;
    private static final int LEVEL_WIDTH = 11;

    private final PrintStream out;
    private final Screen screen;

    public LinksText(PrintStream out, Screen screen) {
        this.out = out;
        this.screen = screen;
    }

    /** With {@code all}, a table of every link in the report follows. */
    public void print(LinkReport report, boolean all) {
        Prose.print(out, screen, "", headline(report));
        List<Incident> incidents = all ? List.of() : Incident.in(report);
        incidents.forEach(this::print);
        Set<CommonCause> told = incidents.stream().map(Incident::cause).collect(Collectors.toSet());
        Predicate<Finding> apart = finding -> !finding.isSilenced()
                && finding.context().cause().filter(told::contains).isEmpty();
        var devices = new ArrayDeque<>(report.findings().stream().filter(apart).toList());
        for (Link link : report.links()) {
            if (link.isBad() && link.findings().stream().anyMatch(apart)) {
                while (!devices.isEmpty()
                        && Finding.WORST_FIRST.compare(
                                        devices.element(), link.findings().getFirst())
                                <= 0) {
                    printOther(devices.remove());
                }
                print(link);
            }
        }
        devices.forEach(this::printOther);
        printUnknown(report.links().stream()
                .filter(link -> link.health() == Health.UNKNOWN
                        && !link.isSilenced()
                        && !link.findings().isEmpty())
                .toList());
        printCongestion(report.links().stream()
                .filter(link ->
                        link.health() == Health.HEALTHY && !link.findings().isEmpty())
                .toList());
        printSilenced(report, all);
        report.notes().forEach(note -> {
            out.println();
            Prose.print(out, screen, "", note);
        });
        if (all) {
            printTable(report.links());
        } else if (report.totals().withOldErrors() > 0) {
            out.println();
            Prose.print(
                    out,
                    screen,
                    "",
                    "History, not a fault: errors from earlier on "
                            + Wording.count(report.totals().withOldErrors(), "other link") + ". --all shows them.");
        }
    }

    private static String headline(LinkReport report) {
        LinkReport.Totals totals = report.totals();
        String time = report.time().truncatedTo(ChronoUnit.SECONDS).toString();
        if (totals.links() == 0 || report.stale()) {
            return (report.stale()
                            ? "The report is stale, so every link is unknown. It is from "
                            : "No link was checked at ")
                    + time + ".";
        }
        int silenced = totals.silenced().orElse(0);
        int bad = totals.unhealthy() + totals.degraded();
        String links = Wording.count(totals.links(), "link");
        String found = bad > 0
                ? Wording.count(bad) + " of " + links + (bad == 1 ? " is bad" : " are bad")
                : totals.unknown() == totals.links()
                        ? "No link could be judged"
                        : "No bad link among " + Wording.count(totals.links() - totals.unknown() - silenced, "link");
        long others = report.findings().stream()
                .filter(finding -> !finding.isSilenced())
                .count();
        int inside = totals.withoutCable().orElse(0);
        return found + (inside == 0 ? "" : " (" + Wording.count(inside) + " inside switches)")
                + (others == 0 ? "" : ", and " + Wording.count(others, "other finding"))
                + (totals.unknown() == 0
                        ? ""
                        : ". " + Wording.count(totals.unknown(), "link") + (totals.unknown() == 1 ? " is" : " are")
                                + " unknown")
                + (silenced == 0
                        ? ""
                        : ". " + Wording.count(silenced, "link") + (silenced == 1 ? " is" : " are") + " silenced")
                + ". Swept at " + time
                + (report.span().isZero()
                        ? ", for the first time, so no counter could increase."
                        : ", with rates over " + Units.duration(report.span()) + ".");
    }

    private void print(Link link) {
        out.println();
        int nameWidth = Math.max(
                TextWidth.of(link.a().end().shortName()),
                TextWidth.of(link.b().end().shortName()));
        out.println(level(link.health()) + end(link.a().end(), nameWidth));
        out.println(padded(
                        link.rate() != null
                                ? "  " + link.rate()
                                : "  " + link.state().wireName(),
                        LEVEL_WIDTH)
                + end(link.b().end(), nameWidth));
        link.findings().forEach(this::print);
        printJobs(link.findings().getFirst());
        for (Link.Side side : link.sides()) {
            if (!side.errorTotals().isEmpty()) {
                Prose.print(
                        out,
                        screen,
                        padded("  History", LEVEL_WIDTH),
                        side.end() + ", since last cleared: " + totalsOf(side) + ".");
            }
        }
    }

    private void print(Incident incident) {
        Finding finding = incident.finding();
        out.println();
        out.println(level(finding.health()) + screen.paint(Style.BOLD, SafeText.of(incident.title())));
        print(finding.withText(finding.text() + " --all lists each."));
        printJobs(finding);
    }

    /** A link that is only dark adds nothing to the finding about its switch or host. */
    private void printSilenced(LinkReport report, boolean all) {
        report.allFindings()
                .filter(Finding::isSilenced)
                .sorted(Finding.WORST_FIRST)
                .collect(Collectors.groupingBy(
                        finding -> finding.context().silence().orElseThrow(), LinkedHashMap::new, Collectors.toList()))
                .forEach((silence, findings) -> {
                    List<Finding> faults = findings.stream()
                            .filter(finding -> finding.health() != Health.UNKNOWN)
                            .toList();
                    List<Finding> worth = faults.isEmpty() ? findings : faults;
                    out.println();
                    Prose.print(
                            out,
                            screen,
                            padded("SILENCED", LEVEL_WIDTH),
                            Wording.count(worth.size(), "finding") + ", " + silence + " (" + silence.id() + ")");
                    worth.stream()
                            .limit(all ? Long.MAX_VALUE : MAX_SILENCED)
                            .forEach(finding -> Prose.print(
                                    out, screen, "  - ", finding.subject().title() + ": " + finding.text()));
                    if (!all && worth.size() > MAX_SILENCED) {
                        out.println("  - " + Wording.count(worth.size() - MAX_SILENCED) + " more; --all lists each.");
                    }
                });
    }

    private void printOther(Finding finding) {
        out.println();
        out.println(level(finding.health())
                + finding.subject()
                        .device()
                        .map(device -> end(device, TextWidth.of(device.shortName())))
                        .orElseGet(
                                () -> screen.paint(Style.BOLD, finding.subject().title())));
        print(finding);
        printJobs(finding);
    }

    private void printJobs(Finding finding) {
        if (!finding.context().jobs().isEmpty()) {
            Prose.print(
                    out,
                    screen,
                    padded("  Jobs", LEVEL_WIDTH),
                    Wording.list(finding.context().jobs()));
        }
    }

    private void print(Finding finding) {
        Prose.print(out, screen, padded("  Seen", LEVEL_WIDTH), finding.text());
        Prose.print(out, screen, padded("  Do", LEVEL_WIDTH), finding.action());
    }

    private void printUnknown(List<Link> unknown) {
        printExamples(
                "Unknown: " + Wording.count(unknown.size(), "link")
                        + (unknown.size() > MAX_EXAMPLES ? ", such as these." : "."),
                unknown);
    }

    private void printCongestion(List<Link> congested) {
        printExamples(
                "Congestion on " + Wording.count(congested.size(), "link")
                        + (congested.size() > MAX_EXAMPLES ? ", the worst here" : "") + ". "
                        + FindingKind.CONGESTION.action(),
                congested);
    }

    private void printExamples(String heading, List<Link> links) {
        if (links.isEmpty()) {
            return;
        }
        out.println();
        Prose.print(out, screen, "", heading);
        links.stream()
                .limit(MAX_EXAMPLES)
                .forEach(link -> Prose.print(
                        out, screen, "  - ", link.findings().getFirst().text()));
    }

    private void printTable(List<Link> links) {
        var table = new Table(
                Table.Column.whole("ONE END"),
                Table.Column.number("PORT"),
                Table.Column.whole("OTHER END"),
                Table.Column.number("PORT"),
                Table.Column.whole("RATE"),
                Table.Column.number("LOAD"),
                Table.Column.number("OLD ERR"),
                Table.Column.text("FINDING"));
        for (Link link : links) {

            table.add(
                    link.a().end().shortName(),
                    portOf(link.a().end()),
                    link.b().end().shortName(),
                    portOf(link.b().end()),
                    link.rate() != null ? link.rate().toString() : link.state().wireName(),
                    ActivityText.percent(link.load()).strip(),
                    Units.compact(link.errorsSinceCleared()),
                    link.findings().isEmpty()
                            ? "-"
                            : link.findings().getFirst().kind().wireName() + (link.isSilenced() ? " (silenced)" : ""));
        }
        out.println();
        table.print(out, screen);
    }

    private static String totalsOf(Link.Side side) {
        return side.errorTotals().entrySet().stream()
                .map(total -> total.getKey() + " " + Wording.count(total.getValue()))
                .collect(Collectors.joining(", "));
    }

    private String end(LinkEnd end, int nameWidth) {
        return screen.paint(Style.BOLD, padded(SafeText.of(end.shortName()), nameWidth))
                + (end.port() == 0 ? "  " : "  port " + padded(Integer.toString(end.port()), 5))
                + Guid.text(end.guid())
                + (end.label().isEmpty() ? "" : "  label " + end.label());
    }

    private static String portOf(LinkEnd end) {
        return end.port() + (end.label().isEmpty() ? "" : " (" + end.label() + ")");
    }

    private String level(Health health) {
        return screen.paint(VerdictText.styleOf(health), padded(health.name(), LEVEL_WIDTH));
    }
}
