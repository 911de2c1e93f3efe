package io.rdmawatch.output.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.MovingClock;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScreenTest {
    private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
    private final MovingClock clock = new MovingClock();

    @Test
    void colourNeedsATerminalThatDoesNotRefuseIt() {
        assertThat(Screen.of(Map.of("NO_COLOR", ""), true)).isEqualTo(new Screen(true, true, 80));
        assertThat(Screen.of(Map.of("NO_COLOR", "1", "COLUMNS", "120"), true)).isEqualTo(new Screen(true, false, 120));
        assertThat(Screen.of(Map.of("TERM", "dumb"), true)).isEqualTo(Screen.PLAIN);
        assertThat(Screen.of(Map.of("COLUMNS", "wide"), false)).isEqualTo(Screen.PLAIN);
    }

    @Test
    void progressAppearsOnceWorkIsSlowAndIsErasedAfterIt() {
        work(new Screen(true, false, 80));
        assertThat(shown.toString(UTF_8)).isEqualTo("\r\u001b[Ksecond\r\u001b[K");
    }

    @Test
    void aPipeGetsNoProgress() {
        work(Screen.PLAIN);
        assertThat(shown.toString(UTF_8)).isEmpty();
    }

    private void work(Screen screen) {
        try (var progress = new Progress(new PrintStream(shown, true, UTF_8), screen, clock)) {
            progress.update(() -> "first");
            clock.advance(Duration.ofSeconds(1));
            progress.update(() -> "second");
            progress.update(() -> "third");
        }
    }
}
