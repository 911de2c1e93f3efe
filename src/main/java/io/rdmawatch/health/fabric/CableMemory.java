package io.rdmawatch.health.fabric;

import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.Link;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of one cable.
 *
 * @param stateFoundAt the discovery that first found it in this state
 * @param move how it came to be where it is, for an hour after it was moved
 */
record CableMemory(
        Cable cable,
        Instant watchedSince,
        Link.State state,
        Instant stateFoundAt,
        EndMemory a,
        EndMemory b,
        @Nullable Move move) {
    /** {@code formerly} are the cables that its ends had before. */
    record Move(Instant at, List<Cable> formerly) {}

    static CableMemory of(Cable cable, Instant now, @Nullable Move move) {
        return new CableMemory(cable, now, Link.State.UNKNOWN, now, EndMemory.BLANK, EndMemory.BLANK, move);
    }

    CableMemory with(Cable renamed) {
        return renamed.equals(cable) ? this : new CableMemory(renamed, watchedSince, state, stateFoundAt, a, b, move);
    }
}
