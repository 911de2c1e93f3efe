package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.Tmux;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MeasureIT {
    /** Notes each signal. USR1 ends it, and is passed on no sooner than any signal before it. */
    private static final String COUNTING_JOB = """
            for name in INT TERM HUP USR2; do trap "echo got $name" $name; done
            trap 'exit 7' USR1
            echo ready
            while :; do sleep 0.02; done 2>/dev/null
            """;

    @TempDir
    Path folder;

    @Test
    void aFailingCommandKeepsItsStreamsArgumentsEnvironmentAndExitCode() throws Exception {
        ProcessBuilder shell = Run.launcher().command("bash", "-c", """
                echo in | env -u JAVA_HOME LC_ALL=C ./rdmawatch measure --simulate -- \
                  bash -c 'cat; cat <&7; echo "$1" "$2" ${JAVA_HOME-none}; echo trouble >&2; exit 3' job $'gr\\xc3\\xbcn' @x 7<<<seven
                """);

        Run run = Run.program(shell);

        assertThat(run.exitCode()).as(run.err()).isEqualTo(3);
        assertThat(run.out()).isEqualTo("in\nseven\ngrün @x none\n");
        assertThat(run.err())
                .startsWith("trouble\n")
                .containsPattern("exited\\s3")
                .containsPattern("mlx5_0 +[\\d.]+ [MG]B");
    }

    @Test
    void aJobKilledBySigintGives130AndAReport() throws Exception {
        Process measure = start("echo ready; exec sleep 100");

        kill("INT", measure.pid());

        assertThat(measure.waitFor()).isEqualTo(130);
        assertThat(folder.resolve("err")).content().containsPattern("exited\\s130");
    }

    @ParameterizedTest(name = "to the whole group: {0}")
    @ValueSource(booleans = {false, true})
    void eachSignalReachesTheJobOnce(boolean toTheGroup) throws Exception {
        Process measure = start(COUNTING_JOB);
        var expected = new StringBuilder("ready\n");

        for (String signal : List.of("INT", "TERM", "HUP", "USR2")) {
            kill(signal, toTheGroup ? -measure.pid() : measure.pid());
            expected.append("got ").append(signal).append('\n');
            Await.until(
                    "the job has " + signal,
                    () -> Files.readString(folder.resolve("out")).contains(signal));
        }
        kill("USR1", measure.pid());

        assertThat(measure.waitFor()).isEqualTo(7);
        assertThat(folder.resolve("out")).hasContent(expected.toString());
    }

    @Test
    void atATerminalTheJobReadsKeysAndGetsControlCOnce() throws Exception {
        Path job = Files.writeString(
                folder.resolve("job"),
                "echo name?; read -r name; echo hello $name; echo $PPID >$0.pid\n" + COUNTING_JOB);
        try (var terminal = new Tmux(folder, 100, 50)) {
            terminal.type("./rdmawatch measure --simulate -- sh " + job + "; echo \"exit $?\"");
            terminal.await("name\\?");
            terminal.type("you");
            terminal.await("hello you\nready");

            terminal.press("C-c");
            terminal.await("got INT");
            long pid =
                    Long.parseLong(Files.readString(folder.resolve("job.pid")).strip());
            kill("TERM", pid);
            terminal.await("got TERM");
            kill("USR1", pid);

            assertThat(terminal.await("exit \\d")).containsOnlyOnce("got INT").contains("exit 7");
        }
    }

    /** In a process group of its own, with no signal ignored. */
    private Process start(String script) throws Exception {
        ProcessBuilder launcher = Run.launcher("measure", "--simulate", "--", "sh", "-c", script);
        launcher.command().addAll(0, List.of("setsid", "env", "--default-signal"));
        Process measure = launcher.redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
        Await.until(
                "the job runs", () -> Files.readString(folder.resolve("out")).contains("ready"));
        return measure;
    }

    private static void kill(String signal, long target) throws Exception {
        assertThat(Run.program(new ProcessBuilder("bash", "-c", "kill -s " + signal + " -- " + target))
                        .exitCode())
                .isZero();
    }
}
