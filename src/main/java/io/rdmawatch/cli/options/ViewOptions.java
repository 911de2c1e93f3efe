package io.rdmawatch.cli.options;

import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.FabricSettings;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.SourceSettings;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a command that looks at this host, and with {@code --fabric} at the subnet, reads. */
@Command
public final class ViewOptions {
    @Mixin
    public final HostOptions host = new HostOptions();

    @Option(names = "--fabric", description = "Sweep every switch and adapter of the InfiniBand subnet.")
    public boolean sweepsFabric;

    @Mixin
    public final FabricOptions fabric = new FabricOptions();

    @Mixin
    public final SimulationOptions simulation = new SimulationOptions();

    public Cluster cluster(Invocation invocation) {
        return host.cluster(simulation, invocation);
    }

    public SourceSettings settings() {
        Optional<FabricSettings> sweep =
                sweepsFabric ? Optional.of(fabric.settings(CollectorOptions.FOR_LINK_RULES)) : Optional.empty();
        return new SourceSettings(Optional.of(host.settings()), Optional.empty(), sweep, Optional.empty());
    }
}
