package io.rdmawatch.health.fabric;

import io.rdmawatch.model.health.Event;
import io.rdmawatch.model.links.LinkReport;
import java.util.List;

/** What one step of the rules gives: the memory for the next, the report, and what changed. */
public record FabricJudgement(FabricMemory memory, LinkReport report, List<Event> events) {
    public FabricJudgement {
        events = List.copyOf(events);
    }
}
