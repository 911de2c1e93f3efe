package io.rdmawatch.source.remote;

import io.rdmawatch.model.WireName;
import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.Inquiry;
import io.rdmawatch.model.explain.Witness;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.EventQuery;
import io.rdmawatch.model.history.HistoryJson;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.jobs.Job;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;

/** Asks a running agent about the past. */
public record AgentHistory(AgentConnection agent) implements Witness {
    record Jobs(List<Job> jobs) {}

    record Events(List<Event> events, Optional<Instant> searchedBackTo) {}

    @Override
    public Evidence evidence(Inquiry inquiry) {
        return agent.send("POST", AgentConnection.path("evidence"), inquiry, Evidence.class);
    }

    @Override
    public List<Job> runsOf(String id) {
        return agent.get(AgentConnection.path("jobs", "id", id), Jobs.class).jobs();
    }

    @Override
    public List<Job> jobsOn(String host, Span window) {
        return agent.get(
                        AgentConnection.path("jobs", "host", host, "since", window.from(), "until", window.to()),
                        Jobs.class)
                .jobs();
    }

    /** What was wrong with the fabric. Without an end, up to the latest sweep. */
    public HistoryJson links(Instant since, Optional<Instant> until) {
        return agent.get(
                AgentConnection.path(
                        "links/history",
                        "limit",
                        AgentClient.ALL,
                        "since",
                        since,
                        "until",
                        until.map(Instant::toString).orElse("")),
                HistoryJson.class);
    }

    /** Oldest first. The agent searches some thousands at a time, and many may share the time at which it stopped. */
    public List<Event> events(EventQuery query) {
        var found = new LinkedHashSet<Event>();
        Optional<Instant> until = Optional.of(query.until());
        for (int before = -1; until.isPresent() && found.size() > before && found.size() < query.limit(); ) {
            before = found.size();
            Events some = agent.get(
                    AgentConnection.path(
                            "events",
                            "limit",
                            AgentClient.ALL,
                            "since",
                            query.since(),
                            "until",
                            until.get().equals(EventQuery.NO_END) ? "" : until.get(),
                            "subject",
                            query.subject(),
                            "severity",
                            WireName.of(query.minSeverity())),
                    Events.class);
            found.addAll(some.events());
            until = some.searchedBackTo();
        }
        return found.stream()
                .filter(event -> !event.time().isBefore(query.since()))
                .limit(query.limit())
                .toList()
                .reversed();
    }
}
