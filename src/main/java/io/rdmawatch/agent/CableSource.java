package io.rdmawatch.agent;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.fabric.FabricSnapshot;
import java.time.Duration;
import java.util.function.Function;

/** Reads the cables of the fabric as its latest sweep has it. It starts a sweep only if there is no recent one. */
public final class CableSource implements Source<CableSurvey> {
    private static final Duration OLDEST_SWEEP = Duration.ofMinutes(1);

    private final SharedReading<FabricSnapshot> fabric;
    private final Function<FabricSnapshot, CableSurvey> reader;

    public CableSource(SharedReading<FabricSnapshot> fabric, Function<FabricSnapshot, CableSurvey> reader) {
        this.fabric = fabric;
        this.reader = reader;
    }

    @Override
    public CableSurvey read() {
        try {
            return reader.apply(HardwareSource.discovered(fabric, OLDEST_SWEEP, "cable"));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OperatorException("the survey was interrupted", e);
        }
    }
}
