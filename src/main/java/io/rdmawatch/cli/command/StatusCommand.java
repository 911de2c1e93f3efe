package io.rdmawatch.cli.command;

import io.rdmawatch.agent.NodeCheck;
import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.SourceSettings;
import io.rdmawatch.app.Sources;
import io.rdmawatch.app.StateDirectory;
import io.rdmawatch.cli.options.HealthOptions;
import io.rdmawatch.cli.options.HostOptions;
import io.rdmawatch.cli.options.OwnerOptions;
import io.rdmawatch.cli.options.SimulationOptions;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Spelling;
import io.rdmawatch.model.health.HostStatus;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.owner.Owners;
import io.rdmawatch.output.json.StatusJson;
import io.rdmawatch.output.terminal.DeviceText;
import io.rdmawatch.output.terminal.StatusText;
import java.io.IOException;
import java.util.HashMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        footer = {"rdmawatch status", "rdmawatch status mlx5_0"},
        description = {
            "List this host's ports, or all the counters of one device with their meanings.",
            "The verdict is the one that 'check' would give, but nothing is stored, and it does not set the exit code."
        })
final class StatusCommand extends Subcommand {
    @Parameters(paramLabel = "DEVICE", arity = "0..1", description = "A device's name, its netdev or its ENI.")
    @Nullable
    String device;

    @Mixin
    final HostOptions host = new HostOptions();

    @Mixin
    final HealthOptions health = new HealthOptions();

    @Mixin
    final OwnerOptions owners = new OwnerOptions();

    @Mixin
    final SimulationOptions simulation = new SimulationOptions();

    @Mixin
    final FormatOptions format = new FormatOptions();

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        Cluster cluster = host.cluster(simulation, invocation);
        HealthRules rules = health.rules(cluster, host.settings());
        var settings = new SourceSettings(
                Optional.of(host.settings()),
                Optional.of(owners.settings(invocation, host.settings())),
                Optional.empty(),
                Optional.empty());
        try (var sources = new Sources(cluster, settings, invocation::tell);
                StateDirectory state = StateDirectory.openToPreview(
                        health.state.settings(), cluster, host.settings(), rules, invocation.environment())) {
            // The state is read first: a reading older than the state would look like a reset.
            NodeCheck.Result result = state.check(rules, sources::observeOnce).preview();
            Observation observation = sources.observeOnce();
            Optional<HostSnapshot> read = observation
                    .part(HostSnapshot.class)
                    .filter(ports -> ports.attempt().isOk());
            if (read.isEmpty()) {
                return FAILED;
            }
            result.source().ifPresent(invocation::tell);
            result.verdict().notes().forEach(invocation::tell);
            print(
                    new HostStatus(read.get(), Owners.in(observation), result.verdict(), cluster.simulated()),
                    invocation);
            return 0;
        }
    }

    private void print(HostStatus status, Invocation invocation) throws IOException {
        Optional<HostDevice> only = Optional.ofNullable(device).map(name -> find(name, status));
        if (only.isEmpty() && !format.isJson()) {
            Results.write(null, invocation, _ -> StatusText.print(status, invocation.out(), invocation.screen()));
        } else {
            format.print(
                    invocation,
                    () -> DeviceText.lines(status, only.orElseThrow(), invocation.screen()),
                    () -> StatusJson.of(status, only));
        }
    }

    /** A port's name, {@code mlx4_0/2}, finds its device. */
    private static HostDevice find(String typed, HostStatus status) {
        var byName = new HashMap<String, HostDevice>();
        for (HostDevice each : status.host().devices()) {
            byName.putIfAbsent(status.owners().eniOf(each), each);
            for (HostPort port : each.ports()) {
                byName.putIfAbsent(port.address().netdev(), each);
                byName.put(each.name() + "/" + port.number(), each);
            }
            byName.put(each.name(), each);
        }
        byName.remove("");
        HostDevice found = byName.get(typed);
        if (found != null) {
            return found;
        }
        if (status.host().excluded().contains(typed)) {
            throw new OperatorException(
                    typed
                            + " is left out by --device.include or --device.exclude, or as a sub-device; drop that flag, or name its parent");
        }
        throw new OperatorException("this host has no device '" + typed + "'; "
                + (byName.isEmpty()
                        ? "it has no RDMA devices at all"
                        : Spelling.hint(typed, byName.keySet(), "'rdmawatch status' lists its devices")));
    }
}
