package io.rdmawatch.cli.options;

import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.FabricReadings;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.SimulatedCluster;
import io.rdmawatch.app.SourceSettings;
import io.rdmawatch.cli.config.Parsers;
import io.rdmawatch.model.Observation;
import io.rdmawatch.source.remote.AgentClient;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where {@code verify} and {@code topology} get the fabric from: a sweep of their own, a running agent, or a file. */
@Command
public final class TopologyOptions {
    @Option(
            names = "--topology.file",
            paramLabel = "FILE",
            description =
                    "Saved output of ibnetdiscover, or a snapshot, in place of a live fabric. - is standard input.")
    public @Nullable Path file;

    @Mixin
    public final AgentOptions agent = new AgentOptions();

    @Option(names = "--fabric", hidden = true, description = "Implied.")
    public boolean sweepsFabric;

    @Mixin
    public final FabricOptions fabric = new FabricOptions();

    @Mixin
    public final SimulationOptions simulation = new SimulationOptions();

    /** Empty unless an agent is the source. A file wins, since the environment may name an agent for every command. */
    public Optional<AgentClient> agent() {
        if (simulation.enabled && (agent.isGiven() || file != null)) {
            throw new MisuseException("--simulate cannot go with --agent or --topology.file; leave one out");
        }
        return file == null ? agent.connection().map(AgentClient::new) : Optional.empty();
    }

    /**
     * Gives an observation with a discovered fabric.
     *
     * @param live what a sweep of its own reads
     */
    public Observation read(Invocation invocation, Function<Cluster, SourceSettings> live) throws InterruptedException {
        Optional<AgentClient> client = agent();
        Observation now = client.isPresent()
                ? FabricReadings.ofAgent(client.get())
                : file != null
                        ? FabricReadings.ofFile(file, Parsers.unlessEmpty(Path.of(fabric.nodeNameMap)), invocation)
                        : sweep(invocation, live);
        if (now.simulated()) {
            invocation.tell(SimulatedCluster.NOTICE);
        }
        return now;
    }

    private Observation sweep(Invocation invocation, Function<Cluster, SourceSettings> live)
            throws InterruptedException {
        Cluster cluster = simulation.cluster(invocation, List.of());
        return FabricReadings.ofSweep(cluster, live.apply(cluster), invocation);
    }
}
