package io.rdmawatch.cli;

import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricCounter;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.source.fabric.IbdiagConfig;
import io.rdmawatch.source.fabric.LoggedFabric;
import io.rdmawatch.source.fabric.NodeNameFile;
import io.rdmawatch.source.fabric.commands.CommandFabric;
import io.rdmawatch.source.fabric.commands.CommandSettings;
import io.rdmawatch.source.fabric.mad.Pace;
import io.rdmawatch.source.fabric.mad.Transport;
import io.rdmawatch.source.fabric.sweep.NativeFabric;
import io.rdmawatch.source.fabric.sweep.NativeSettings;
import io.rdmawatch.source.fabric.umad.PortChoice;
import io.rdmawatch.source.fabric.umad.UmadTransport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How the fabric is reached. {@link CollectorOptions} says what is read from it. */
@Command
final class FabricOptions {
    @Option(
            names = "--fabric.device",
            paramLabel = "NAME[:PORT]",
            converter = ToPortChoice.class,
            description =
                    "The local port to sweep from. Without it: CA and Port in ibdiag.conf, else the first active InfiniBand port.")
    @Nullable
    PortChoice device;

    @Option(
            names = "--fabric.shard",
            paramLabel = "I/N",
            defaultValue = "1/1",
            converter = ToShard.class,
            description = "Sweep one Nth of the devices.")
    Shard shard;

    @Option(
            names = "--fabric.discovery-interval",
            paramLabel = "DURATION",
            defaultValue = "1m",
            description =
                    "How often the topology is discovered again without a sign of change; 0s means before every sweep.")
    Duration discoveryInterval;

    @Option(
            names = "--fabric.timeout",
            paramLabel = "DURATION",
            description =
                    "The wait for each of a datagram's three tries. Without it: timeout in ibdiag.conf, else 200ms.")
    @Nullable
    Duration timeout;

    @Option(
            names = "--fabric.sweep-timeout",
            paramLabel = "DURATION",
            defaultValue = "8s",
            description = "A sweep with our own datagrams ends after this, with what it has.")
    Duration sweepTimeout;

    @Option(
            names = "--fabric.smp-window",
            paramLabel = "N",
            defaultValue = "4",
            description = "The most subnet management datagrams in flight.")
    int subnetWindow;

    @Option(
            names = "--fabric.gmp-window",
            paramLabel = "N",
            defaultValue = "64",
            description = "The most performance datagrams in flight.")
    int performanceWindow;

    @Option(
            names = "--fabric.ibdiag-conf",
            paramLabel = "FILE",
            description =
                    "The InfiniBand tools' settings. Without it: /etc/infiniband-diags/ibdiag.conf, if that exists.")
    @Nullable
    Path ibdiagFile;

    @Option(
            names = "--ibnetdiscover.node-name-map",
            paramLabel = "FILE",
            description = "Names by node GUID. Without it: /etc/rdma/ib-node-name-map, if that exists.")
    String nodeNameMap = "";

    @Mixin
    final CommandOptions commands = new CommandOptions();

    Source<FabricSnapshot> open(
            Map<NodeKind, Set<FabricCounter.Group>> groups, SimulationOptions simulation, Invocation invocation) {
        return new LoggedFabric(openUnlogged(groups, simulation, invocation));
    }

    /** For a command whose own output names what could not be read. */
    Source<FabricSnapshot> openUnlogged(
            Map<NodeKind, Set<FabricCounter.Group>> groups, SimulationOptions simulation, Invocation invocation) {
        var scope = new SweepScope(groups, shard);
        var settings = new CommandSettings(
                scope, commands.ibnetdiscover(device), commands.perfquery(device), nameMap(), discoveryInterval);
        return !simulation.enabled && commands.areTheBackend()
                ? new CommandFabric(commands.runner(invocation), settings, InstantSource.system())
                : openNative(scope, simulation);
    }

    private @Nullable Path nameMap() {
        return nodeNameMap.isEmpty() ? null : Path.of(nodeNameMap);
    }

    private Source<FabricSnapshot> openNative(SweepScope scope, SimulationOptions simulation) {
        IbdiagConfig config = simulation.enabled ? IbdiagConfig.DEFAULTS : ibdiagConfig();
        PortChoice port = Objects.requireNonNullElse(device, config.port());
        Supplier<Transport> transport =
                simulation.enabled ? simulation.fabric() : () -> UmadTransport.open(port, config.managementKey());
        var names = new NodeNameFile(nameMap());
        Ranges.checkPositive("--fabric.sweep-timeout", sweepTimeout);
        var settings = new NativeSettings(
                scope, pace(config), discoveryInterval, sweepTimeout, config.mellanoxPortInfo(), names);
        return new NativeFabric(transport, settings, InstantSource.system());
    }

    private Pace pace(IbdiagConfig config) {
        Duration wait = timeout != null ? timeout : config.timeout().orElse(Pace.DEFAULT.timeout());
        Ranges.checkPositive("--fabric.timeout", wait);
        Ranges.check("--fabric.smp-window", subnetWindow, 1, Pace.MAX_SUBNET_WINDOW);
        Ranges.check("--fabric.gmp-window", performanceWindow, 1, Pace.MAX_PERFORMANCE_WINDOW);
        return new Pace(subnetWindow, performanceWindow, wait);
    }

    private IbdiagConfig ibdiagConfig() {
        if (ibdiagFile != null) {
            return IbdiagConfig.read(ibdiagFile);
        }
        if (Files.isReadable(IbdiagConfig.DEFAULT_FILE)) {
            return IbdiagConfig.read(IbdiagConfig.DEFAULT_FILE);
        }
        if (Files.exists(IbdiagConfig.DEFAULT_FILE)) {
            // The InfiniBand tools go on without it too.
            LoggerFactory.getLogger(FabricOptions.class)
                    .warn(
                            "{} is not readable by this user, so its port and key are not used",
                            IbdiagConfig.DEFAULT_FILE);
        }
        return IbdiagConfig.DEFAULTS;
    }

    static final class ToPortChoice implements CommandLine.ITypeConverter<PortChoice> {
        @Override
        public PortChoice convert(String text) throws Exception {
            return Parsers.converter(PortChoice::parse).convert(text);
        }
    }

    static final class ToShard implements CommandLine.ITypeConverter<Shard> {
        @Override
        public Shard convert(String text) throws Exception {
            return Parsers.converter(Shard::parse).convert(text);
        }
    }
}
