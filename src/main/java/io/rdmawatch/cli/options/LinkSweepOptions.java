package io.rdmawatch.cli.options;

import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.LinkWatch;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.model.Spelling;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How {@code links} judges the fabric by itself: from a few sweeps, or from one and a baseline. */
@Command
public final class LinkSweepOptions {
    @Option(
            names = "--interval",
            paramLabel = "DURATION",
            defaultValue = "10s",
            description = "How long to watch. The fabric is swept up to five times in it.")
    public Duration interval;

    @Option(
            names = "--baseline",
            paramLabel = "SNAPSHOT",
            description = "Compare one sweep with this file from 'snapshot --fabric'.")
    public @Nullable Path baseline;

    @Option(names = "--fabric", hidden = true, description = "Implied.")
    public boolean sweepsFabric;

    @Mixin
    public final ThresholdOptions thresholds = new ThresholdOptions();

    @Mixin
    public final FabricOptions fabric = new FabricOptions();

    @Mixin
    public final SimulationOptions simulation = new SimulationOptions();

    public Cluster cluster(Invocation invocation) {
        return simulation.cluster(invocation, List.of());
    }

    /** One config file may serve all commands, so a name that only some host's driver knows is no mistake here, unless it looks like one. */
    public HealthRules rules() {
        List<String> fabricNames = CounterCatalogue.onFabric().stream()
                .flatMap(counter -> Stream.of(counter.file(), counter.specName()))
                .toList();
        Thresholds limits =
                thresholds.thresholds(name -> Spelling.near(name, fabricNames).isPresent()
                        ? List.of()
                        : List.of(CounterCatalogue.describe(CounterFolder.HW_COUNTERS, name, false)));
        return LinkWatch.rules(limits, interval);
    }
}
