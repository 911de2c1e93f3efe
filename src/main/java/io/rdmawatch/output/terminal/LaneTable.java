package io.rdmawatch.output.terminal;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cable.Diagnostics;
import io.rdmawatch.model.cable.Measurement;
import io.rdmawatch.model.cable.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A module's lanes: a row for each lane and for each limit, and a column for each quantity. */
final class LaneTable {
    private LaneTable() {}

    /** The module must measure each of the quantities. {@code bers} are the raw ones of the same lanes, or none. */
    static Table of(Diagnostics diagnostics, List<Quantity> quantities, List<Double> bers) {
        var columns = new ArrayList<>(List.of(Table.Column.whole(diagnostics.portLanes() ? "LANE" : "MODULE LANE")));
        quantities.forEach(quantity -> columns.add(Table.Column.number(quantity.noun.toUpperCase(Locale.ROOT))));
        columns.add(Table.Column.number(bers.isEmpty() ? "" : "RAW BER"));
        var table = new Table(columns);
        int lanes = quantities.stream()
                .mapToInt(quantity -> diagnostics.get(quantity).orElseThrow().values().length)
                .min()
                .orElseThrow();
        for (int lane = 0; lane < lanes; lane++) {
            var cells = new ArrayList<>(List.of(Table.Cell.of(Integer.toString(lane))));
            for (Quantity quantity : quantities) {
                cells.add(reading(diagnostics, quantity, lane));
            }
            cells.add(Table.Cell.of(lane < bers.size() ? Wording.ratio(bers.get(lane)) : ""));
            table.add(cells);
        }
        table.add(limits("low alarm", Measurement.Limits::low, diagnostics, quantities));
        table.add(limits("high alarm", Measurement.Limits::high, diagnostics, quantities));
        return table;
    }

    private static Table.Cell reading(Diagnostics diagnostics, Quantity quantity, int lane) {
        Measurement measured = diagnostics.get(quantity).orElseThrow();
        double value = measured.values()[lane];
        return diagnostics.portLanes()
                        && measured.alarm()
                                .filter(alarm -> !alarm.contains(value))
                                .isPresent()
                ? new Table.Cell("! " + quantity.format(value), Style.RED)
                : Table.Cell.of(quantity.format(value));
    }

    private static String[] limits(
            String name,
            Function<Measurement.Limits, Double> limit,
            Diagnostics diagnostics,
            List<Quantity> quantities) {
        var cells = new ArrayList<>(List.of(name));
        quantities.forEach(quantity -> cells.add(diagnostics
                .get(quantity)
                .flatMap(Measurement::alarm)
                .map(limit)
                .map(quantity::format)
                .orElse("-")));
        cells.add("");
        return cells.toArray(String[]::new);
    }
}
