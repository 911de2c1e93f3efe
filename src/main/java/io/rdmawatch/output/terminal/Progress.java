package io.rdmawatch.output.terminal;

import io.rdmawatch.model.SafeText;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Supplier;

/** One line that says how far long work has come. Quick work, and a stream that is no terminal, get nothing. */
public final class Progress implements AutoCloseable {
    private static final Duration FIRST_AFTER = Duration.ofMillis(500);
    private static final Duration THEN_EVERY = Duration.ofMillis(100);
    private static final String ERASE_LINE = "\r\u001b[K";

    private final PrintStream err;
    private final Screen screen;
    private final InstantSource clock;
    private Instant due;
    private boolean shown;

    public Progress(PrintStream err, Screen screen, InstantSource clock) {
        this.err = err;
        this.screen = screen;
        this.clock = clock;
        this.due = clock.instant().plus(FIRST_AFTER);
    }

    /** May be called often and from any thread; the text is asked for only when it is drawn. */
    public synchronized void update(Supplier<String> text) {
        if (!screen.interactive() || clock.instant().isBefore(due)) {
            return;
        }
        due = clock.instant().plus(THEN_EVERY);
        shown = true;
        err.print(ERASE_LINE + TextWidth.shorten(SafeText.of(text.get()), screen.width() - 1));
        err.flush();
    }

    /** Erases the line. */
    @Override
    public synchronized void close() {
        due = Instant.MAX;
        if (shown) {
            shown = false;
            err.print(ERASE_LINE);
            err.flush();
        }
    }
}
