package io.rdmawatch.cli.command;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.Version;
import io.rdmawatch.cli.config.Arguments;
import io.rdmawatch.cli.config.Parsers;
import io.rdmawatch.platform.log.LogFormat;
import io.rdmawatch.platform.log.LogLevel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A command, with the flags that all commands share. */
@Command(
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        abbreviateSynopsis = true,
        usageHelpAutoWidth = true,
        footerHeading = "%nExamples:%n")
public abstract class Subcommand {
    public static final int FAILED = 1;
    public static final int MISUSED = 2;

    /** Declared for help and parsing; {@link Arguments} reads the file before the flags are bound. */
    @Option(
            names = Arguments.CONFIG_FLAG,
            paramLabel = "FILE",
            description = "YAML file with the same names as the flags.")
    public @Nullable Path configFile;

    @Option(
            names = "--log.level",
            paramLabel = "LEVEL",
            defaultValue = "info",
            description = "debug, info, warn or error.")
    public LogLevel logLevel;

    @Option(names = "--log.format", paramLabel = "FORMAT", defaultValue = "logfmt", description = "logfmt or json.")
    public LogFormat logFormat;

    /**
     * Does the command's work and gives its exit code.
     *
     * @throws OperatorException with the message to show
     */
    public abstract int run(Invocation invocation) throws IOException, InterruptedException;

    /** This command's own defaults for flags that it shares with others, by flag. */
    public Map<String, String> defaults() {
        return Map.of();
    }

    /** The flags that it takes only from the command line, and not from settings that all commands share. */
    public Set<String> onlyTyped() {
        return Set.of();
    }

    /** Reports wrong flags or settings and gives the exit code. Flags may be only partly bound. */
    public int misused(Invocation invocation, String message) {
        invocation.tell(message);
        return MISUSED;
    }

    /** Reports that {@link #run} failed and gives the exit code. */
    public int failed(Invocation invocation, String message) {
        invocation.tell(message);
        return FAILED;
    }

    public final CommandLine parser() {
        return HelpText.applyTo(Parsers.of(this, defaults()));
    }
}
