package io.rdmawatch.output.terminal.top;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.output.terminal.Screen;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** Shows the latest board and follows the keys. Boards come from another thread, so that a slow sweep never holds up a key. */
public final class LiveDisplay {
    private static final Duration LOOKS_EVERY = Duration.ofMillis(100);

    private record Shown(Board board, Sparklines history) {}

    private final Controls controls;
    private final boolean simulated;
    private final AtomicReference<Shown> latest =
            new AtomicReference<>(new Shown(Board.waiting("rdmawatch top"), Sparklines.NONE));
    private volatile boolean stopped;

    public LiveDisplay(Selection selection, boolean simulated) {
        this.controls = new Controls(selection);
        this.simulated = simulated;
    }

    public void show(Board board) {
        latest.updateAndGet(earlier -> new Shown(board, earlier.history().plus(board)));
    }

    /** From any thread. */
    public void stop() {
        stopped = true;
    }

    /** Returns, with the terminal as it was, once a key or {@link #stop} ends it. */
    public void run(PrintStream out, boolean colour) throws IOException {
        try (var terminal = new LiveTerminal(out)) {
            List<Object> drawn = List.of();
            int key = LiveTerminal.NO_KEY;
            while (!stopped && key != LiveTerminal.HUNG_UP && (key == LiveTerminal.NO_KEY || controls.press(key))) {
                Shown shown = requireNonNull(latest.get());
                LiveTerminal.Area area = terminal.area();
                List<Object> wanted = List.of(shown, area);
                if (key != LiveTerminal.NO_KEY || !wanted.equals(drawn)) {
                    var screen = new Screen(true, colour, area.width());
                    terminal.draw(BoardText.frame(
                            shown.board(), simulated, shown.history(), controls, screen, area.height()));
                    drawn = wanted;
                }
                key = terminal.key(LOOKS_EVERY);
            }
        }
    }
}
