package io.rdmawatch.cli.options;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.SchedulerSettings;
import io.rdmawatch.source.slurm.SlurmCommands;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How Slurm's commands are run. */
public final class SlurmOptions {
    @Option(
            names = "--slurm.path",
            paramLabel = "DIR",
            description = "The folder of Slurm's commands. Default: the PATH, then /opt/slurm/bin.")
    public @Nullable Path folder;

    @Option(
            names = "--slurm.timeout",
            paramLabel = "DURATION",
            defaultValue = "20s",
            description = "Timeout for each of Slurm's commands.")
    public Duration timeout;

    public SlurmCommands.Settings settings() {
        Ranges.checkPositive("--slurm.timeout", timeout);
        return new SlurmCommands.Settings(folder, timeout);
    }

    /** The settings of either scheduler. {@code flag} is the one that chose it. */
    public SchedulerSettings of(Choice scheduler, String flag, ApiServerOptions kubernetes, Invocation invocation) {
        return switch (scheduler) {
            case SLURM -> new SchedulerSettings.Slurm(settings());
            case KUBERNETES -> new SchedulerSettings.Kubernetes(kubernetes.server(flag + " kubernetes", invocation));
        };
    }

    public enum Choice {
        SLURM,
        KUBERNETES
    }
}
