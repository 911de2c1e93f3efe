package io.rdmawatch.cli.options;

import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.FabricSettings;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.SourceSettings;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The sources that {@code serve} and {@code metrics} read. */
@Command
public final class SourceOptions {
    @Mixin
    public final HostOptions host = new HostOptions();

    @Option(
            names = "--fabric",
            description =
                    "Also sweep every switch and adapter of the InfiniBand subnet. One or two nodes do this, not all.")
    public boolean sweepsFabric;

    @Mixin
    public final FabricOptions fabric = new FabricOptions();

    @Mixin
    public final CollectorOptions collectors = new CollectorOptions();

    @Mixin
    public final HardwareOptions hardware = new HardwareOptions();

    @Mixin
    public final CableOptions cables = new CableOptions();

    @Mixin
    public final SimulationOptions simulation = new SimulationOptions();

    @Mixin
    public final OwnerOptions owners = new OwnerOptions();

    public Cluster cluster(Invocation invocation) {
        return host.cluster(simulation, invocation);
    }

    public Optional<FabricSettings> fabricSettings() {
        return sweepsFabric ? Optional.of(fabric.settings(collectors.groups())) : Optional.empty();
    }

    public SourceSettings settings(Cluster cluster, Invocation invocation) {
        return new SourceSettings(
                Optional.of(host.settings()),
                Optional.of(owners.settings(invocation, host.settings())),
                fabricSettings(),
                hardware.interval(cluster),
                cables.settings(hardware));
    }
}
