package io.rdmawatch.agent;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Judgement;
import io.rdmawatch.health.link.LinkJudge;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.jobs.JobsOnLinks;
import io.rdmawatch.model.jobs.RunningJobs;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.links.LinkSelector;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;

/** The fabric's links, for a monitor. They never touch the node's verdict. */
public final class FabricTarget implements Monitor.Target<FabricState, LinkReport> {
    private final HealthRules rules;
    private final Observer fabric;

    public FabricTarget(HealthRules rules, Observer fabric) {
        this.rules = rules;
        this.fabric = fabric;
    }

    @Override
    public Judgement<FabricState, LinkReport> judge(FabricState state) throws InterruptedException {
        Observation now = fabric.observe();
        Judgement<FabricState, LinkReport> judgement = LinkJudge.judge(rules, state, now);
        return now.part(RunningJobs.class)
                .map(running -> new JobsOnLinks(running, judgement.state()::knownCables))
                .map(jobs -> judgement.withResult(judgement.result().withEachFinding(jobs::named)))
                .orElse(judgement);
    }

    @Override
    public LinkReport failed(String problem) {
        return LinkReport.failed(Instant.now(), problem);
    }

    /** Forgets links on purpose, and gives their number. The report follows at the next sweep. */
    public static int forget(Monitor<FabricState, LinkReport> monitor, LinkSelector selector)
            throws InterruptedException {
        var chosen = new HashSet<PortId>();
        if (monitor.latest().isPresent()) {
            monitor.change(state -> {
                LinkReport report = monitor.latest().orElseThrow();
                if (report.stale()) {
                    throw new OperatorException("the report is stale, so nothing was forgotten", "see the agent's log");
                }
                report.links().stream()
                        .filter(selector::matches)
                        .forEach(link -> chosen.add(link.a().end().id()));
                return new Judgement<>(
                        state.without(cable -> chosen.contains(cable.a().id())), report, List.of());
            });
        }
        return chosen.size();
    }
}
