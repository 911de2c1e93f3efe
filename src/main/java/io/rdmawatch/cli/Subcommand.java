package io.rdmawatch.cli;

import io.rdmawatch.platform.log.LogFormat;
import io.rdmawatch.platform.log.LogLevel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A command, with the flags that all commands share. */
@Command(
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        sortOptions = true,
        abbreviateSynopsis = true,
        showDefaultValues = true,
        usageHelpAutoWidth = true,
        footer = {
            "",
            "Every flag can also come from --config.file or the environment (--path.sysfs is",
            "RDMAWATCH_PATH_SYSFS). --no-NAME turns a switch off. @FILE reads arguments."
        })
abstract class Subcommand {
    static final int FAILED = 1;
    static final int MISUSED = 2;

    /** Declared for help and parsing; {@link Arguments} reads the file before the flags are bound. */
    @Option(
            names = Arguments.CONFIG_FLAG,
            paramLabel = "FILE",
            description = "YAML file with the same names as the flags.")
    @Nullable
    Path configFile;

    @Option(
            names = "--log.level",
            paramLabel = "LEVEL",
            defaultValue = "info",
            description = "debug, info, warn or error.")
    LogLevel logLevel;

    @Option(names = "--log.format", paramLabel = "FORMAT", defaultValue = "logfmt", description = "logfmt or json.")
    LogFormat logFormat;

    /**
     * Does the command's work and gives its exit code.
     *
     * @throws OperatorException with the message to show
     */
    abstract int run(Invocation invocation) throws IOException, InterruptedException;

    /** This command's own defaults for flags that it shares with others, by flag. */
    Map<String, String> defaults() {
        return Map.of();
    }

    /** Reports wrong flags or settings and gives the exit code. Flags may be only partly bound. */
    int misused(Invocation invocation, String message) {
        invocation.tell(message);
        return MISUSED;
    }

    /** Reports that {@link #run} failed and gives the exit code. */
    int failed(Invocation invocation, String message) {
        invocation.tell(message);
        return FAILED;
    }
}
