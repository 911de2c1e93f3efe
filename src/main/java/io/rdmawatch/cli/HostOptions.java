package io.rdmawatch.cli;

import io.rdmawatch.agent.SharedReading;
import io.rdmawatch.agent.SourceSpec;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.output.prometheus.HostMetrics;
import io.rdmawatch.sim.host.HostFault;
import io.rdmawatch.sim.host.SimulatedHost;
import io.rdmawatch.source.host.HostSettings;
import io.rdmawatch.source.host.HostSource;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The flags that say where this host's adapters are, and which to read. */
final class HostOptions {
    /** Long enough ago for a single reading to show them. */
    private static final Duration FAULTS_BEGAN = Duration.ofMinutes(1);

    @Option(
            names = "--path.sysfs",
            paramLabel = "DIR",
            defaultValue = "/sys",
            description = "Root of sysfs; devices are in DIR/class/infiniband.")
    Path sysfs;

    @Option(
            names = "--path.procfs",
            paramLabel = "DIR",
            description =
                    "Root of procfs, which tells one boot from the next. By default, proc beside sysfs, or /proc.")
    @Nullable
    Path procfs;

    @Option(
            names = "--device.include",
            paramLabel = "REGEX",
            description = "Read only devices with a match in their name.")
    @Nullable
    Pattern include;

    @Option(
            names = "--device.exclude",
            paramLabel = "REGEX",
            description = "Never open devices with a match in their name.")
    @Nullable
    Pattern exclude;

    @Option(
            names = "--device.timeout",
            paramLabel = "DURATION",
            defaultValue = "3s",
            description = "How long one device may take to be read.")
    Duration timeout;

    @Option(
            names = "--simulate.host-fault",
            paramLabel = "DEVICE=FAULT",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "Plant a fault on the simulated host: noisy-cable, flapping, port-down, narrow-link,"
                    + " narrow-slot, lossy-path or device-gone. Repeatable.")
    List<String> faults = new ArrayList<>();

    /** Adds the host as a source, with its metrics. */
    SharedReading<HostSnapshot> addTo(Wiring wiring, long seed) {
        wiring.metrics().add(HostMetrics::write);
        return wiring.agent()
                .add(SourceSpec.of("host", HostSnapshot.class, open(wiring.simulated(), seed))
                        .failingWhen(host -> host.attempt().problem()));
    }

    /** The real host or the simulated one, with the same filters. The caller closes it. */
    Source<HostSnapshot> open(boolean simulated, long seed) {
        if (timeout.isZero()) {
            throw new MisuseException("--device.timeout must be more than 0, such as 3s");
        }
        if (!simulated) {
            return read(sysfs, procfs != null ? procfs : HostSettings.procfsBeside(sysfs));
        }
        return openSimulated(seed, faults);
    }

    Source<HostSnapshot> openSimulated(long seed, List<String> planted) {
        var host = new SimulatedHost(seed, InstantSource.system());
        try {
            for (String fault : planted) {
                int equals = fault.indexOf('=');
                String device = fault.substring(0, Math.max(0, equals));
                host.plant(device, HostFault.named(fault.substring(equals + 1)), FAULTS_BEGAN);
            }
        } catch (OperatorException e) {
            host.close();
            throw new MisuseException("--simulate.host-fault: " + e.getMessage());
        }
        return host.driving(read(host.sysfs(), HostSettings.procfsBeside(host.sysfs())));
    }

    private Source<HostSnapshot> read(Path sys, Path proc) {
        return new HostSource(new HostSettings(sys, proc, this::wants, timeout), InstantSource.system());
    }

    /** An empty expression is no filter, as in node_exporter. */
    boolean wants(String device) {
        boolean excluded = exclude != null
                && !exclude.pattern().isEmpty()
                && exclude.matcher(device).find();
        return !excluded && (include == null || include.matcher(device).find());
    }
}
