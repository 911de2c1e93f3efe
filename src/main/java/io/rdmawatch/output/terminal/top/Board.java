package io.rdmawatch.output.terminal.top;

import io.rdmawatch.output.terminal.Screen;
import io.rdmawatch.output.terminal.Table.Cell;
import io.rdmawatch.output.terminal.Table.Column;
import java.time.Instant;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What one reading gives to show, before it is sorted, filtered and fitted to a screen.
 *
 * @param expendable the columns that a narrow screen does without, first to go first
 * @param belowHistory those of them that go even to make room for the history
 * @param notes sentences under the table, the most important first
 */
public record Board(
        String title,
        Instant time,
        Function<Screen, List<String>> summary,
        List<Column> columns,
        List<Column> expendable,
        List<Column> belowHistory,
        List<Row> rows,
        List<Cell> notes) {

    /**
     * A port or a link.
     *
     * @param index its place in the reading that the board was made of
     * @param id stays the same from one reading to the next
     * @param name what it is sorted and filtered by
     * @param trouble larger is worse
     * @param cells made only for the rows that are shown
     */
    public record Row(
            int index,
            String id,
            String name,
            OptionalDouble share,
            double bytesPerSecond,
            double trouble,
            Supplier<List<Cell>> cells) {}

    public static Board waiting(String title) {
        return new Board(
                title,
                Instant.now(),
                _ -> List.of("Taking the first two readings..."),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of());
    }
}
