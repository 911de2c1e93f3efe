package io.rdmawatch.agent;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.Source;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.jobs.RunningJobs;
import io.rdmawatch.platform.log.ProblemLog;
import io.rdmawatch.store.History;
import io.rdmawatch.store.JobTable;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows the scheduler's jobs from one reading to the next, and stores each run as it starts, changes and ends. */
public final class JobTracker implements Source<RunningJobs> {
    private static final Logger LOG = LoggerFactory.getLogger(JobTracker.class);

    private final Source<RunningJobs> scheduler;
    private final JobTable table;
    private final ProblemLog log = new ProblemLog("jobs");
    private final Map<List<Object>, Job> unsaved = new LinkedHashMap<>();
    private @Nullable Map<String, Job> listed;
    private Instant listedAt = Instant.EPOCH;

    public JobTracker(Source<RunningJobs> scheduler, JobTable table) {
        this.scheduler = scheduler;
        this.table = table;
    }

    /** Gives the jobs that run now. */
    @Override
    public RunningJobs read() {
        RunningJobs now = scheduler.read();
        Map<String, Job> before = listed != null ? listed : stored();
        var next = new LinkedHashMap<String, Job>();
        for (Job job : now.all()) {
            Job earlier = before.get(job.id());
            // A job's start moves when its oldest pod goes, but never past a time at which it was seen to run.
            boolean sameRun = earlier != null
                    && (earlier.start().equals(job.start())
                            || (earlier.end().isEmpty()
                                    && !job.pods().isEmpty()
                                    && job.start().isBefore(listedAt)));
            Job run = earlier != null && sameRun ? job.after(earlier) : job;
            next.put(job.id(), run);
            if (!run.equals(earlier)) {
                remember(run);
            }
        }
        before.values().stream().filter(job -> job.end().isEmpty()).forEach(job -> {
            Job successor = next.get(job.id());
            if (successor == null || !successor.start().equals(job.start())) {
                remember(job.endedAt(successor == null ? now.takenAt() : successor.start()));
            }
        });
        listed = next;
        listedAt = now.takenAt();
        save();
        return new RunningJobs(
                now.takenAt(),
                next.values().stream().filter(job -> job.end().isEmpty()).toList());
    }

    @Override
    public void close() {
        scheduler.close();
    }

    private void remember(Job run) {
        unsaved.put(List.of(run.id(), run.start()), run);
    }

    private Map<String, Job> stored() {
        try {
            return table.open().stream().collect(Collectors.toMap(Job::id, job -> job, (first, _) -> first));
        } catch (IOException | LinkageError e) {
            LOG.warn("the jobs from before this start cannot be read from {}: {}", History.NAME, e.getMessage());
            return Map.of();
        }
    }

    /** What cannot be stored is tried again, as long as the scheduler lists it. */
    private void save() {
        try {
            if (!unsaved.isEmpty()) {
                table.put(unsaved.values());
            }
            unsaved.clear();
            log.update(List.of());
        } catch (IOException | LinkageError e) {
            log.update(List.of("cannot store jobs in " + History.NAME + ": " + e.getMessage() + "; check --state.dir"));
            unsaved.values().removeIf(run -> !requireNonNull(listed).containsKey(run.id()));
        }
    }
}
