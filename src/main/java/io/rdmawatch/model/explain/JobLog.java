package io.rdmawatch.model.explain;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a job's output says of its network.
 *
 * @param hosts every host that wrote a line of NCCL's
 * @param hostsByAddress whose each address of a set-up socket is
 * @param errors the distinct ones of the first failure, earliest first
 * @param notBefore with {@code notAfter}, when the first error was written: by its own time, or by those of the lines around it
 * @param timeout how long the process waited before it wrote that error, where it says
 * @param laterErrors how many error lines came too long after the first failure to be a part of it
 */
public record JobLog(
        List<String> hosts,
        Map<String, String> hostsByAddress,
        List<LoggedError> errors,
        Optional<Instant> notBefore,
        Optional<Instant> notAfter,
        Duration timeout,
        long laterErrors) {
    public static final JobLog NONE =
            new JobLog(List.of(), Map.of(), List.of(), Optional.empty(), Optional.empty(), Duration.ZERO, 0);

    public List<LoggedError> errors(LoggedError.Kind kind) {
        return errors.stream().filter(error -> error.kind() == kind).toList();
    }
}
