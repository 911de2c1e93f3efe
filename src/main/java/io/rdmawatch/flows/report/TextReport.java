package io.rdmawatch.flows.report;

import io.rdmawatch.output.terminal.Prose;
import io.rdmawatch.output.terminal.Screen;
import io.rdmawatch.output.terminal.Style;
import io.rdmawatch.output.terminal.Table;
import io.rdmawatch.output.terminal.Table.Cell;
import java.io.PrintStream;
import java.util.stream.Stream;

/** The report for a terminal. */
public final class TextReport {
    private static final int USUAL_ROWS = 20;
    private static final int LABEL_WIDTH = 10;

    private TextReport() {}

    public static void print(Report report, PrintStream out, Screen screen) {
        Summary.of(report).forEach((label, fact) -> Prose.print(out, screen, lead(label), fact));
        for (String warning : report.warnings()) {
            Prose.wrap(lead("Note"), warning, screen.width())
                    .forEach(line -> out.println(screen.paint(Style.YELLOW, line)));
        }
        for (Section section : Section.of(report, USUAL_ROWS)) {
            out.println();
            out.println(screen.paint(Style.BOLD, section.title()));
            var table = new Table(section.columns());
            section.rows().forEach(row -> add(row, table));
            table.print(out, screen);
            if (!section.advice().isEmpty()) {
                Prose.print(out, screen, "Hint: ", section.advice());
            }
        }
    }

    /** Hosts get a line of their own, since two of them and two addresses do not fit one. */
    private static void add(Section.Row row, Table table) {
        table.add(Stream.concat(row.parties().stream().map(Party::name), row.numbers().stream())
                .map(Cell::of)
                .toList());
        if (row.parties().stream().anyMatch(party -> !party.host().isEmpty())) {
            table.add(Stream.concat(
                            row.parties().stream().map(party -> "  " + party.host()),
                            row.numbers().stream().map(_ -> ""))
                    .map(text -> new Cell(text, Style.CYAN))
                    .toList());
        }
    }

    private static String lead(String label) {
        return label + " ".repeat(LABEL_WIDTH - label.length());
    }
}
