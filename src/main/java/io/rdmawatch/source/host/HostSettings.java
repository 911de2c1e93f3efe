package io.rdmawatch.source.host;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Where and what to read.
 *
 * @param procfs where the boot's id, the uptime and the host's name are
 * @param wanted picks devices by name, before anything of theirs is opened
 * @param filters the expressions behind {@code wanted}, by flag, so that one that matches nothing can be reported
 * @param netdevs whether the ports' network interfaces are read
 * @param lldpctl empty unless lldpd is to be asked for the switch ports
 */
public record HostSettings(
        Path sysfs,
        Path procfs,
        Predicate<String> wanted,
        Duration deviceTimeout,
        Map<String, Pattern> filters,
        boolean netdevs,
        Optional<Lldp> lldpctl) {
    public record Lldp(String path, Duration timeout) {}

    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(3);

    public HostSettings(Path sysfs, Path procfs, Predicate<String> wanted, Duration deviceTimeout) {
        this(sysfs, procfs, wanted, deviceTimeout, Map.of(), true, Optional.empty());
    }

    /** The same, under another root of sysfs. */
    public HostSettings at(Path root) {
        return new HostSettings(root, procfsBeside(root), wanted, deviceTimeout, filters, netdevs, lldpctl);
    }

    /** All devices under a root of sysfs. */
    public static HostSettings of(Path sysfs) {
        return new HostSettings(sysfs, procfsBeside(sysfs), _ -> true, DEFAULT_TIMEOUT);
    }

    /** {@code /host/proc} goes with {@code /host/sys}. Without it, a container's own shows the same boot. */
    public static Path procfsBeside(Path sysfs) {
        Path beside = sysfs.toAbsolutePath().normalize().resolveSibling("proc");
        return Files.isDirectory(beside) ? beside : Path.of("/proc");
    }
}
