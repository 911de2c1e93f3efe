package io.rdmawatch.model.counter;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.NeedsTools;
import io.rdmawatch.testing.ToolCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The catalogue's names beside the drivers' source in Debian's kernel. */
@NeedsTools
class DriverNamesTest {
    @ParameterizedTest
    @CsvSource({"mlx5, en_stats.c", "bnxt_en, bnxt_ethtool.c", "ice, ice_ethtool.c", "ionic, ionic_stats.c"})
    void eachNameIsInItsDriversSource(String driver, String file) throws IOException {
        Path source = ToolCache.folder().resolve("drivers").resolve(file);
        assertThat(source).as("run scripts/test once, which unpacks it").exists();
        String text = Files.readString(source);
        List<String> names = EthernetCatalogue.rows().stream()
                .map(EthernetCatalogue.Row::counter)
                .filter(counter -> counter.driver().equals(driver))
                .map(Counter::file)
                .toList();

        assertThat(names)
                .isNotEmpty()
                .filteredOn(name -> spellingsOf(name).noneMatch(text::contains))
                .isEmpty();
    }

    /** A name is a string or a macro's argument, and its priority may be filled in. */
    private static Stream<String> spellingsOf(String name) {
        Stream<String> whole = Stream.of(
                        name,
                        name.replaceFirst("\\d", "%d"),
                        name.replaceFirst("\\d", "%u"),
                        name.replaceFirst("\\d", "##n##"),
                        name.replaceFirst("prio\\d|global", "%s"))
                .flatMap(spelling -> Stream.of("\"" + spelling + "\"", "(" + spelling + ")"));
        return Stream.concat(whole, Stream.of("_PRI_ENTRIES(" + name.replaceFirst("_pri\\d$", "") + ")"));
    }
}
