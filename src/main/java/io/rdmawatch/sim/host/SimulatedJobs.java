package io.rdmawatch.sim.host;

import io.rdmawatch.model.Source;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.jobs.RunningJobs;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Jobs on the simulated fabric's hosts: a large one, a few small ones, and one that ends every two minutes and is followed by another. */
public final class SimulatedJobs implements Source<RunningJobs> {
    private static final int FIRST_ID = 4801;
    private static final List<String> NAMES = List.of("pretrain", "finetune", "evaluate", "sweep");
    private static final Duration SHORT_RUN = Duration.ofMinutes(2);

    private final Supplier<List<String>> hosts;
    private final InstantSource clock;
    private @Nullable Instant start;

    public SimulatedJobs(Supplier<List<String>> hosts, InstantSource clock) {
        this.hosts = hosts;
        this.clock = clock;
    }

    /** Each job takes half of the hosts that are left. */
    @Override
    public RunningJobs read() {
        List<String> left = hosts.get();
        Instant now = clock.instant();
        start = start == null ? now.truncatedTo(ChronoUnit.MILLIS) : start;
        var jobs = new ArrayList<Job>();
        for (int i = 0; i < NAMES.size() && left.size() >= 2; i++) {
            List<String> own = left.subList(0, Math.max(2, left.size() / 2));
            left = left.subList(own.size(), left.size());
            long run = i < NAMES.size() - 1 ? 0 : Duration.between(start, now).dividedBy(SHORT_RUN);
            String id = Long.toString(FIRST_ID + i + run);
            jobs.add(new Job(
                    id,
                    id,
                    NAMES.get(i),
                    "team" + (i + 1),
                    start.plus(SHORT_RUN.multipliedBy(run)),
                    Optional.empty(),
                    own,
                    Map.of()));
        }
        return new RunningJobs(now, jobs);
    }
}
