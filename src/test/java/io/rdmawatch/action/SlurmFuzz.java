package io.rdmawatch.action;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.fuzz.FuzzTarget;
import io.rdmawatch.source.slurm.SqueueFuzz;

/** What Slurm's commands print. */
public final class SlurmFuzz {
    private SlurmFuzz() {}

    public static FuzzTarget target() {
        return FuzzTarget.folded(
                "slurm",
                SqueueFuzz.target(),
                FuzzTarget.ofText(
                        "sinfo",
                        text -> new NodeNames(text.lines()
                                        .flatMap(line -> SlurmScheduler.parse(line).stream())
                                        .toList())
                                .called("gpu01")
                                .forEach(node -> assertThat(node.reason()).doesNotContain("\u001b")),
                        "gpu01|gpu01.example|drained*|rdmawatch-drain: flapping on gpu01\ngpu02|gpu02|idle~|none\n"));
    }
}
