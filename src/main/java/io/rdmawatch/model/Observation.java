package io.rdmawatch.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that the agent knows at one moment; every output renders one of these.
 *
 * @param parts snapshots and judgements, each under its own type. A source that is off or failing has no entry.
 */
public record Observation(Instant at, boolean simulated, List<SourceStatus> sources, Map<Class<?>, Object> parts) {
    public Observation {
        sources = List.copyOf(sources);
        parts = Map.copyOf(parts);
    }

    /** For example {@code part(FabricSnapshot.class)}. */
    public <T> Optional<T> part(Class<T> type) {
        return Optional.ofNullable(parts.get(type)).map(type::cast);
    }
}
