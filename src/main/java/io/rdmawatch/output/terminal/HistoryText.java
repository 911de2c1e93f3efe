package io.rdmawatch.output.terminal;

import io.rdmawatch.model.WireName;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.history.Episode;
import io.rdmawatch.model.history.HistoryReport;
import io.rdmawatch.model.history.Trouble;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** What was wrong with the fabric in a window of time, worst first. */
public record HistoryText(Screen screen) {
    private static final int MAX_LISTED = 20;
    private static final int MAX_COUNTS = 4;
    private static final int MAX_GAPS = 5;

    /** With {@code all}, also those past the worst, and the links that counted errors within the limits. */
    public List<String> lines(HistoryReport report, boolean all) {
        List<Trouble> faults = report.troubles().stream()
                .filter(trouble -> !trouble.faults().isEmpty())
                .toList();
        boolean watched = !report.window().without(report.unwatched()).isEmpty();
        var lines = new ArrayList<>(wrap(
                "",
                (!faults.isEmpty()
                                ? Wording.count(faults.size())
                                        + (faults.size() == 1 ? " link or device" : " links or devices")
                                        + " had findings"
                                : !watched
                                        ? "Nothing was watched"
                                        : report.unwatched().isEmpty()
                                                ? "Nothing was wrong"
                                                : "Nothing was found in the parts that were watched")
                        + " from " + report.window() + "."));
        List<Trouble> listed = all ? report.troubles() : faults.subList(0, Math.min(MAX_LISTED, faults.size()));
        listed.forEach(trouble -> add(trouble, lines));
        var ending = new ArrayList<String>();
        if (faults.size() > listed.size()) {
            ending.add(Wording.count(faults.size() - listed.size()) + " more had findings; --all lists them.");
        }
        if (!all && report.troubles().size() > faults.size()) {
            ending.add(Wording.count(report.troubles().size() - faults.size(), "other link")
                    + " had congestion, or errors within the limits; --all lists them.");
        }
        report.unwatched().stream()
                .filter(_ -> watched)
                .limit(MAX_GAPS)
                .forEach(gap -> ending.add("Not watched: " + gap + "."));
        if (report.unwatched().size() > MAX_GAPS) {
            ending.add(Wording.count(report.unwatched().size() - MAX_GAPS, "more gap") + "; --format json lists all.");
        }
        if (!ending.isEmpty()) {
            lines.add("");
            ending.forEach(sentence -> lines.addAll(wrap("", sentence)));
        }
        return lines;
    }

    /** A row for each finding, and for each counter. */
    public static void printCsv(HistoryReport report, PrintStream out) {
        var csv = new Csv(out);
        csv.row("id", "name", "health", "kind", "counter", "increase", "from", "to", "silenced", "text");
        for (Trouble trouble : report.troubles()) {
            Subject subject = trouble.subject();
            trouble.findings()
                    .forEach(each -> csv.row(
                            subject.id(),
                            subject.title(),
                            each.health().wireName(),
                            each.kind().wireName(),
                            each.counter(),
                            "",
                            each.span().from().toString(),
                            each.span().to().toString(),
                            Boolean.toString(each.silenced()),
                            each.text()));
            trouble.counts()
                    .forEach(each -> csv.row(
                            subject.id(),
                            subject.title(),
                            "",
                            WireName.of(each.kind()),
                            each.counter(),
                            Long.toString(each.amount()),
                            each.span().from().toString(),
                            each.span().to().toString(),
                            "",
                            each.text()));
        }
    }

    private void add(Trouble trouble, List<String> lines) {
        List<Episode> faults = trouble.faults();
        String level = faults.isEmpty()
                ? "NO FAULT"
                : faults.getFirst().silenced() ? "SILENCED" : trouble.health().name();
        lines.add("");
        lines.add(screen.paint(VerdictText.styleOf(trouble.health()), "%-11s".formatted(level))
                + screen.paint(Style.BOLD, trouble.subject().title()));
        for (Episode each : faults) {
            lines.addAll(wrap(
                    "  Finding  ",
                    each.span() + (each.times() > 1 ? ", " + each.times() + " times" : "")
                            + (each.silenced() ? ", silenced" : "") + ": " + each.text()));
        }
        trouble.counts().stream()
                .limit(MAX_COUNTS)
                .forEach(count -> lines.addAll(wrap("  Counted  ", count.span() + ": " + count.text() + ".")));
        faults.stream().limit(1).forEach(worst -> lines.addAll(wrap("  Do       ", worst.action())));
    }

    private List<String> wrap(String lead, String text) {
        return Prose.wrap(lead, text, screen.width());
    }
}
