package io.rdmawatch.output.terminal.top;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.terminal.ActivityText;
import io.rdmawatch.output.terminal.Prose;
import io.rdmawatch.output.terminal.Style;
import io.rdmawatch.output.terminal.Table.Cell;
import io.rdmawatch.output.terminal.Table.Column;
import io.rdmawatch.output.terminal.VerdictText;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** The fabric's links as a board. */
public final class FabricBoard {
    private static final int MAX_NOTES = 10;
    private static final List<Column> COLUMNS = List.of(
            Column.text("A"),
            Column.text("B"),
            Column.number("A TO B"),
            Column.number("B TO A"),
            Column.number("USE"),
            Column.whole("FINDING"));

    private FabricBoard() {}

    public static Board of(LinkReport report) {
        LinkReport.Totals totals = report.totals();
        String summary = Wording.count(totals.links(), "link") + ": " + Wording.count(totals.unhealthy())
                + " unhealthy, " + Wording.count(totals.degraded()) + " degraded. 'rdmawatch links' says what to do.";
        return new Board(
                "the fabric",
                report.time(),
                screen -> totals.links() == 0 ? List.of() : Prose.wrap("", summary, screen.width()),
                COLUMNS,
                List.of(COLUMNS.get(3), COLUMNS.get(2)),
                List.of(),
                IntStream.range(0, report.links().size())
                        .mapToObj(index -> row(index, report.links()))
                        .toList(),
                notes(report));
    }

    /** The report has the worst link first. */
    private static Board.Row row(int index, List<Link> links) {
        Link link = links.get(index);
        OptionalDouble share = link.load();
        return new Board.Row(
                index,
                link.id(),
                label(link.a()) + " " + label(link.b()),
                share,
                link.a().sentBytesPerSecond().orElse(0)
                        + link.b().sentBytesPerSecond().orElse(0),
                link.findings().isEmpty() ? 0 : links.size() - index,
                () -> List.of(
                        Cell.of(label(link.a())),
                        Cell.of(label(link.b())),
                        ActivityText.rate(link.a().sentBytesPerSecond()),
                        ActivityText.rate(link.b().sentBytesPerSecond()),
                        Cell.of(link.state() == Link.State.DOWN ? "Down" : ActivityText.percent(share)),
                        finding(link)));
    }

    private static Cell finding(Link link) {
        return link.findings().isEmpty()
                ? Cell.of("-")
                : new Cell(
                        shortWord(link.findings().getFirst().kind()),
                        link.health() == Health.HEALTHY ? Style.PLAIN : VerdictText.styleOf(link.health()));
    }

    /** The longest words would leave the history no room in 80 columns. */
    private static String shortWord(FindingKind kind) {
        return switch (kind.wireName()) {
            case "physical_errors" -> "errors";
            case "fec_corrections" -> "fec";
            case "stuck_in_initialize" -> "initialize";
            default -> kind.wireName();
        };
    }

    private static String label(Link.Side side) {
        return side.end().shortName() + "/" + side.end().port();
    }

    /** What is wrong with a switch, a host or the subnet has no row. */
    private static List<Cell> notes(LinkReport report) {
        return report.findings().stream()
                .limit(MAX_NOTES)
                .map(each -> new Cell(each.subject().title() + ": " + each.text(), VerdictText.styleOf(each.health())))
                .toList();
    }
}
