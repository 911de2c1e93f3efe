package io.rdmawatch.source.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.NeedsTools;
import io.rdmawatch.testing.Slurm;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlurmJobsTest {
    @Test
    void aNameKeepsItsSeparatorsAndLosesItsControls() {
        List<Job> jobs = SlurmJobs.parse(List.of(
                "815|812_3|RUNNING|1800000000|1800003600|ops|gpu[08-10]|a|b\u001b[2J", "the name's second line"));

        assertThat(jobs)
                .containsExactly(new Job(
                        "812_3",
                        "815",
                        "a|b [2J",
                        "ops",
                        Instant.ofEpochSecond(1_800_000_000),
                        Optional.empty(),
                        List.of("gpu08", "gpu09", "gpu10"),
                        Map.of()));
    }

    @Test
    void theAccountingGivesTheEndAndAJobThatNeverRanIsLeftOut() {
        List<Job> jobs = SlurmJobs.parse(List.of(
                "812|812|CANCELLED by 1001|1800000000|1800000600|ops|gpu1|train",
                "813|813|CANCELLED by 1001|1800000000|1800000000|ops|None assigned|train",
                "814|814|PENDING|Unknown|Unknown|ops|None assigned|train"));

        assertThat(jobs).extracting(Job::end).containsExactly(Optional.of(Instant.ofEpochSecond(1_800_000_600)));
    }

    @Test
    @NeedsTools
    void aRealSlurmTellsOfAJobWhileItRunsAndAfterItsEnd(@TempDir Path folder) throws Exception {
        List<String> nodes = List.of("gpu01", "gpu02");
        try (var slurm = new Slurm(folder, nodes);
                var jobs = new SlurmJobs(new SlurmCommands(
                        new SlurmCommands.Settings(null, Duration.ofSeconds(20)),
                        Map.of("SLURM_CONF", slurm.configFile().toString(), "SQUEUE_USERS", "nobody")))) {
            slurm.startNodes(nodes);
            String id = slurm.startJob("big|run", "gpu[01-02]");

            assertThat(jobs.read().all())
                    .extracting(Job::id, Job::name, Job::hosts, Job::end)
                    .containsExactly(tuple(id, "big|run", nodes, Optional.empty()));

            slurm.run("scancel", id);
            Await.until(
                    "the job has left the queue",
                    () -> slurm.run("squeue", "--noheader").isEmpty());
            // Slurm lists a job for some minutes after its end, so one that ran between two readings is seen too.
            assertThat(jobs.read().all()).isEqualTo(jobs.find(id));
            assertThat(jobs.find(id)).singleElement().satisfies(job -> {
                assertThat(job.hosts()).isEqualTo(nodes);
                assertThat(job.end().orElseThrow()).isBetween(job.start(), Instant.now());
            });
            assertThatThrownBy(() -> jobs.find("4711"))
                    .hasMessageContaining("sacct")
                    .hasMessageContaining("disabled");
        }
    }
}
