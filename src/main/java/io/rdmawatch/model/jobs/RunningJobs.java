package io.rdmawatch.model.jobs;

import java.time.Instant;
import java.util.List;

/** One reading of the scheduler, which may still list jobs that have just ended. */
public record RunningJobs(Instant takenAt, List<Job> all) {
    public static final String SOURCE = "jobs";

    public RunningJobs {
        all = List.copyOf(all);
    }
}
