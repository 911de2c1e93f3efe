package io.rdmawatch.platform.libc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.testing.Run;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlockTest {
    @TempDir
    Path folder;

    @Test
    void itExcludesTheFlockCommandAndThisProcessUntilItIsClosed() throws Exception {
        Path file = folder.resolve("lock");
        try (Flock _ = Flock.acquire(file, Duration.ZERO).orElseThrow()) {
            assertThat(flockCommand(file)).isEqualTo(1);
            assertThat(Flock.acquire(file, Duration.ofMillis(20))).isEmpty();
        }
        assertThat(flockCommand(file)).isZero();
    }

    @Test
    void aMissingFolderIsNamedAsTheCause() {
        assertThatThrownBy(() -> Flock.acquire(folder.resolve("none/lock"), Duration.ZERO))
                .isInstanceOf(NoSuchFileException.class);
    }

    private static int flockCommand(Path file) throws Exception {
        return Run.program(new ProcessBuilder("flock", "-n", file.toString(), "true"))
                .exitCode();
    }
}
