package io.rdmawatch.output.terminal;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.change.Comparison;
import io.rdmawatch.model.change.CounterDifference;
import io.rdmawatch.model.change.CounterDifference.Weight;
import io.rdmawatch.model.change.Diff;
import io.rdmawatch.model.change.DiffSide;
import io.rdmawatch.model.change.StateChange;
import io.rdmawatch.model.change.Transfer;
import io.rdmawatch.model.counter.Unsigned;
import io.rdmawatch.output.terminal.Table.Cell;
import io.rdmawatch.output.terminal.Table.Column;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/** Two states compared, for a person. */
public final class DiffText {
    /** A table of counters this short shows the routine ones too. */
    private static final int SHORT_TABLE = 24;

    private static final int MAX_ROWS = 100;
    private static final int MAX_PORTS = 40;
    private static final int BUSIEST_PORTS = 10;

    private final Screen screen;
    private final boolean all;
    private final List<String> lines = new ArrayList<>();

    private DiffText(Screen screen, boolean all) {
        this.screen = screen;
        this.all = all;
    }

    public static List<String> lines(Diff diff, boolean all, Screen screen) {
        var text = new DiffText(screen, all);
        text.side("Before  ", diff.before());
        text.side("After   ", diff.after());
        diff.notes().forEach(text::say);
        diff.host().ifPresent(host -> text.part("Host", host));
        diff.fabric().ifPresent(fabric -> text.part("Fabric", fabric));
        return text.lines;
    }

    private void side(String lead, DiffSide side) {
        var words = new StringJoiner(", ").add(side.name());
        side.content()
                .host()
                .map(host -> host.machine().hostname())
                .filter(name -> !name.isEmpty())
                .ifPresent(words::add);
        words.add(side.time()
                .map(time -> time.truncatedTo(ChronoUnit.SECONDS).toString())
                .orElse("pasted output"));
        if (side.content().simulated()) {
            words.add("simulated");
        }
        lines.addAll(Prose.wrap(lead, words.toString(), screen.width()));
    }

    private void part(String title, Comparison comparison) {
        lines.add("");
        lines.add(screen.paint(
                Style.BOLD,
                title
                        + comparison
                                .span()
                                .map(span -> ", over " + Units.duration(span))
                                .orElse("")));
        comparison.notes().forEach(this::say);
        if (comparison.isEmpty()) {
            say("Nothing changed.");
            return;
        }
        List<StateChange> changes = first(comparison.changes(), MAX_ROWS);
        changes.forEach(change ->
                lines.addAll(Prose.wrap("%-10s".formatted(wordOf(change.kind())), sentence(change), screen.width())));
        more(comparison.changes().size() - changes.size(), "more change");
        counters(comparison.counters());
        traffic(comparison);
    }

    private static String sentence(StateChange change) {
        String start = change.place().label() + ": " + change.what() + " ";
        return switch (change.kind()) {
            case VANISHED -> start + change.before();
            case APPEARED -> start + change.after();
            case MOVED, CHANGED -> start + "from " + change.before() + " to " + change.after();
        };
    }

    private void counters(List<CounterDifference> counters) {
        boolean withRoutine = all || counters.size() <= SHORT_TABLE;
        List<CounterDifference> shown = first(
                counters.stream()
                        .filter(each -> withRoutine || each.weight() != Weight.ROUTINE)
                        .toList(),
                MAX_ROWS);
        if (!shown.isEmpty()) {
            var table = new Table(
                    Column.text("PORT"),
                    Column.whole("COUNTER"),
                    Column.number("BEFORE"),
                    Column.number("AFTER"),
                    Column.number("CHANGE"));
            shown.forEach(counter -> table.add(row(counter)));
            lines.add("");
            lines.addAll(table.lines(screen));
        }
        if (counters.stream().noneMatch(each -> each.weight() == Weight.ERROR || !each.inCatalogue())) {
            say("No error counter changed.");
        }
        more(counters.size() - shown.size(), shown.size() < MAX_ROWS ? "routine counter" : "more counter");
    }

    private static List<Cell> row(CounterDifference counter) {
        String increase = "+" + figure(counter.increase());
        String change = switch (counter.kind()) {
            case ROSE -> increase;
            case WRAPPED -> increase + " wrapped";
            case SATURATED -> counter.increase() > 0 ? increase + " saturated" : "saturated";
            case RESET, CHANGED, APPEARED, VANISHED -> wordOf(counter.kind());
        };
        return List.of(
                Cell.of(counter.place().label()),
                Cell.of(counter.counter()),
                Cell.of(counter.kind() == CounterDifference.Kind.APPEARED ? "-" : figure(counter.before())),
                Cell.of(counter.kind() == CounterDifference.Kind.VANISHED ? "-" : figure(counter.after())),
                new Cell(change, counter.weight() == Weight.ERROR && counter.increase() > 0 ? Style.RED : Style.PLAIN));
    }

    private void traffic(Comparison comparison) {
        List<Transfer> ports = comparison.traffic();
        if (ports.isEmpty()) {
            return;
        }
        Optional<Duration> span = comparison.span().filter(Duration::isPositive);
        boolean few = all || ports.size() <= MAX_PORTS;
        var columns = new ArrayList<>(
                List.of(Column.text(few ? "PORT" : "BUSIEST PORTS"), Column.number("SENT"), Column.number("RECEIVED")));
        span.ifPresent(_ -> columns.addAll(List.of(Column.number("MEAN OUT"), Column.number("MEAN IN"))));
        var table = new Table(columns);
        for (Transfer port : few
                ? ports
                : first(
                        ports.stream()
                                .sorted(Comparator.comparingDouble(Transfer::both)
                                        .reversed())
                                .toList(),
                        BUSIEST_PORTS)) {
            var cells = new ArrayList<>(
                    List.of(port.place().label(), Units.bytes(port.sent()), Units.bytes(port.received())));
            span.map(time -> time.toMillis() / 1e3)
                    .ifPresent(seconds -> cells.addAll(
                            List.of(Units.bitRate(port.sent() / seconds), Units.bitRate(port.received() / seconds))));
            table.add(cells.toArray(String[]::new));
        }
        lines.add("");
        lines.addAll(table.lines(screen));
    }

    /** Exact while it fits a column. */
    private static String figure(long count) {
        return count >= 0 && count < 1_000_000_000
                ? Wording.count(count)
                : Units.compact(Unsigned.big(count).doubleValue());
    }

    private <T> List<T> first(List<T> rows, int max) {
        return all || rows.size() <= max ? rows : rows.subList(0, max);
    }

    private void more(int count, String noun) {
        if (count > 0) {
            say("--all adds " + Wording.count(count, noun) + ".");
        }
    }

    private void say(String sentence) {
        lines.addAll(Prose.wrap("", sentence, screen.width()));
    }

    private static String wordOf(Enum<?> kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
