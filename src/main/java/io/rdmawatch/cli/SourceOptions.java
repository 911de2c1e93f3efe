package io.rdmawatch.cli;

import io.rdmawatch.agent.SharedReading;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.host.HostSnapshot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The sources that {@code serve} and {@code metrics} read: a mixin for each, and a line in {@link #addTo}. */
@Command
final class SourceOptions {
    @Mixin
    final HostOptions host = new HostOptions();

    @Option(
            names = "--fabric",
            description =
                    "Also sweep every switch and adapter of the InfiniBand subnet. One or two nodes do this, not all.")
    boolean sweepsFabric;

    @Mixin
    final FabricOptions fabric = new FabricOptions();

    @Mixin
    final CollectorOptions collectors = new CollectorOptions();

    @Mixin
    final HardwareOptions hardware = new HardwareOptions();

    @Mixin
    final SimulationOptions simulation = new SimulationOptions();

    @Mixin
    final OwnerOptions owners = new OwnerOptions();

    boolean simulated() {
        return simulation.enabled;
    }

    /** Gives the host's readings, for the health rules. */
    SharedReading<HostSnapshot> addTo(Wiring wiring) {
        wiring.addAgentMetrics();
        SharedReading<HostSnapshot> readings = host.addTo(wiring, simulation.seed);
        owners.addTo(wiring, host);
        if (sweepsFabric) {
            Source<FabricSnapshot> source = fabric.open(collectors.groups(), simulation, wiring.invocation());
            hardware.addTo(wiring, FabricWiring.add(wiring, source, FabricWiring.Style.SCRAPED), fabric, simulation);
        }
        return readings;
    }
}
