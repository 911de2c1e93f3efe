package io.rdmawatch.agent;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Judgement;
import io.rdmawatch.health.link.LinkJudge;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.jobs.JobsOnLinks;
import io.rdmawatch.model.jobs.RunningJobs;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.LinkReport;
import java.time.Instant;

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
}
