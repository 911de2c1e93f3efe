package io.rdmawatch.output.terminal.top;

import io.rdmawatch.model.activity.HostActivity;
import io.rdmawatch.model.activity.PortActivity;
import io.rdmawatch.model.counter.Loss;
import io.rdmawatch.model.counter.Symptom;
import io.rdmawatch.output.terminal.ActivityText;
import io.rdmawatch.output.terminal.Style;
import io.rdmawatch.output.terminal.Table.Cell;
import io.rdmawatch.output.terminal.Table.Column;
import io.rdmawatch.output.terminal.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** This host's ports as a board. */
public final class HostBoard {
    /** The first column to go, so a note says it too where it matters. */
    private static final Column PAUSING = ActivityText.PAUSE_COLUMNS.getLast();

    private static final double MIN_PAUSING_NOTED = 0.01;

    private HostBoard() {}

    public static Board of(HostActivity activity, OptionalDouble bandwidth) {
        var columns = new ArrayList<>(
                List.of(Column.whole("PORT"), Column.number("OUT"), Column.number("IN"), Column.number("USE")));
        columns.addAll(ActivityText.LOSS_COLUMNS);
        var expendable = new ArrayList<>(List.of(columns.get(4), columns.get(5), columns.get(2)));
        boolean pauses = ActivityText.countsPauses(activity);
        if (pauses) {
            columns.addAll(ActivityText.PAUSE_COLUMNS);
            expendable.addFirst(PAUSING);
            expendable.add(2, ActivityText.PAUSE_COLUMNS.getFirst());
        }
        return new Board(
                activity.hostname(),
                activity.time(),
                screen -> activity.countsBytes() ? ActivityText.totals(activity, bandwidth, true, screen) : List.of(),
                columns,
                expendable,
                List.of(PAUSING),
                IntStream.range(0, activity.ports().size())
                        .mapToObj(index -> row(index, activity.ports().get(index), pauses))
                        .toList(),
                notes(activity));
    }

    private static Board.Row row(int index, PortActivity port, boolean pauses) {
        // Any error outranks any number of drops, and those outrank retransmissions.
        double trouble = Stream.of(Loss.values())
                .filter(loss -> port.total(loss).orElse(0) > 0)
                .mapToDouble(loss -> 100 * loss.ordinal()
                        + Math.log1p((double) port.total(loss).orElse(0)))
                .max()
                .orElse(0);
        return new Board.Row(
                index,
                port.place().label(),
                port.place().label(),
                port.share(),
                port.sent().bytesPerSecond().orElse(0)
                        + port.received().bytesPerSecond().orElse(0),
                trouble,
                () -> cells(port, pauses));
    }

    private static List<Cell> cells(PortActivity port, boolean pauses) {
        var cells = new ArrayList<>(List.of(
                Cell.of(port.place().label()),
                ActivityText.rate(port.sent().bytesPerSecond()),
                ActivityText.rate(port.received().bytesPerSecond()),
                ActivityText.use(port, port.share())));
        cells.addAll(ActivityText.losses(port));
        if (pauses) {
            cells.addAll(ActivityText.pauses(port, PortActivity.Pause::share));
        }
        return cells;
    }

    private static List<Cell> notes(HostActivity activity) {
        var notes = new ArrayList<Cell>();
        activity.problems().forEach(problem -> notes.add(new Cell(problem, Style.YELLOW)));
        if (activity.ports().isEmpty() && notes.isEmpty()) {
            notes.add(Cell.of("No RDMA device is visible here; 'rdmawatch doctor' says why."));
        }
        for (PortActivity port : activity.ports()) {
            String errors = port.notableIncreases().stream()
                    .filter(counter -> counter.symptom() == Symptom.PAUSE_STORM
                            || Loss.of(counter)
                                    .filter(loss -> loss != Loss.RETRANSMITTED)
                                    .isPresent())
                    .map(counter -> counter.label() + " +"
                            + Units.brief(port.increases().getOrDefault(counter, 0L)))
                    .collect(Collectors.joining(", "));
            if (port.pausing().share().orElse(0) >= MIN_PAUSING_NOTED) {
                notes.add(Cell.of(port.place().label() + ": pausing its switch for "
                        + ActivityText.percent(port.pausing().share()).strip() + " of the time"));
            }
            if (!errors.isEmpty()) {
                notes.add(Cell.of(port.place().label() + ": " + errors));
            }
        }
        return notes;
    }
}
