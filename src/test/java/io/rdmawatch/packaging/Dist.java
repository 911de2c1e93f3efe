package io.rdmawatch.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Run;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What {@code scripts/package} writes. It runs once for each build of the jar, also where two JVMs run the tests. */
final class Dist {
    static final Path FOLDER = Path.of("target/dist").toAbsolutePath();

    private Dist() {}

    static synchronized void build() throws Exception {
        Path done = Path.of("target/package.done");
        String jar = Files.getLastModifiedTime(Path.of("target/rdmawatch.jar")).toString();
        try (FileChannel turn = FileChannel.open(
                        Path.of("target/package.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                var _ = turn.lock()) {
            if (!Files.exists(done) || !Files.readString(done).equals(jar)) {
                runScript();
                Files.writeString(done, jar);
            }
        }
    }

    private static void runScript() throws Exception {
        Path log = Path.of("target/package.log");
        Process script = new ProcessBuilder("scripts/package")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        script.getOutputStream().close();
        if (!script.waitFor(Duration.ofMinutes(10))) {
            script.destroyForcibly().waitFor();
        }
        assertThat(script.exitValue()).as(Files.readString(log)).isZero();
    }

    /** The one file whose name fits a pattern. */
    static Path file(String glob) throws Exception {
        build();
        var found = new ArrayList<Path>();
        try (var files = Files.newDirectoryStream(FOLDER, glob)) {
            files.forEach(found::add);
        }
        assertThat(found).as(glob).hasSize(1);
        return found.getFirst();
    }

    /** The output of a program, which must succeed. */
    static String output(ProcessBuilder program) throws Exception {
        Run run = Run.program(program);
        assertThat(run.exitCode())
                .as("%s: %s%s", program.command(), run.out(), run.err())
                .isZero();
        return run.out();
    }

    /** The same for lines of bash, which get further words as $1 and so on. */
    static String bash(String script, Object... words) throws Exception {
        var shell = new ProcessBuilder("bash", "-euo", "pipefail", "-c", script, "bash");
        Stream.of(words).map(String::valueOf).forEach(shell.command()::add);
        return output(shell);
    }

    /** Makes a command run as root, the way that scripts/test installs packages. */
    static List<String> asRoot(String... command) {
        boolean root = "root".equals(System.getProperty("user.name"));
        return Stream.concat(root ? Stream.of() : Stream.of("sudo"), Stream.of(command))
                .toList();
    }
}
