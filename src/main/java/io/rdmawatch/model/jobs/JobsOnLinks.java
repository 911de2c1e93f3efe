package io.rdmawatch.model.jobs;

import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.FabricPaths;
import io.rdmawatch.model.links.Hostlist;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Names the running jobs that a finding can hit: those on its hosts, and those whose paths cross it. For one thread at a time. */
public final class JobsOnLinks {
    /** A link near the core may carry every job. The largest are named, since they lose the most. */
    private static final int MAX_NAMED = 50;

    private record Placed(Job job, Set<String> hosts) {}

    private final List<Placed> jobs;
    private final Supplier<List<Cable>> cables;
    private @Nullable FabricPaths paths;
    private final Map<String, FabricPaths.Between> between = new HashMap<>();

    public JobsOnLinks(RunningJobs running, Supplier<List<Cable>> cables) {
        this.jobs = running.all().stream()
                .sorted(Comparator.comparingInt(job -> -job.hosts().size()))
                .map(job -> new Placed(job, Hostlist.keys(job.hosts())))
                .toList();
        this.cables = cables;
    }

    /** What is no fault, or is only not known, may be on every link, and is left as it is. */
    public Finding named(Finding finding) {
        if (finding.health() == Health.HEALTHY || finding.health() == Health.UNKNOWN) {
            return finding;
        }
        return finding.withJobs(on(finding.subject()));
    }

    /** The largest first. */
    public List<Job.Label> on(Subject subject) {
        Set<String> own = Hostlist.keys(subject.hosts());
        boolean ofSwitches = FabricPaths.isOfSwitches(subject);
        return jobs.stream()
                .filter(each -> own.stream().anyMatch(each.hosts()::contains)
                        || (ofSwitches
                                && each.hosts().size() > 1
                                && between.computeIfAbsent(each.job().id(), _ -> paths().between(each.hosts()))
                                        .cross(subject)))
                .limit(MAX_NAMED)
                .map(each -> each.job().label())
                .toList();
    }

    /** Most sweeps find nothing between switches, and need none. */
    private FabricPaths paths() {
        paths = paths == null ? new FabricPaths(cables.get()) : paths;
        return paths;
    }
}
