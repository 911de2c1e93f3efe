package io.rdmawatch.source.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.fuzz.FuzzTarget;

public final class SqueueFuzz {
    private SqueueFuzz() {}

    public static FuzzTarget target() {
        return FuzzTarget.ofText(
                "squeue",
                text -> SlurmJobs.parse(text.lines().toList())
                        .forEach(job -> assertThat(job.name()).doesNotContain("\u001b")),
                "815|812_3|RUNNING|1800000000|1800003600|ops|gpu[08-10,12]|a|b\n812|812|CANCELLED by 1001|1800000000|1800000600|ops|r[1-2]n[1-4]|train\n");
    }
}
