package io.rdmawatch.model.counter;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.NeedsTools;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.ToolCache;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The catalogue's names beside the strings in the drivers of the kernel test's kernel. Debian does not build ionic for it. */
@NeedsTools
class DriverNamesTest {
    @ParameterizedTest
    @CsvSource({"mlx5, mlx5_core", "bnxt_en, bnxt_en", "ice, ice"})
    void eachNameIsInTheDriverOrComesOfOneOfItsFormats(String driver, String module) throws Exception {
        Set<String> strings = stringsOf(module);

        assertThat(EthernetCatalogue.rows().stream()
                        .map(EthernetCatalogue.Row::counter)
                        .filter(counter -> counter.driver().equals(driver))
                        .map(Counter::file))
                .isNotEmpty()
                .allSatisfy(name -> assertThat(spellingsOf(name)).anyMatch(strings::contains));
    }

    private static List<String> spellingsOf(String name) {
        return List.of(
                name,
                name.replaceFirst("\\d", "%d"),
                name.replaceFirst("\\d", "%u"),
                name.replaceFirst("prio\\d|global", "%s"));
    }

    private static Set<String> stringsOf(String module) throws Exception {
        Run run = Run.program(new ProcessBuilder(
                "bash",
                "-euo",
                "pipefail",
                "-c",
                "find \"$0\" -name \"$1.ko*\" -exec xzcat --force {} + | strings",
                ToolCache.folder().resolve("kernel").toString(),
                module));
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.out().lines().collect(Collectors.toSet());
    }
}
