package io.rdmawatch.output.terminal.top;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.output.terminal.Prose;
import io.rdmawatch.output.terminal.Screen;
import io.rdmawatch.output.terminal.Style;
import io.rdmawatch.output.terminal.Table;
import io.rdmawatch.output.terminal.Table.Cell;
import io.rdmawatch.output.terminal.Table.Column;
import io.rdmawatch.output.terminal.TextWidth;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Lays a board out, for a screen or for a pipe. */
public final class BoardText {
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneId.systemDefault());
    private static final String HISTORY = "HISTORY";
    private static final int GAP = 2;
    private static final int UNLIMITED = 1000;

    /** A lower screen gives all its lines to the table. */
    private static final int ROOMY_HEIGHT = 12;

    private BoardText() {}

    /** One reading for a pipe. Each row starts with the time, so that it can be searched for alone. */
    public static List<String> plain(Board board, List<Board.Row> rows) {
        var wide = new Screen(false, false, UNLIMITED);
        var lines = new ArrayList<String>();
        if (!rows.isEmpty()) {
            var table = new Table(Stream.concat(Stream.of(Column.whole("TIME")), board.columns().stream())
                    .toList());
            Cell time = Cell.of(CLOCK.format(board.time()));
            rows.forEach(row -> table.add(
                    Stream.concat(Stream.of(time), row.cells().get().stream()).toList()));
            lines.addAll(table.lines(wide));
        }
        lines.addAll(board.summary().apply(wide));
        board.notes().forEach(note -> lines.add(note.text()));
        lines.add("");
        return lines;
    }

    /** Exactly {@code height} lines. */
    static List<String> frame(
            Board board, boolean simulated, Sparklines history, Controls controls, Screen screen, int height) {
        boolean roomy = height >= ROOMY_HEIGHT;
        var top = new ArrayList<String>();
        var bottom = new ArrayList<String>();
        if (roomy) {
            top.addAll(board.summary().apply(screen));
            top.add("");
            bottom.addAll(notes(board, screen, height / 5));
        }
        bottom.add(screen.paint(Style.DIM, controls.help(screen.width())));
        List<Board.Row> rows = controls.selection().of(board);
        int room = Math.max(0, height - top.size() - bottom.size() - 2);
        int first = controls.scrollWithin(rows.size(), room);
        List<Board.Row> shown = rows.subList(first, Math.min(rows.size(), first + room));
        String range = shown.size() == rows.size()
                ? ""
                : ", " + (first + 1) + "-" + (first + shown.size()) + " of " + rows.size();
        String title = CLOCK.format(board.time()) + (simulated ? " SIMULATED " : " ") + board.title() + ", "
                + controls.selection().describe() + range;

        var lines = new ArrayList<>(
                List.of(screen.paint(Style.BOLD, TextWidth.shorten(SafeText.of(title), screen.width()))));
        lines.addAll(top);
        if (!board.rows().isEmpty()) {
            lines.addAll(
                    rows.isEmpty()
                            ? List.of("Nothing matches; Esc clears the filter.")
                            : table(board, shown, history, screen));
        }
        lines.addAll(Collections.nCopies(Math.max(0, height - lines.size() - bottom.size()), ""));
        lines.addAll(bottom);
        return lines.subList(0, height);
    }

    private static List<String> notes(Board board, Screen screen, int max) {
        return board.notes().stream()
                .flatMap(note -> Prose.wrap("", note.text(), screen.width()).stream()
                        .map(line -> screen.paint(note.style(), line)))
                .limit(max)
                .toList();
    }

    /** Columns go until the rest fit; the history gets what is left. */
    private static List<String> table(Board board, List<Board.Row> rows, Sparklines history, Screen screen) {
        var columns = new ArrayList<>(board.columns());
        var bare = new Screen(false, false, screen.width());
        for (Column expendable : board.expendable()) {
            int kept = board.belowHistory().contains(expendable) ? GAP + HISTORY.length() : 0;
            if (widthOf(tableOf(board, columns, rows).lines(bare)) + kept > screen.width()) {
                columns.remove(expendable);
            }
        }
        Table table = tableOf(board, columns, rows);
        List<String> unpainted = table.lines(bare);
        var lines = new ArrayList<>(table.lines(screen));
        int start = widthOf(unpainted) + GAP;
        int width = Math.min(Sparklines.MAX_LENGTH, screen.width() - start);
        for (int i = 0; width >= HISTORY.length() && i < lines.size(); i++) {
            String bars = i == 0
                    ? screen.paint(Style.BOLD, HISTORY)
                    : screen.paint(Style.CYAN, history.latest(rows.get(i - 1), width));
            lines.set(i, lines.get(i) + " ".repeat(start - TextWidth.of(unpainted.get(i))) + bars);
        }
        return lines;
    }

    private static Table tableOf(Board board, List<Column> columns, List<Board.Row> rows) {
        var table = new Table(columns);
        for (Board.Row row : rows) {
            List<Cell> cells = row.cells().get();
            table.add(columns.stream()
                    .map(column -> cells.get(board.columns().indexOf(column)))
                    .toList());
        }
        return table;
    }

    private static int widthOf(List<String> lines) {
        return lines.stream().mapToInt(TextWidth::of).max().orElse(0);
    }
}
