package io.rdmawatch.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.platform.log.LogFormat;
import io.rdmawatch.platform.log.LogLevel;
import io.rdmawatch.platform.log.LogProvider;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What {@code scripts/fuzz} runs: {@link #main} writes the seeds, and Jazzer calls the other two methods. */
public final class Fuzzer {
    private static FuzzTarget target;

    private Fuzzer() {}

    /** Writes a folder of seeds for each target into the given one. */
    public static void main(String[] args) throws Exception {
        Path corpus = Path.of(args[0]);
        for (FuzzTarget each : FuzzTargets.all(Files.createDirectories(Path.of(args[1])))) {
            Path folder = Files.createDirectories(corpus.resolve(each.name()));
            for (int i = 0; i < each.seeds().size(); i++) {
                Files.write(folder.resolve("seed" + i), each.seeds().get(i));
            }
        }
    }

    /** Takes the target's name and a scratch folder. */
    public static void fuzzerInitialize(String[] args) throws Exception {
        List<FuzzTarget> all = FuzzTargets.all(Files.createDirectories(Path.of(args[1])));
        target = all.stream()
                .filter(each -> each.name().equals(args[0]))
                .findFirst()
                .orElseThrow();
        LogProvider.configure(
                LogLevel.ERROR, LogFormat.LOGFMT, new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        target.accepts(input);
    }
}
