package io.rdmawatch.app;

import io.rdmawatch.action.Sweeper;
import io.rdmawatch.agent.SteadyClock;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.source.remote.AgentClient;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;

/** A running agent, or one for each shard, as the sweeper that {@code drain} acts on. */
record RemoteSweeper(List<AgentClient> shards, boolean maySimulate) implements Sweeper {
    /** One that may have begun before the repair was reported, one for a baseline, and one to count errors in. */
    private static final int SWEEPS_AFTER_A_REPAIR = 3;

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);
    private static final Duration MAX_WAIT = Duration.ofMinutes(10);

    @Override
    public LinkReport report() {
        List<AgentClient.Links> all =
                shards.stream().map(agent -> agent.links(true)).toList();
        if (all.stream().anyMatch(AgentClient.Links::simulated) && !maySimulate) {
            throw new OperatorException(
                    "the agent's fabric is simulated, so no real node was touched",
                    "add --simulate if the scheduler is a test too");
        }
        List<LinkReport> reports = all.stream().map(AgentClient.Links::report).toList();
        return reports.stream()
                .filter(report -> report.stale() || report.health() == Health.UNKNOWN)
                .findFirst()
                .orElse(LinkReport.of(
                        reports.getFirst().time(),
                        reports.getFirst().span(),
                        reports.stream()
                                .flatMap(report -> report.findings().stream())
                                .toList(),
                        reports.stream()
                                .flatMap(report -> report.links().stream())
                                .toList(),
                        List.of(),
                        false));
    }

    @Override
    public LinkReport reportAfterRepairOf(List<String> hosts) throws InterruptedException {
        shards.forEach(agent -> agent.repaired(hosts));
        for (AgentClient agent : shards) {
            awaitSweeps(agent);
        }
        return report();
    }

    private static void awaitSweeps(AgentClient agent) throws InterruptedException {
        Instant deadline = SteadyClock.SYSTEM.instant().plus(MAX_WAIT);
        var sweeps = new HashSet<Instant>();
        for (LinkReport latest = agent.links(false).report();
                !latest.stale();
                latest = agent.links(false).report()) {
            if (sweeps.add(latest.time()) && sweeps.size() >= SWEEPS_AFTER_A_REPAIR) {
                break;
            }
            if (SteadyClock.SYSTEM.instant().isAfter(deadline)) {
                throw new OperatorException(
                        "the agent has not swept twice in " + Wording.duration(MAX_WAIT) + ", so nothing was resumed",
                        "run this again once it has");
            }
            Thread.sleep(BETWEEN_LOOKS);
        }
    }
}
