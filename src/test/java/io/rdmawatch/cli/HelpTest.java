package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.cli.command.Subcommands;
import io.rdmawatch.testing.Run;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class HelpTest {
    static Stream<String> commands() {
        return Stream.of(Subcommands.values()).map(Subcommands::wireName);
    }

    @Test
    void aCommandsOwnFlagsComeFirstAndTheRestInGroups() {
        assertThat(Run.rdmawatch("links", "--help").out())
                .containsSubsequence(
                        "Flags:",
                        "--agent URL",
                        "--interval",
                        "Fabric:",
                        "--fabric.device",
                        "Commands backend:",
                        "--perfquery.path",
                        "Simulator:",
                        "--simulate",
                        "Logging:",
                        "--log.level",
                        "Examples:");
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyFlagIsListedAndNoDefaultIsEmpty(String command) {
        String help = Run.rdmawatch(command, "--help").out();
        assertThat(help).doesNotContainPattern("Default:\\s+(\\.\\s|\\[]|null|--)");
        assertThat(Main.overview()
                        .getSubcommands()
                        .get(command)
                        .getCommandSpec()
                        .options())
                .filteredOn(option -> !option.hidden())
                .isNotEmpty()
                .allSatisfy(option ->
                        assertThat(help).containsPattern("(?m)^  (-\\w, )?" + option.longestName() + "( |$)"));
    }

    @Test
    void aCommandShowsItsOwnDefaultForASharedFlag() {
        assertThat(Run.rdmawatch("demo", "--help").out()).contains("127.0.0.1:9315");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            check --agent=x      | --agent is not a flag of 'check'; it belongs to 'links', 'explain', 'cables', 'verify', 'topology', 'drain', 'silence', 'events'
            links --repaired     | --repaired is not a flag of 'links'; it belongs to 'check'
            check --reapired     | unknown flag --reapired; did you mean --repaired?
            check --drain        | unknown flag --drain; see 'rdmawatch check --help'
            check --format=yaml  | 'yaml' is not one of text, json, nagios, npd, slurm
            frobnicate           | unknown command 'frobnicate'; see 'rdmawatch --help'
            """)
    void onlyANearSpellingIsSuggested(String line, String ending) {
        assertThat(Run.rdmawatch(line.split(" ")).err().strip()).endsWith(ending);
    }
}
