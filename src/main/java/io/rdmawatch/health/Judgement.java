package io.rdmawatch.health;

import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.history.PollRecords;
import java.util.List;

/** What one step of the rules gives: the state for the next step, the result to publish, and what happened. */
public record Judgement<S, R>(S state, R result, List<Event> events, PollRecords records) {
    /** Of a step that read nothing. */
    public Judgement(S state, R result, List<Event> events) {
        this(state, result, events, PollRecords.NONE);
    }

    public Judgement {
        events = List.copyOf(events);
    }

    public Judgement<S, R> withResult(R other) {
        return new Judgement<>(state, other, events, records);
    }
}
