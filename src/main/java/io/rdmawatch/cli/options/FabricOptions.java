package io.rdmawatch.cli.options;

import io.rdmawatch.app.FabricSettings;
import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.source.mad.MadLimits;
import io.rdmawatch.source.mad.umad.PortChoice;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How the fabric is reached. {@link CollectorOptions} says what is read from it. */
@Command
public final class FabricOptions {
    @Option(
            names = "--fabric.device",
            paramLabel = "NAME[:PORT]",
            description =
                    "The local port to sweep from. Default: CA and Port in ibdiag.conf, else the first active InfiniBand port.")
    public @Nullable PortChoice device;

    @Option(
            names = "--fabric.shard",
            paramLabel = "I/N",
            defaultValue = "1/1",
            description = "Sweep one Nth of the devices.")
    public Shard shard;

    @Option(
            names = "--fabric.discovery-interval",
            paramLabel = "DURATION",
            defaultValue = "1m",
            description =
                    "How often the topology is discovered again without a sign of change; 0s means before every sweep.")
    public Duration discoveryInterval;

    @Option(
            names = "--fabric.timeout",
            paramLabel = "DURATION",
            description = "Timeout for one try of a MAD. Default: timeout in ibdiag.conf, else 200ms.")
    public @Nullable Duration timeout;

    @Option(
            names = "--fabric.sweep-timeout",
            paramLabel = "DURATION",
            defaultValue = "8s",
            description = "Timeout for a native sweep, which then ends with what it has.")
    public Duration sweepTimeout;

    @Option(
            names = "--fabric.smp-window",
            paramLabel = "N",
            defaultValue = "4",
            description = "Maximum outstanding subnet management MADs (SMPs).")
    public int subnetWindow;

    @Option(
            names = "--fabric.gmp-window",
            paramLabel = "N",
            defaultValue = "64",
            description = "Maximum outstanding PMA MADs (GMPs).")
    public int performanceWindow;

    @Option(
            names = "--fabric.ibdiag-conf",
            paramLabel = "FILE",
            description = "The InfiniBand tools' settings. Default: /etc/infiniband-diags/ibdiag.conf, if that exists.")
    public @Nullable Path ibdiagFile;

    @Option(
            names = "--ibnetdiscover.node-name-map",
            paramLabel = "FILE",
            description = "Names by node GUID. Default: /etc/rdma/ib-node-name-map, if that exists.")
    public String nodeNameMap = "";

    @Mixin
    public final BackendOptions commands = new BackendOptions();

    public FabricSettings settings(Map<NodeKind, Set<CounterGroup>> groups) {
        Ranges.checkPositive("--fabric.timeout", Objects.requireNonNullElse(timeout, MadLimits.DEFAULT.timeout()));
        Ranges.checkPositive("--fabric.sweep-timeout", sweepTimeout);
        Ranges.check("--fabric.smp-window", subnetWindow, 1, MadLimits.MAX_SUBNET_WINDOW);
        Ranges.check("--fabric.gmp-window", performanceWindow, 1, MadLimits.MAX_PERFORMANCE_WINDOW);
        var limits = new MadLimits(subnetWindow, performanceWindow, MadLimits.DEFAULT.timeout());
        return new FabricSettings(
                new SweepScope(groups, shard),
                device,
                discoveryInterval,
                sweepTimeout,
                limits,
                timeout,
                ibdiagFile,
                nodeNameMap.isEmpty() ? null : Path.of(nodeNameMap),
                commands.settings(device));
    }
}
