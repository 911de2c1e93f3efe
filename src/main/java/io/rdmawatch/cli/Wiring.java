package io.rdmawatch.cli;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.model.Observation;
import io.rdmawatch.output.prometheus.AgentMetrics;
import io.rdmawatch.output.prometheus.Exposition;
import io.rdmawatch.server.Routes;
import java.time.Duration;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** What a command's features plug into: sources and jobs, sections of {@code /metrics}, and routes. */
record Wiring(Invocation invocation, boolean simulated, Agent agent, Exposition metrics, Routes routes)
        implements AutoCloseable {
    static final String SIMULATED_NOTICE = "this is the simulated cluster; no real device is read";

    private static final Duration UNTIL_DONE = Duration.ofDays(365);

    /** For a command that runs until it is stopped: problems go to the log. */
    static Wiring forService(Invocation invocation, boolean simulated) {
        return of(invocation, simulated, LoggerFactory.getLogger(Agent.class)::warn);
    }

    /** For a command that reads once: problems are told to the person who ran it. */
    static Wiring forOneRun(Invocation invocation, boolean simulated) {
        return of(invocation, simulated, invocation::tell);
    }

    private static Wiring of(Invocation invocation, boolean simulated, Consumer<String> complaints) {
        if (simulated) {
            complaints.accept(SIMULATED_NOTICE);
        }
        return new Wiring(invocation, simulated, new Agent(simulated, complaints), new Exposition(), new Routes());
    }

    void addAgentMetrics() {
        metrics.add((observation, out) -> AgentMetrics.write(Version.number(), observation, out));
    }

    /** Reads each source once. */
    Observation observeOnce() throws InterruptedException {
        return agent.observe(UNTIL_DONE, UNTIL_DONE);
    }

    @Override
    public void close() {
        agent.close();
    }
}
