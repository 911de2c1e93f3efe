package io.rdmawatch.platform.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    @TempDir
    Path folder;

    @Test
    void aReaderSeesTheOldContentAndNoSecondPromFileUntilTheNewIsWhole() throws IOException {
        Path file = Files.writeString(folder.resolve("a.prom"), "old");
        AtomicFile.write(file, out -> {
            out.write("new".getBytes(UTF_8));
            out.flush();
            assertThat(file).hasContent("old");
            assertThat(names())
                    .hasSize(2)
                    .filteredOn(name -> name.endsWith(".prom"))
                    .hasSize(1);
        });
        assertThat(file).hasContent("new");
    }

    @Test
    void aFailureLeavesTheOldContentAndNoDraft() throws IOException {
        Path file = Files.writeString(folder.resolve("a.prom"), "old");
        assertThatThrownBy(() -> AtomicFile.write(file, _ -> {
                    throw new IOException("No space left on device");
                }))
                .hasMessageContaining("No space");
        assertThat(file).hasContent("old");
        assertThat(names()).containsExactly("a.prom");
    }

    @Test
    void aLinkIsFollowedAndStaysALink() throws IOException {
        Path target = Files.writeString(folder.resolve("target"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link"), target);
        AtomicFile.write(link, out -> out.write('x'));
        assertThat(link).isSymbolicLink();
        assertThat(target).hasContent("x");
    }

    private List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}
