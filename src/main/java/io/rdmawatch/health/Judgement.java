package io.rdmawatch.health;

import io.rdmawatch.model.health.Event;
import io.rdmawatch.model.health.NodeMemory;
import java.util.List;

/** What one step of the rules gives: the memory for the next, which holds the verdict, and what happened. */
public record Judgement(NodeMemory memory, List<Event> events) {
    public Judgement {
        events = List.copyOf(events);
    }
}
