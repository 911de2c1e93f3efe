package io.rdmawatch.app;

import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.source.fabric.IbdiagConfig;
import io.rdmawatch.source.fabric.NodeNameFile;
import io.rdmawatch.source.fabric.commands.Tool;
import io.rdmawatch.source.fabric.sweep.NativeFabric;
import io.rdmawatch.source.fabric.sweep.NativeSettings;
import io.rdmawatch.source.mad.MadLimits;
import io.rdmawatch.source.mad.MadSession;
import io.rdmawatch.source.mad.Transport;
import io.rdmawatch.source.mad.umad.PortChoice;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How the fabric is reached, and what is read from it.
 *
 * @param timeout null for that of ibdiag.conf, or else of {@code limits}
 */
public record FabricSettings(
        SweepScope scope,
        @Nullable PortChoice device,
        Duration discoveryInterval,
        Duration sweepTimeout,
        MadLimits limits,
        @Nullable Duration timeout,
        @Nullable Path ibdiagFile,
        @Nullable Path nameMap,
        Backend backend) {

    /** {@code commands} says whether other programs sweep; empty leaves it to whether libibumad is installed. */
    public record Backend(
            Optional<Boolean> commands, boolean sudo, Tool ibnetdiscover, Tool perfquery, Tool ibswinfo) {}

    /** Tells apart the stored state of sweepers on different ports. Empty for the default port. */
    String deviceKey() {
        return Objects.toString(device, "");
    }

    Source<FabricSnapshot> openNative(Supplier<Transport> transport, IbdiagConfig config) {
        Duration wait = timeout != null ? timeout : config.timeout().orElse(limits.timeout());
        var port = new MadSession(transport, new MadLimits(limits.subnetWindow(), limits.performanceWindow(), wait));
        var settings = new NativeSettings(
                scope, discoveryInterval, sweepTimeout, config.mellanoxPortInfo(), new NodeNameFile(nameMap));
        return new NativeFabric(port, settings, InstantSource.system());
    }
}
