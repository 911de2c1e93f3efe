package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartupCacheTest {
    @Test
    void aCacheServesOnlyTheJarThatItWasMadeFor(@TempDir Path folder) throws Exception {
        Run run = Run.program(new ProcessBuilder("bash", "-c", """
                . scripts/lib/jvm.sh && cd "$0"
                found() { jvm_cache=; find_cache jdk/bin/java a.jar && echo found || echo none; }
                echo old >a.jar && touch -d 2026-01-01 a.jar && found
                echo cache >"$jvm_cache" && touch -d 2026-01-02 "$jvm_cache" && found
                echo new >a.jar && touch -d 2026-01-01 a.jar && found
                """, folder.toString()));

        assertThat(run.out().lines()).containsExactly("none", "found", "none");
    }
}
