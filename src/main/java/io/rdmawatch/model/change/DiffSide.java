package io.rdmawatch.model.change;

import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.host.HostSnapshot;
import java.time.Instant;
import java.util.Optional;

/**
 * One of the two things compared.
 *
 * @param name its file, or {@code now}
 * @param pasted it is another tool's output: counters alone, with no time, state or identity
 */
public record DiffSide(String name, SavedSnapshot content, boolean pasted) {
    public Optional<Instant> time() {
        return pasted
                ? Optional.empty()
                : content.host()
                        .map(HostSnapshot::takenAt)
                        .or(() -> content.fabric().map(FabricSnapshot::takenAt));
    }
}
