package io.rdmawatch.model.explain;

import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.links.EndJson;
import java.util.List;
import java.util.OptionalInt;

/**
 * A link, a port or a device that may be why a job failed or was slow.
 *
 * @param name as a person would call it
 * @param hosts those of the job that it touches itself; none if it lies between them
 * @param oneOf for a link between switches, how many links share its hop
 * @param when the time of its evidence
 * @param timing that time against the job's, as a sentence
 */
public record Suspect(
        String id,
        String name,
        Effect effect,
        String kind,
        List<String> hosts,
        OptionalInt oneOf,
        List<EndJson> ends,
        List<String> evidence,
        Span when,
        String timing,
        String action) {
    /** What it does to a job, from the worst. */
    public enum Effect {
        BREAKS(Health.UNHEALTHY),
        DAMAGES(Health.UNHEALTHY),
        DISTURBS(Health.DEGRADED),
        SLOWS(Health.DEGRADED),
        COMPETES(Health.DEGRADED);

        public final Health health;

        Effect(Health health) {
            this.health = health;
        }

        public boolean canFailAJob() {
            return compareTo(SLOWS) < 0;
        }
    }
}
