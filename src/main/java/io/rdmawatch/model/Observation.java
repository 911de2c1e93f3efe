package io.rdmawatch.model;

import java.time.Instant;
import java.util.HashMap;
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

    /** Of readings that were taken without an agent. */
    public static Observation of(Object... parts) {
        return new Observation(Instant.now(), false, List.of(), Map.of()).with(parts);
    }

    /** With these parts added, or in place of those of the same types. */
    public Observation with(Object... more) {
        var all = new HashMap<>(parts);
        for (Object part : more) {
            all.put(part.getClass(), part);
        }
        return new Observation(at, simulated, sources, all);
    }

    /** For example {@code part(FabricSnapshot.class)}. */
    public <T> Optional<T> part(Class<T> type) {
        return Optional.ofNullable(parts.get(type)).map(type::cast);
    }

    /** Whether that source is on, even if it has given nothing yet. */
    public boolean hasSource(String name) {
        return sources.stream().anyMatch(source -> source.name().equals(name));
    }

    public boolean isComplete() {
        return sources.stream().allMatch(source -> source.last().isOk());
    }
}
