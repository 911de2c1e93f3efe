package io.rdmawatch.cli.options;

import io.rdmawatch.app.AgentWiring;
import io.rdmawatch.app.CablingSettings;
import io.rdmawatch.app.CloudWatchSettings;
import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.JobSettings;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Every flag of {@code serve}. */
@Command
public final class ServeOptions {
    @Mixin
    public final SourceOptions sources = new SourceOptions();

    @Mixin
    public final WebOptions web = new WebOptions();

    @Mixin
    public final ProfileOptions metrics = new ProfileOptions();

    @Option(
            names = "--poll.interval",
            paramLabel = "DURATION",
            defaultValue = "15s",
            description = "Time between the readings that the health rules compare, whoever scrapes.")
    public Duration interval;

    @Mixin
    public final HealthOptions health = new HealthOptions();

    @Mixin
    public final CloudWatchOptions cloudWatch = new CloudWatchOptions();

    @Option(
            names = "--verify",
            description =
                    "With --fabric, keep checking the cabling as 'verify' does. Implied by --plan and --expect-rate.")
    public boolean verify;

    @Mixin
    public final PlanOptions plan = new PlanOptions();

    @Mixin
    public final JobOptions jobs = new JobOptions();

    @Option(
            names = "--jobs.interval",
            paramLabel = "DURATION",
            defaultValue = "30s",
            description = "Time between two readings of the scheduler's jobs.")
    public Duration jobsInterval;

    public Duration pollInterval() {
        Ranges.checkPositive("--poll.interval", interval);
        return interval;
    }

    public Optional<CloudWatchSettings> cloudWatch(Invocation invocation) {
        return cloudWatch.settings(invocation, sources.owners.aws, sources.owners.kubernetes.nodeName());
    }

    public AgentWiring.Settings settings(Cluster cluster, Invocation invocation) {
        return new AgentWiring.Settings(
                sources.settings(cluster, invocation),
                health.rules(cluster, sources.host.settings()),
                health.state.settings(),
                pollInterval(),
                cloudWatch(invocation),
                cabling(),
                jobSettings(invocation),
                metrics.profile);
    }

    /** One config file may serve the sweeper and the nodes, which need not have the plan's file. */
    public CablingSettings cabling() {
        return sources.sweepsFabric ? plan.settings(verify || plan.isGiven()) : CablingSettings.NONE;
    }

    public Optional<JobSettings> jobSettings(Invocation invocation) {
        Ranges.checkPositive("--jobs.interval", jobsInterval);
        return sources.sweepsFabric
                ? jobs.scheduler(sources.owners.kubernetes.server, invocation)
                        .map(scheduler -> new JobSettings(scheduler, jobsInterval))
                : Optional.empty();
    }
}
