package io.rdmawatch.source.remote;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.silence.Silence;
import io.rdmawatch.model.silence.SilenceDesk;
import io.rdmawatch.model.silence.SilenceRequest;
import java.util.List;

/** The silences of a running agent. */
public record AgentSilences(AgentConnection agent) implements SilenceDesk {
    @Override
    public List<Silence> list() {
        return agent.get(AgentConnection.path("silences", "limit", AgentClient.ALL), Listed.class)
                .silences();
    }

    @Override
    public Silence add(SilenceRequest request) {
        return only(agent.send("POST", AgentConnection.path("silences"), request, Listed.class));
    }

    @Override
    public Silence remove(String id) {
        return only(agent.send("DELETE", AgentConnection.path("silences", "id", id), null, Listed.class));
    }

    private Silence only(Listed answer) {
        return answer.silences().stream()
                .findFirst()
                .orElseThrow(
                        () -> new OperatorException("the agent at " + agent + " named no silence", "check --agent"));
    }
}
