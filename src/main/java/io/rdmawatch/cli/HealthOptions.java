package io.rdmawatch.cli;

import io.rdmawatch.agent.HealthMonitor;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.host.HostCounter;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.store.History;
import io.rdmawatch.store.StateFile;
import io.rdmawatch.store.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of the health rules, which {@code check} and {@code serve} share. */
final class HealthOptions {
    @Option(
            names = "--health.threshold",
            paramLabel = "RULE",
            description = "N: unhealthy when an error counter of a link rose by N or more since the last poll."
                    + " COUNTER=N[/WINDOW] is a rule for any one counter, and COUNTER=off removes one. Repeatable.")
    List<String> thresholds = new ArrayList<>();

    @Option(
            names = "--health.min-ports",
            paramLabel = "N",
            description = "Unhealthy with fewer ports up. 0 says that a host without RDMA is healthy.")
    @Nullable
    Integer minPorts;

    @Option(
            names = "--health.min-rate",
            paramLabel = "GBPS",
            description = "Slower ports do not count for --health.min-ports; without that flag, each is unhealthy.")
    @Nullable
    Double minRate;

    @Option(
            names = "--health.hold",
            paramLabel = "DURATION",
            defaultValue = "10m",
            description = "How long a verdict holds after the last bad poll.")
    Duration hold;

    @Mixin
    final StateOptions state = new StateOptions();

    /** Whether any rule was asked for. */
    boolean setsRules() {
        return !thresholds.isEmpty() || minPorts != null || minRate != null;
    }

    /** {@code interval} is zero for a single check. The caller closes the monitor and then {@link #state}. */
    HealthMonitor open(
            Invocation invocation,
            HostOptions host,
            SimulationOptions simulation,
            HealthMonitor.Reader reader,
            Duration interval)
            throws IOException, InterruptedException {
        HealthRules rules = rules(host, simulation);
        History history = state.history(invocation, simulation.enabled);
        StateFolder folder = state.folder(invocation, simulation.enabled);
        if (needsSoundBaseline(host, simulation, folder)) {
            try (Source<HostSnapshot> sound = host.openSimulated(simulation.seed, List.of())) {
                new HealthMonitor(rules, sound::read, folder, history, InstantSource.system(), Duration.ZERO).poll();
            }
        }
        return new HealthMonitor(rules, reader, folder, history, InstantSource.system(), interval);
    }

    /** Planted faults would otherwise be part of the first reading, which is only a baseline. */
    static boolean needsSoundBaseline(HostOptions host, SimulationOptions simulation, StateFolder folder) {
        return simulation.enabled && !host.faults.isEmpty() && Files.notExists(folder.file(StateFile.NAME));
    }

    HealthRules rules(HostOptions host, SimulationOptions simulation) {
        if (minPorts != null) {
            Ranges.check("--health.min-ports", minPorts, 0, 4096);
        }
        if (minRate != null && !(minRate >= 0 && minRate <= 100_000)) {
            throw new MisuseException("--health.min-rate is in Gb/s and must be between 0 and 100000, such as 400");
        }
        try {
            return new HealthRules(
                    Thresholds.parse(thresholds, () -> countersOf(host, simulation)),
                    minPorts == null ? OptionalInt.empty() : OptionalInt.of(minPorts),
                    minRate == null ? 0 : minRate,
                    hold,
                    host::wants);
        } catch (OperatorException e) {
            throw new MisuseException("--health.threshold: " + e.getMessage());
        }
    }

    private static Set<HostCounter> countersOf(HostOptions host, SimulationOptions simulation) {
        var counters = new HashSet<HostCounter>();
        try (Source<HostSnapshot> source = host.open(simulation.enabled, simulation.seed)) {
            for (HostDevice device : source.read().devices()) {
                counters.addAll(device.counters().values().keySet());
                device.ports()
                        .forEach(
                                port -> counters.addAll(port.counters().values().keySet()));
            }
        }
        return counters;
    }
}
