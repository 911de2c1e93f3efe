package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.Tmux;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopIT {
    @TempDir
    Path folder;

    @Test
    void followsKeysAndAResizeAndRestoresTheTerminal() throws Exception {
        try (var terminal = new Tmux(folder, 80, 24)) {
            terminal.type(
                    restoring("./rdmawatch top --simulate --interval 200ms --simulate.host-fault mlx5_1=noisy-cable"));

            assertThat(terminal.await("mlx5_1: symbol_error \\+\\d"))
                    .contains("SIMULATED", "HISTORY", "q quit")
                    .containsPattern("mlx5_0 .* Gb/s .*% .*[▁-█]");
            terminal.press("w");
            terminal.await("worst first.*HISTORY\nmlx5_1 ");
            terminal.type("/RDMAP2");
            assertThat(terminal.await("matching 'RDMAP2'.*q quit"))
                    .contains("rdmap22s0")
                    .doesNotContain("mlx5_0");
            terminal.press("Escape");
            terminal.await("mlx5_0");
            terminal.press("n");
            terminal.resize(60, 6);
            terminal.await("by name, 1-3 of 7.*q quit");
            terminal.press("Down");
            terminal.await("2-4 of 7");
            terminal.resize(80, 24);
            terminal.press("q");

            assertRestored(terminal);
        }
    }

    @Test
    void theFabricsWorstLinksComeFirstAndSigtermRestoresTheTerminal() throws Exception {
        try (var terminal = new Tmux(folder, 80, 24)) {
            terminal.type(restoring("./rdmawatch top --simulate --fabric --interval 500ms"));

            terminal.await("the fabric, worst first.*FINDING[^\n]*\n[^\n]*(errors|flapping|link_gone)");
            ProcessHandle.of(Long.parseLong(terminal.ask("#{pane_pid}")))
                    .orElseThrow()
                    .children()
                    .forEach(ProcessHandle::destroy);

            assertRestored(terminal);
        }
    }

    @Test
    void aPipeGetsPlainLinesWithoutJLinesTerminalAndItsEndEndsTop() throws Exception {
        Path classes = folder.resolve("classes");
        ProcessBuilder shell = Run.launcher()
                .command("bash", "-o", "pipefail", "-c", "./rdmawatch top --simulate --interval 100ms | head -20");
        shell.environment().put("RDMAWATCH_JAVA_OPTS", "-Xlog:class+load:file=" + classes);

        Run run = Run.program(shell);

        assertThat(run.exitCode()).isZero();
        assertThat(run.out())
                .containsPattern("\n\\d\\d:\\d\\d:\\d\\d +mlx5_0 .*b/s")
                .doesNotContain("\u001b");
        assertThat(classes).content().contains("TopCommand").doesNotContain("org.jline.terminal");
    }

    private static String restoring(String command) {
        return "before=$(stty -g); " + command + "; echo \"exit $? $([ $before = $(stty -g) ] && echo same)\"";
    }

    private static void assertRestored(Tmux terminal) throws Exception {
        assertThat(terminal.await("exit \\d+")).contains("exit 0 same").doesNotContain("q quit", "WARN");
        assertThat(terminal.ask("#{alternate_on} #{cursor_flag} #{wrap_flag}")).isEqualTo("0 1 1");
    }
}
