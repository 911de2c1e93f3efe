package io.rdmawatch.agent;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.HardwareProbe;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.model.fabric.NodeKind;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Asks each switch that the fabric source knows of, and that is this shard's, about its hardware. */
public final class HardwareSource implements Source<HardwareSurvey> {
    private final SharedReading<FabricSnapshot> fabric;
    private final Duration oldestTopology;
    private final HardwareProbe probe;

    public HardwareSource(SharedReading<FabricSnapshot> fabric, Duration oldestTopology, HardwareProbe probe) {
        this.fabric = fabric;
        this.oldestTopology = oldestTopology;
        this.probe = probe;
    }

    @Override
    public HardwareSurvey read() {
        try {
            FabricSnapshot snapshot = discovered(fabric, oldestTopology, "switch");
            long start = System.nanoTime();
            List<HardwareSurvey.Entry> entries = probe.read(snapshot.topology().devices().stream()
                    .filter(device -> device.kind() == NodeKind.SWITCH
                            && snapshot.scope().shard().owns(device.guid()))
                    .toList());
            return new HardwareSurvey(Instant.now(), Duration.ofNanos(System.nanoTime() - start), entries);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OperatorException("the survey was interrupted", e);
        }
    }

    /** A sweep that is at most so old, for a source that needs to know what there is to ask. */
    static FabricSnapshot discovered(SharedReading<FabricSnapshot> fabric, Duration maxAge, String what)
            throws InterruptedException {
        FabricSnapshot snapshot = fabric.read(maxAge);
        if (snapshot.discovery().isFailure()) {
            throw new OperatorException("no " + what + " is known until the fabric can be discovered");
        }
        return snapshot;
    }
}
