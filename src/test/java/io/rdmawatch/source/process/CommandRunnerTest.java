package io.rdmawatch.source.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.source.fabric.commands.Tool;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.FakeTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandRunnerTest {
    private static final Duration LONG = Duration.ofMinutes(1);

    @TempDir
    Path folder;

    private FakeTools tools;
    private CommandRunner runner;

    @BeforeEach
    void start() throws IOException {
        tools = new FakeTools(folder);
        runner = new CommandRunner(false, tools.environment());
    }

    @AfterEach
    void stop() {
        runner.close();
    }

    @Test
    void argumentsNeverPassThroughAShell() throws Exception {
        List<String> arguments = List.of("a b", "$(id)", "; true", "*");
        assertThat(runner.run(tool("printf '%s\\n' \"$@\"", LONG), arguments).out())
                .isEqualTo(arguments);
    }

    @Test
    void aCommandThatHangsIsEndedWithItsChildrenItsOrphansAndThoseThatIgnoreSigterm() throws Exception {
        CommandResult result = runner.run(tool("""
                trap '' TERM
                sleep 600 & echo $!
                (sleep 600 & echo $!)
                setsid sleep 600 & echo $!
                echo $$
                printf 12
                wait
                """, Duration.ofSeconds(1)), List.of());
        assertThat(result.attempt().isTimedOut()).isTrue();
        assertThat(result.attempt().problem()).contains("--test.timeout");
        assertThat(result.out()).as("whole lines only").hasSize(4).noneMatch(CommandRunnerTest::isRunning);
    }

    @Test
    void closingEndsWhatIsRunning() throws Exception {
        Path pid = folder.resolve("pid");
        Tool sleeper = tool("sleep 600 & echo $! >" + pid + ".new; mv " + pid + ".new " + pid + "; wait", LONG);
        try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
            Future<CommandResult> result = thread.submit(() -> runner.run(sleeper, List.of()));
            Await.until("the child runs", () -> Files.exists(pid));
            runner.close();
            assertThat(result.get().attempt().isOk()).isFalse();
        }
        assertThat(isRunning(Files.readString(pid).strip())).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"1, 64", "2, 8"})
    void endlessOutputIsCutAtTheLimit(int descriptor, int mebibytes) throws Exception {
        CommandResult result = runner.run(tool("exec yes " + "x".repeat(4000) + " >&" + descriptor, LONG), List.of());
        assertThat(result.attempt().problem())
                .isEqualTo("test printed more than the limit of " + mebibytes + " MiB, and was ended");
    }

    @Test
    void noCommandStartsWhileSixteenHangThatCannotBeEnded() throws Exception {
        var hung = new ArrayList<Process>();
        try {
            for (int i = 0; i < 16; i++) {
                hung.add(new ProcessBuilder("cat").start());
                runner.survivors.add(hung.getLast().toHandle());
            }
            assertThat(runner.run(tool("true", LONG), List.of()).attempt().problem())
                    .contains("16 or more earlier commands hang");
            hung.getFirst().destroyForcibly().waitFor();
            assertThat(runner.run(tool("true", LONG), List.of()).attempt().isOk())
                    .isTrue();
        } finally {
            hung.forEach(Process::destroyForcibly);
        }
    }

    @Test
    void aFailureKeepsTheOutputAndNamesTheLastErrorLine() throws Exception {
        CommandResult result = runner.run(
                tool("echo good; echo first >&2; printf 'ibwarn: [77] last\\033' >&2; exit 3", LONG), List.of());
        assertThat(result.out()).containsExactly("good");
        assertThat(result.attempt().problem()).isEqualTo("test exited with 3: ibwarn: last");
    }

    @Test
    void aMissingProgramIsNamedWithItsFlag() throws Exception {
        assertThat(runner.run(new Tool("perfquery", "/no/such", LONG, 1, null), List.of())
                        .attempt()
                        .problem())
                .contains("/no/such", "--perfquery.path");
    }

    private Tool tool(String code, Duration timeout) throws IOException {
        return new Tool("test", tools.script("test", code).toString(), timeout, 1, null);
    }

    private static boolean isRunning(String pid) {
        return ProcessHandle.of(Long.parseLong(pid))
                .filter(ProcessFamily::isRunning)
                .isPresent();
    }
}
