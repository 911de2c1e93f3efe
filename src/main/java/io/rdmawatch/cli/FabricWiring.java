package io.rdmawatch.cli;

import io.rdmawatch.agent.SharedReading;
import io.rdmawatch.agent.SourceSpec;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.output.prometheus.CollectorMetrics;
import io.rdmawatch.output.prometheus.CollectorRun;
import io.rdmawatch.output.prometheus.FabricMetrics;

/** Plugs the fabric and its metrics into a command. */
final class FabricWiring {
    private FabricWiring() {}

    static SharedReading<FabricSnapshot> add(Wiring wiring, Source<FabricSnapshot> fabric) {
        wiring.metrics().add(FabricSnapshot.class, new FabricMetrics()::write);
        wiring.metrics()
                .add(
                        FabricSnapshot.class,
                        (snapshot, out) -> CollectorMetrics.write(CollectorRun.in(snapshot), false, out));
        return wiring.agent()
                .add(SourceSpec.of("fabric", FabricSnapshot.class, fabric)
                        .failingWhen(snapshot -> snapshot.discovery().isFailure()
                                ? snapshot.discovery().problem()
                                : ""));
    }
}
