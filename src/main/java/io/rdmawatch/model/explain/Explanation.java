package io.rdmawatch.model.explain;

import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.jobs.Job;
import java.util.List;
import java.util.Optional;

/**
 * The answer of {@code explain}, as its JSON has it.
 *
 * @param suspects likeliest first
 * @param symptoms what the hosts suffered, which says when and not where
 * @param unwatched what could not be seen, and so is not cleared
 */
public record Explanation(
        Outcome outcome,
        Health health,
        String summary,
        boolean simulated,
        Optional<Job.Label> job,
        List<String> hosts,
        Span window,
        List<Suspect> suspects,
        List<String> symptoms,
        List<String> unwatched,
        List<String> notes) {
    public enum Outcome {
        SUSPECTS,
        CLEAR,
        NOT_WATCHED
    }
}
