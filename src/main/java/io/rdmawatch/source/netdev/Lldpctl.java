package io.rdmawatch.source.netdev;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.source.process.CommandResult;
import io.rdmawatch.source.process.CommandRunner;
import io.rdmawatch.source.process.Program;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Gives what lldpd knows of this host's neighbors, in the format json0, or throws {@link OperatorException}. */
public record Lldpctl(String path, Duration timeout, Map<String, String> environment)
        implements Program, Supplier<String> {
    @Override
    public String name() {
        return "lldpctl";
    }

    @Override
    public String get() {
        try (var runner = new CommandRunner(false, environment)) {
            CommandResult result = runner.run(this, List.of("-f", "json0"));
            if (!result.attempt().isOk()) {
                // Its error messages start with the time, which is no change of cause.
                throw new OperatorException(result.attempt().problem().replaceFirst("\\d{4}-[-\\d]+T[:\\d]+ ", ""));
            }
            return String.join("\n", result.out());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OperatorException("lldpctl was interrupted", e);
        }
    }
}
