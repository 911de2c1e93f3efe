package io.rdmawatch.output.terminal.top;

import io.rdmawatch.model.NameOrder;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Which rows are shown, in which order.
 *
 * @param filter text that a row's name must hold, in either case
 */
public record Selection(Order order, boolean reversed, String filter) {
    public enum Order {
        NAME,
        BUSIEST,
        WORST
    }

    private static final Comparator<Board.Row> BY_NAME = Comparator.comparing(Board.Row::name, NameOrder::compare);
    private static final Comparator<Board.Row> BY_TRAFFIC =
            Comparator.comparingDouble(Board.Row::bytesPerSecond).reversed().thenComparing(BY_NAME);

    public List<Board.Row> of(Board board) {
        Comparator<Board.Row> comparator = switch (order) {
            case NAME -> BY_NAME;
            case BUSIEST -> BY_TRAFFIC;
            case WORST ->
                Comparator.comparingDouble(Board.Row::trouble).reversed().thenComparing(BY_TRAFFIC);
        };
        String wanted = filter.toLowerCase(Locale.ROOT);
        return board.rows().stream()
                .filter(row -> row.name().toLowerCase(Locale.ROOT).contains(wanted))
                .sorted(reversed ? comparator.reversed() : comparator)
                .toList();
    }

    String describe() {
        String words = switch (order) {
            case NAME -> reversed ? "by name, reversed" : "by name";
            case BUSIEST -> reversed ? "busiest last" : "busiest first";
            case WORST -> reversed ? "worst last" : "worst first";
        };
        return words + (filter.isEmpty() ? "" : ", matching '" + filter + "'");
    }
}
