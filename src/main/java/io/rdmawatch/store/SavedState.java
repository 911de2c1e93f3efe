package io.rdmawatch.store;

import io.rdmawatch.model.health.Event;
import io.rdmawatch.model.health.NodeMemory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The content of the state file.
 *
 * @param pending events that the history may not have yet. They are saved with their verdict, so a crash loses neither
 * @param agentInterval how often the agent that wrote it polls; zero if {@code check} wrote it
 */
public record SavedState(NodeMemory memory, List<Event> pending, Duration agentInterval) {
    public static final SavedState BLANK = new SavedState(NodeMemory.BLANK, List.of(), Duration.ZERO);

    private static final int MOST_PENDING = 1000;

    public SavedState {
        pending = List.copyOf(pending.subList(Math.max(0, pending.size() - MOST_PENDING), pending.size()));
    }

    public SavedState next(NodeMemory newMemory, List<Event> events, Duration interval) {
        var all = new ArrayList<>(pending);
        all.addAll(events);
        return new SavedState(newMemory, all, interval);
    }

    public SavedState delivered() {
        return new SavedState(memory, List.of(), agentInterval);
    }
}
