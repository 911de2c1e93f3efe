package io.rdmawatch.model.jobs;

import java.time.Instant;
import java.util.List;

/** One reading of the scheduler. */
public record RunningJobs(Instant takenAt, List<Job> all) {
    public static final String SOURCE = "jobs";

    public RunningJobs {
        all = List.copyOf(all);
    }
}
