package io.rdmawatch.model.explain;

import io.rdmawatch.model.OperatorException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What an operator asks of {@code explain}. Any of its parts may be missing, but not the job, the hosts and the log together.
 *
 * @param savedAt when the log's file was last written
 */
public record Question(
        Optional<String> job,
        List<String> hosts,
        Optional<JobLog> log,
        Optional<Instant> savedAt,
        Optional<Instant> since,
        Optional<Instant> until) {
    public Question {
        if (job.isEmpty() && hosts.isEmpty() && log.isEmpty()) {
            throw new OperatorException("name a job, its hosts or its log");
        }
    }
}
