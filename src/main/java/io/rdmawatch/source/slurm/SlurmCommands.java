package io.rdmawatch.source.slurm;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.source.process.CommandResult;
import io.rdmawatch.source.process.CommandRunner;
import io.rdmawatch.source.process.Program;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs Slurm's commands, with output that no variable of the caller's filters or reformats. */
public final class SlurmCommands implements AutoCloseable {
    /** {@code folder} holds the commands; null to look on the PATH. */
    public record Settings(@Nullable Path folder, Duration timeout) {}

    private record SlurmProgram(String name, String path, Duration timeout) implements Program {
        @Override
        public String flagPrefix() {
            return "slurm";
        }
    }

    private final Settings settings;
    private final CommandRunner runner;

    public SlurmCommands(Settings settings, Map<String, String> environment) {
        this.settings = settings;
        var plain = new HashMap<>(environment);
        plain.keySet().removeIf(name -> name.matches("(SQUEUE|SINFO|SACCT|SCONTROL)_.*|SLURM_CLUSTERS"));
        plain.put("SLURM_TIME_FORMAT", "%s");
        plain.merge("PATH", "/opt/slurm/bin", (given, usual) -> given + ":" + usual);
        this.runner = new CommandRunner(false, plain);
    }

    /** The lines that it printed. Throws {@link OperatorException} unless it succeeds. */
    public List<String> run(String command, String... arguments) {
        String path = settings.folder() == null
                ? command
                : settings.folder().toAbsolutePath().resolve(command).toString();
        try {
            CommandResult result = runner.run(new SlurmProgram(command, path, settings.timeout()), List.of(arguments));
            if (!result.attempt().isOk()) {
                throw new OperatorException(result.attempt().problem());
            }
            return result.out();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OperatorException("stopped while waiting for " + command, e);
        }
    }

    @Override
    public void close() {
        runner.close();
    }
}
