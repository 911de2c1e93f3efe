package io.rdmawatch.cli;

import io.rdmawatch.model.Source;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.source.host.HostSettings;
import io.rdmawatch.source.host.HostSource;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where this host's adapters are, and which to read. */
final class HostOptions {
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

    Source<HostSnapshot> open(InstantSource clock) {
        return open(sysfs, clock);
    }

    /** The same filters on another tree, such as the simulator's. */
    Source<HostSnapshot> open(Path root, InstantSource clock) {
        if (timeout.isZero()) {
            throw new MisuseException("--device.timeout must be more than 0, such as 3s");
        }
        Path proc = procfs != null && root.equals(sysfs) ? procfs : HostSettings.procfsBeside(root);
        return new HostSource(new HostSettings(root, proc, this::wants, timeout), clock);
    }

    /** An empty expression is no filter, as in node_exporter. */
    boolean wants(String device) {
        boolean excluded = exclude != null
                && !exclude.pattern().isEmpty()
                && exclude.matcher(device).find();
        return !excluded && (include == null || include.matcher(device).find());
    }
}
