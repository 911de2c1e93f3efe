package io.rdmawatch.store;

import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.history.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The content of the state file.
 *
 * @param pending events that the history may not have yet. They are saved with their verdict, so a crash loses neither
 * @param agentInterval how often the agent that wrote it polls; zero if {@code check} wrote it
 * @param watchedSince the first poll of the present run of polls. It is kept here so that a healthy node needs no database
 */
public record SavedState(NodeState state, List<Event> pending, Duration agentInterval, Optional<Instant> watchedSince) {
    public static final SavedState BLANK = new SavedState(NodeState.BLANK, List.of(), Duration.ZERO);

    private static final int MAX_PENDING = 1000;

    public SavedState(NodeState state, List<Event> pending, Duration agentInterval) {
        this(state, pending, agentInterval, Optional.empty());
    }

    public SavedState {
        pending = List.copyOf(pending.subList(Math.max(0, pending.size() - MAX_PENDING), pending.size()));
    }

    public SavedState next(NodeState newState, List<Event> events, Duration interval) {
        var all = new ArrayList<>(pending);
        all.addAll(events);
        return new SavedState(newState, all, interval, watchedSince);
    }

    public SavedState delivered() {
        return new SavedState(state, List.of(), agentInterval, watchedSince);
    }

    public SavedState watchingSince(Instant time) {
        return new SavedState(state, pending, agentInterval, Optional.of(time));
    }

    /** The present run of polls. */
    public Optional<Span> watched() {
        return watchedSince.map(since -> new Span(since, state.verdict().time()));
    }
}
