package io.rdmawatch.app;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.link.CableContext;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.cable.CableHistory;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.terminal.Progress;
import io.rdmawatch.source.fabric.registers.CableReader;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Set;

/** The fabric's cables for a short command: read at the start and at the end of a look at the links. */
public final class CableLook {
    private CableLook() {}

    /** Has the last sweep, its {@link CableSurvey} and its {@link LinkReport}. */
    public static Observation take(Source<FabricSnapshot> fabric, Duration interval, Progress progress)
            throws InterruptedException {
        var reader = new CableReader(RegisterSettings.beside(fabric), Duration.ZERO);
        var context = new CableContext(CableHistory.EMPTY, Set.of(), false);
        var seen = new ArrayDeque<Observation>();
        var watch = new LinkWatch(fabric, HealthRules.DEFAULT, now -> {
            progress.update(() -> "reading the cables");
            seen.add(
                    now.with(context, reader.read(now.part(FabricSnapshot.class).orElseThrow())));
            return seen.getLast();
        });
        LinkReport report = watch.watch(interval, progress);
        return seen.getLast().with(report);
    }
}
