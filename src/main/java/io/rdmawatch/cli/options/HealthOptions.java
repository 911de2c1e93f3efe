package io.rdmawatch.cli.options;

import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.source.host.HostSettings;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of the health rules, which {@code check} and {@code serve} share. */
@Command
public final class HealthOptions {
    @Mixin
    public final ThresholdOptions thresholds = new ThresholdOptions();

    @Option(
            names = "--health.rails",
            paramLabel = "REGEX",
            description =
                    "The devices that jobs depend on; only they can drain the node. Default: InfiniBand, EFA, and Ethernet adapters if their model has the most capacity.")
    public @Nullable Pattern rails;

    @Option(
            names = "--health.min-ports",
            paramLabel = "N",
            description = "Unhealthy with fewer rails up. 0 says that a host without RDMA is healthy.")
    public @Nullable Integer minPorts;

    @Option(
            names = "--health.min-rate",
            paramLabel = "GBPS",
            description = "Slower rails do not count for --health.min-ports; without that flag, each is unhealthy.")
    public @Nullable Double minRate;

    @Option(
            names = "--health.hold",
            paramLabel = "DURATION",
            defaultValue = "10m",
            description = "How long a verdict holds after the last bad poll.")
    public Duration hold;

    @Option(
            names = "--health.netdev-drains",
            description =
                    "Let symbol errors, FEC errors and flaps in the Ethernet statistics make the node unhealthy. Default: at most degraded.")
    public boolean netdevDrains;

    @Mixin
    public final StateOptions state = new StateOptions();

    public HealthRules rules(Cluster cluster, HostSettings host) {
        if (minPorts != null) {
            Ranges.check("--health.min-ports", minPorts, 0, 4096);
        }
        if (minRate != null && !(minRate >= 0 && minRate <= 100_000)) {
            throw new MisuseException("--health.min-rate is in Gb/s and must be between 0 and 100000, such as 400");
        }
        return new HealthRules(
                thresholds.thresholds(_ -> countersOf(cluster, host)).withNetdevDrains(netdevDrains),
                minPorts == null ? OptionalInt.empty() : OptionalInt.of(minPorts),
                minRate == null ? 0 : minRate,
                hold,
                host.wanted(),
                Optional.ofNullable(rails).filter(given -> !given.pattern().isEmpty()));
    }

    private static Set<Counter> countersOf(Cluster cluster, HostSettings host) {
        var counters = new HashSet<Counter>();
        try (Source<HostSnapshot> source = cluster.host(host)) {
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
