package io.rdmawatch.cli.command;

import io.rdmawatch.app.CableLook;
import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.HostCableLook;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.SimulatedCluster;
import io.rdmawatch.cli.options.AgentOptions;
import io.rdmawatch.cli.options.CollectorOptions;
import io.rdmawatch.cli.options.FabricOptions;
import io.rdmawatch.cli.options.HostOptions;
import io.rdmawatch.cli.options.Hostlists;
import io.rdmawatch.cli.options.Ranges;
import io.rdmawatch.cli.options.SimulationOptions;
import io.rdmawatch.cli.options.StateOptions;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cable.CableInventory;
import io.rdmawatch.model.cable.CableQuery;
import io.rdmawatch.model.cable.CablesJson;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.terminal.CableDetailText;
import io.rdmawatch.output.terminal.CablesCsv;
import io.rdmawatch.output.terminal.CablesText;
import io.rdmawatch.output.terminal.Progress;
import io.rdmawatch.source.remote.AgentClient;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cables",
        footer = {"rdmawatch cables --hosts 'node[001-064]'", "rdmawatch cables --agent sweeper:9315 leaf01/7"},
        description = {
            "List the installed cables and modules, the least margin first, or show one in full.",
            "They are those of the InfiniBand fabric, and of this host's RoCE ports."
        })
final class CablesCommand extends Subcommand {
    enum Format {
        TEXT,
        JSON,
        CSV
    }

    @Parameters(
            arity = "0..1",
            paramLabel = "CABLE",
            description = "Show this in full: NAME/PORT or GUID/PORT, a host, a RoCE interface, or a serial number.")
    String cable = "";

    @Mixin
    final AgentOptions agent = new AgentOptions();

    @Option(
            names = "--hosts",
            paramLabel = "HOSTLIST",
            description = "Only the cables of these hosts, such as 'node[001-016]'.")
    @Nullable
    String hosts;

    @Option(
            names = "--switch",
            paramLabel = "NAME",
            description = "Only the cables of the switch with this name or GUID.")
    String device = "";

    @Option(names = "--part", paramLabel = "TEXT", description = "Only those with this in a part number.")
    String part = "";

    @Option(
            names = "--serial",
            paramLabel = "TEXT",
            description = "Only those with this in a serial number, present or earlier.")
    String serial = "";

    @Option(names = "--format", paramLabel = "FORMAT", defaultValue = "text", description = "text, json or csv.")
    Format format;

    @Option(
            names = "--interval",
            paramLabel = "DURATION",
            defaultValue = "10s",
            description = "The time between the two readings that give the bit error rates (BER).")
    Duration interval;

    @Option(names = "--fabric", hidden = true, description = "Implied, unless this host has only RoCE ports.")
    boolean sweepsFabric;

    @Option(names = "--collector.cables", hidden = true, description = "Implied.")
    boolean readsCables;

    @Mixin
    final HostOptions host = new HostOptions();

    @Mixin
    final StateOptions state = new StateOptions();

    @Mixin
    final FabricOptions fabric = new FabricOptions();

    @Mixin
    final SimulationOptions simulation = new SimulationOptions();

    /** The result names what the sources would log. */
    @Override
    public Map<String, String> defaults() {
        return Map.of("--log.level", "error");
    }

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        if (agent.isGiven() && simulation.enabled) {
            throw new MisuseException(
                    "--agent gives that agent's cables, and cannot go with --simulate; leave one out");
        }
        var query = new CableQuery(
                hosts == null ? List.of() : Hostlists.parse("--hosts", hosts), device, part, serial, cable);
        CablesJson found = agent.isGiven()
                ? new AgentClient(agent.connection().orElseThrow()).cables(query)
                : read(query, invocation);
        if (found.simulated()) {
            invocation.tell(SimulatedCluster.NOTICE);
        }
        Results.write(null, invocation, _ -> print(found, invocation));
        found.notes().forEach(invocation::tell);
        if (found.cables().isEmpty() && (found.installed() > 0 || found.notes().isEmpty())) {
            invocation.tell(
                    found.installed() == 0
                            ? "no cable was found"
                            : "none of the " + Wording.count(found.installed(), "cable")
                                    + " matches; 'rdmawatch cables' lists them");
        }
        return found.cables().isEmpty() ? FAILED : 0;
    }

    private CablesJson read(CableQuery query, Invocation invocation) throws IOException, InterruptedException {
        Ranges.checkPositive("--interval", interval);
        Cluster cluster = host.cluster(simulation, invocation);
        HostCableLook own = HostCableLook.take(cluster, host.settings(), state.settings(), invocation.environment());
        Observation now = own.addTo(own.hasOnlyRoce() && !sweepsFabric ? Observation.of() : sweep(cluster, invocation));
        CableInventory inventory = CableInventory.in(now).orElseThrow();
        return CablesJson.of(inventory, now.at(), cluster.simulated(), query.select(inventory.cables()));
    }

    private Observation sweep(Cluster cluster, Invocation invocation) throws InterruptedException {
        try (Source<FabricSnapshot> source = cluster.fabric(fabric.settings(CollectorOptions.FOR_LINK_RULES));
                Progress progress = invocation.progress()) {
            progress.update(() -> "sweeping the fabric");
            return CableLook.take(source, interval, progress);
        }
    }

    private void print(CablesJson found, Invocation invocation) throws IOException {
        switch (format) {
            case JSON -> Json.writeIndented(invocation.out(), Json.of(found));
            case CSV -> CablesCsv.print(found.cables(), invocation.out());
            case TEXT -> {
                if (!cable.isBlank() || found.cables().size() <= 1) {
                    new CableDetailText(invocation.out(), invocation.screen()).print(found.cables());
                } else {
                    new CablesText(invocation.out(), invocation.screen()).print(found);
                }
            }
        }
    }
}
