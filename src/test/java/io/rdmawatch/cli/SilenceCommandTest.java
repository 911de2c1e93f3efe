package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.SysfsTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SilenceCommandTest {
    @TempDir
    Path folder;

    private SysfsTree tree;
    private AdapterFiles rail;

    @BeforeEach
    void aHealthyNode() {
        tree = new SysfsTree(folder);
        rail = tree.infiniBand("mlx5_0");
        assertThat(run("check").exitCode()).isZero();
    }

    @Test
    void aSilenceOnTheNodesOwnStateKeepsCheckFromFailingUntilItIsRemoved() {
        assertThat(run("silence", "add", "--for=2h", "--comment=T-812").out()).contains("covers this node until");
        rail.down();
        Run silenced = run("check");

        assertThat(silenced.exitCode()).isZero();
        assertThat(silenced.out()).contains("silenced   mlx5_0: port 1 is DOWN", "T-812");
        assertThat(run("silence", "list").out()).contains("this node", "T-812");

        assertThat(run("silence", "remove", "all").out()).contains("has ended");
        assertThat(run("check").exitCode()).isEqualTo(2);
        assertThat(run("silence").out()).isEqualTo("No silence is in force.\n");
    }

    @Test
    void aSilenceDoesNotPassForARepair() {
        run("silence", "add", "--for=2h");
        rail.down();
        Run tooEarly = run("check", "--repaired");
        assertThat(tooEarly.exitCode()).isEqualTo(2);
        assertThat(tooEarly.out()).contains("port 1 is DOWN");
        assertThat(run("check").exitCode()).isZero();

        rail.up();
        assertThat(run("check", "--repaired").exitCode()).isZero();
    }

    @Test
    void theFirstFormatOfTheFileOpens() throws IOException {
        Files.writeString(folder.resolve("state/silences.json"), """
                {"version":1,"silences":[{"id":"0a1b2c3d","what":"this node","from":1767225600000,"until":4102444800000,"comment":"T-1",
                "this_node":true,"hosts":[],"devices":[],"ports":[]}]}""");
        rail.down();

        assertThat(run("check").exitCode()).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{ | move it away", "{\"version\": 2} | from a newer rdmawatch"})
    void aFileThatCannotBeReadSilencesNothingAndIsLeftAlone(String content, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("state/silences.json"), content);
        rail.down();

        assertThat(run("check").exitCode()).isEqualTo(2);
        assertThat(run("silence", "add", "--for=1h").err()).contains(cause);
        assertThat(file).hasContent(content);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            add                          | give it as --for 2h
            add --for=1h --switch=leaf01 | only a sweeper knows the switches
            add --for=1h --hosts=other   | node001, is not among these hosts
            add --for=1h --link=mlx5_9   | this node has no port
            add --for=1h node001         | unexpected argument
            remove                       | name the silence
            remove 123                   | no silence '123' is in force
            """)
    void aMistakeIsToldItsCause(String arguments, String cause) {
        Run run = run(("silence " + arguments).split(" "));

        assertThat(run.exitCode()).isNotZero();
        assertThat(run.err()).contains(cause).hasLineCount(1);
    }

    private Run run(String... arguments) {
        return Run.rdmawatch(
                Stream.concat(Stream.of(arguments), Stream.of(tree.flag(), "--state.dir=" + folder.resolve("state")))
                        .toArray(String[]::new));
    }
}
