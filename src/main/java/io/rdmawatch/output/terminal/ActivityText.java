package io.rdmawatch.output.terminal;

import io.rdmawatch.model.activity.HostActivity;
import io.rdmawatch.model.activity.PortActivity;
import io.rdmawatch.model.counter.Loss;
import io.rdmawatch.output.terminal.Table.Cell;
import io.rdmawatch.output.terminal.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

/** The figures that {@code top} and {@code measure} share. */
public final class ActivityText {
    public static final List<Column> LOSS_COLUMNS =
            List.of(Column.number("RETRANS"), Column.number("DROPS"), Column.number("ERRORS"));

    /** The shares of time for which the switch paused the port, and the port the switch. */
    public static final List<Column> PAUSE_COLUMNS = List.of(Column.number("PAUSED"), Column.number("PAUSING"));

    private ActivityText() {}

    public static boolean countsPauses(HostActivity activity) {
        return activity.ports().stream()
                .anyMatch(port -> port.paused().seconds().isPresent());
    }

    /** One cell for each of {@link #PAUSE_COLUMNS}. */
    public static List<Cell> pauses(PortActivity port, Function<PortActivity.Pause, OptionalDouble> share) {
        return List.of(Cell.of(percent(share.apply(port.paused()))), Cell.of(percent(share.apply(port.pausing()))));
    }

    /** The host's totals. {@code bandwidth} is in bytes a second. */
    public static List<String> totals(HostActivity activity, OptionalDouble bandwidth, boolean live, Screen screen) {
        var columns = new ArrayList<Column>();
        columns.add(
                Column.whole(bandwidth.isPresent() ? "HOST, OF " + Units.bitRate(bandwidth.getAsDouble()) : "HOST"));
        columns.add(Column.number("TOTAL"));
        if (live) {
            columns.add(Column.number("NOW"));
        }
        columns.addAll(List.of(Column.number("MEAN"), Column.number("PEAK")));
        var table = new Table(columns);
        table.add(totalsRow("sent", activity.sent(), bandwidth, live));
        table.add(totalsRow("received", activity.received(), bandwidth, live));
        return table.lines(screen);
    }

    /** One cell for each of {@link #LOSS_COLUMNS}. Some retransmission is normal, so it gets no colour. */
    public static List<Cell> losses(PortActivity port) {
        return Stream.of(Loss.values())
                .map(loss -> {
                    OptionalLong total = port.total(loss);
                    Style style = total.orElse(0) == 0 || loss == Loss.RETRANSMITTED
                            ? Style.PLAIN
                            : loss == Loss.ERRORS ? Style.RED : Style.YELLOW;
                    return new Cell(total.isPresent() ? Units.brief(total.getAsLong()) : "-", style);
                })
                .toList();
    }

    /** The share of the line rate, or the state of a port that can carry nothing. */
    public static Cell use(PortActivity port, OptionalDouble share) {
        if (!port.present()) {
            return new Cell("Unread", Style.YELLOW);
        }
        return port.port().isActive()
                ? Cell.of(percent(share))
                : new Cell(StatusText.stateOf(port.port()), Style.YELLOW);
    }

    /** Always as wide, so that live columns stand still. */
    public static Cell rate(OptionalDouble bytesPerSecond) {
        return Cell.of("%9s"
                .formatted(bytesPerSecond.isPresent() ? Units.bitRate(Math.rint(bytesPerSecond.getAsDouble())) : "-"));
    }

    public static String percent(OptionalDouble share) {
        return "%4s".formatted(share.isPresent() ? Math.round(100 * share.getAsDouble()) + "%" : "-");
    }

    private static List<Cell> totalsRow(
            String direction, HostActivity.Load load, OptionalDouble bandwidth, boolean live) {
        var cells = new ArrayList<>(List.of(Cell.of(direction), Cell.of("%7s".formatted(Units.bytes(load.bytes())))));
        for (double rate : live ? List.of(load.now(), load.mean(), load.peak()) : List.of(load.mean(), load.peak())) {
            String share =
                    bandwidth.isPresent() ? " " + percent(OptionalDouble.of(rate / bandwidth.getAsDouble())) : "";
            cells.add(Cell.of(rate(OptionalDouble.of(rate)).text() + share));
        }
        return cells;
    }
}
