package io.rdmawatch.model.links;

import io.rdmawatch.model.health.SignalState;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of one cable.
 *
 * @param stateFoundAt the discovery that first found it in this state
 * @param move how it came to be where it is, for an hour after it was moved
 * @param changedAt when anything but its traffic last changed, on the {@link FabricState#clock}
 */
public record CableState(
        Cable cable,
        Link.State state,
        Instant stateFoundAt,
        EndState a,
        EndState b,
        @Nullable Move move,
        long changedAt) {
    /** {@code formerly} names the cables that its ends had before. */
    public record Move(long at, String formerly) {}

    public static CableState of(Cable cable, long clock, @Nullable Move move) {
        return new CableState(cable, Link.State.UNKNOWN, Instant.EPOCH, EndState.BLANK, EndState.BLANK, move, clock);
    }

    public CableState with(Cable renamed) {
        return renamed.equals(cable) ? this : new CableState(renamed, state, stateFoundAt, a, b, move, changedAt);
    }

    /** With {@code baseline}, its last readings go too, so that what it has counted since them is passed over. */
    public CableState with(UnaryOperator<SignalState> change, boolean baseline, long clock) {
        UnaryOperator<EndState> ofEnd =
                end -> new EndState(baseline ? null : end.last(), end.missedSweeps(), change.apply(end.signals()));
        return new CableState(cable, state, stateFoundAt, ofEnd.apply(a), ofEnd.apply(b), null, clock);
    }
}
