package io.rdmawatch.output.terminal;

import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import java.io.PrintStream;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/** A link report for a ticket: a row for each finding, and one for each link without any. */
public final class LinksCsv {
    private static final List<String> NO_END = List.of("", "", "", "");

    private LinksCsv() {}

    public static void print(LinkReport report, PrintStream out) {
        var csv = new Csv(out);
        csv.row(
                "health",
                "kind",
                "a_name",
                "a_guid",
                "a_port",
                "b_name",
                "b_guid",
                "b_port",
                "rate",
                "since",
                "evidence",
                "action",
                "a_label",
                "b_label",
                "silenced_until");
        for (Finding each : report.findings()) {
            csv.row(row(each, each.subject().device().map(LinksCsv::cells).orElse(NO_END), NO_END, ""));
        }
        for (Link link : report.links()) {
            String rate =
                    link.rate() == null ? link.state().wireName() : link.rate().toString();
            if (link.findings().isEmpty()) {
                csv.row(joined(
                        List.of(link.health().wireName(), ""),
                        cells(link.a().end()),
                        cells(link.b().end()),
                        List.of(rate, "", "", ""),
                        ""));
            }
            link.findings()
                    .forEach(finding -> csv.row(
                            row(finding, cells(link.a().end()), cells(link.b().end()), rate)));
        }
    }

    private static List<String> row(Finding finding, List<String> a, List<String> b, String rate) {
        String since = finding.since().truncatedTo(ChronoUnit.SECONDS).toString();
        return joined(
                List.of(finding.health().wireName(), finding.kind().wireName()),
                a,
                b,
                List.of(rate, since, finding.text(), finding.action()),
                finding.context()
                        .silence()
                        .map(silence ->
                                silence.until().truncatedTo(ChronoUnit.SECONDS).toString())
                        .orElse(""));
    }

    private static List<String> joined(
            List<String> verdict, List<String> a, List<String> b, List<String> rest, String silencedUntil) {
        // The labels and the silence come last, since the other columns were there first.
        return Stream.of(
                        verdict,
                        a.subList(0, 3),
                        b.subList(0, 3),
                        rest,
                        List.of(a.getLast(), b.getLast(), silencedUntil))
                .flatMap(List::stream)
                .toList();
    }

    private static List<String> cells(LinkEnd end) {
        return List.of(
                end.name(), Guid.text(end.guid()), end.port() == 0 ? "" : Integer.toString(end.port()), end.label());
    }
}
