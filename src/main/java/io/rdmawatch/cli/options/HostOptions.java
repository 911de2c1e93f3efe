package io.rdmawatch.cli.options;

import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.SimulatedCluster;
import io.rdmawatch.source.host.HostSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where this host's adapters are, and which to read. */
public final class HostOptions {

    @Option(
            names = "--path.sysfs",
            paramLabel = "DIR",
            defaultValue = "/sys",
            description = "Root of sysfs; devices are in DIR/class/infiniband.")
    public Path sysfs;

    @Option(
            names = "--path.procfs",
            paramLabel = "DIR",
            description = "Root of procfs, which tells one boot from the next. Default: proc beside sysfs, or /proc.")
    public @Nullable Path procfs;

    @Option(
            names = "--device.include",
            paramLabel = "REGEX",
            description = "Read only devices with a match in their name.")
    public @Nullable Pattern include;

    @Option(
            names = "--device.exclude",
            paramLabel = "REGEX",
            description = "Never open devices with a match in their name.")
    public @Nullable Pattern exclude;

    @Option(
            names = "--device.timeout",
            paramLabel = "DURATION",
            defaultValue = "3s",
            description = "Timeout for reading one device.")
    public Duration timeout;

    @Option(
            names = "--collector.netdev",
            defaultValue = "true",
            description =
                    "Read the ports' network interfaces: pause, FEC and other Ethernet statistics, PFC, MTU, GIDs and modules.")
    public boolean netdevs;

    @Option(
            names = "--collector.lldp",
            description = "Ask lldpd for the switch and port that each RoCE port is cabled to.")
    public boolean lldp;

    @Option(
            names = "--lldpctl.path",
            paramLabel = "FILE",
            defaultValue = "lldpctl",
            description = "The program that asks lldpd.")
    public String lldpctl;

    @Option(
            names = "--lldpctl.timeout",
            paramLabel = "DURATION",
            defaultValue = "3s",
            description = "Timeout for lldpctl.")
    public Duration lldpctlTimeout;

    @Option(
            names = "--simulate.host-fault",
            paramLabel = "DEVICE=FAULT",
            description = "Inject a fault on the simulated host: noisy-cable, flapping, port-down, narrow-link,"
                    + " narrow-slot, lossy-path or device-gone; on RoCE also pause-storm, paused, congested, icrc-errors,"
                    + " lossless-drops, wrong-mtu, pfc-off, no-address, miscabled or hot-module. Repeatable.")
    public List<String> faults = new ArrayList<>();

    @Option(
            names = "--simulate.roce",
            description = "Give the simulated host eight RoCE rails, in place of its mix of adapters.")
    public boolean simulatedRoce;

    public Cluster cluster(SimulationOptions simulation, Invocation invocation) {
        Cluster cluster = simulation.cluster(invocation, faults);
        return simulatedRoce && cluster instanceof SimulatedCluster simulated ? simulated.withRoceHost() : cluster;
    }

    public HostSettings settings() {
        if (timeout.isZero()) {
            throw new MisuseException("--device.timeout must be more than 0, such as 3s");
        }
        Ranges.checkPositive("--lldpctl.timeout", lldpctlTimeout);
        var filters = new LinkedHashMap<String, Pattern>();
        if (include != null) {
            filters.put("--device.include", include);
        }
        if (exclude != null) {
            filters.put("--device.exclude", exclude);
        }
        return new HostSettings(
                sysfs,
                procfs != null ? procfs : HostSettings.procfsBeside(sysfs),
                this::wants,
                timeout,
                filters,
                netdevs,
                lldp ? Optional.of(new HostSettings.Lldp(lldpctl, lldpctlTimeout)) : Optional.empty());
    }

    /** An empty expression is no filter, as in node_exporter. */
    private boolean wants(String device) {
        boolean excluded = exclude != null
                && !exclude.pattern().isEmpty()
                && exclude.matcher(device).find();
        return !excluded && (include == null || include.matcher(device).find());
    }
}
