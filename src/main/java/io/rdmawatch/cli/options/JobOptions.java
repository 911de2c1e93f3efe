package io.rdmawatch.cli.options;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.SchedulerSettings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where jobs and their hosts are learnt. */
@Command
public final class JobOptions {
    @Option(
            names = "--jobs.source",
            paramLabel = "SCHEDULER",
            description = "slurm or kubernetes: who is asked which job has which hosts. In serve, only with --fabric.")
    public SlurmOptions.@Nullable Choice source;

    @Mixin
    public final SlurmOptions slurm = new SlurmOptions();

    public Optional<SchedulerSettings> scheduler(ApiServerOptions kubernetes, Invocation invocation) {
        return Optional.ofNullable(source).map(chosen -> slurm.of(chosen, "--jobs.source", kubernetes, invocation));
    }
}
