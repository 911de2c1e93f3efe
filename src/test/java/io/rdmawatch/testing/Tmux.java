package io.rdmawatch.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/** A real terminal: a private tmux server with one shell, whose screen can be read. */
public final class Tmux implements AutoCloseable {
    private final Path socket;

    public Tmux(Path folder, int width, int height) throws IOException, InterruptedException {
        socket = folder.resolve("tmux");
        // A test runner in the background hands down an ignored SIGINT.
        run(
                "new-session",
                "-d",
                "-x",
                "" + width,
                "-y",
                "" + height,
                "env --default-signal PS1='$ ' HISTFILE= bash --norc");
    }

    public void type(String line) throws IOException, InterruptedException {
        run("send-keys", "-l", line);
        press("Enter");
    }

    /** By tmux's names, such as {@code C-c} and {@code Down}. */
    public void press(String key) throws IOException, InterruptedException {
        run("send-keys", key);
    }

    public void resize(int width, int height) throws IOException, InterruptedException {
        run("resize-window", "-x", "" + width, "-y", "" + height);
    }

    public String screen() throws IOException, InterruptedException {
        return run("capture-pane", "-p");
    }

    /** The screen, once it shows a match. */
    public String await(String regex) throws Exception {
        Pattern wanted = Pattern.compile(regex, Pattern.DOTALL);
        var seen = new AtomicReference<String>();
        try {
            Await.until("the screen shows " + regex, () -> {
                seen.set(screen());
                return wanted.matcher(seen.get()).find();
            });
        } catch (AssertionError e) {
            throw new AssertionError(e.getMessage() + "\n" + seen.get(), e);
        }
        return seen.get();
    }

    /** One of tmux's formats, such as <code>#{cursor_flag}</code>. */
    public String ask(String format) throws IOException, InterruptedException {
        return run("display-message", "-p", format).strip();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        run("kill-server");
    }

    private String run(String... args) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of("tmux", "-u", "-f", "/dev/null", "-S", socket.toString()));
        command.addAll(List.of(args));
        Run run = Run.program(Run.launcher().command(command));
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.out();
    }
}
