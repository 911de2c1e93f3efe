package io.rdmawatch.source.host;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Predicate;

/**
 * Where and what to read.
 *
 * @param procfs where the boot's id, the uptime and the host's name are
 * @param wanted picks devices by name, before anything of theirs is opened
 */
public record HostSettings(Path sysfs, Path procfs, Predicate<String> wanted, Duration deviceTimeout) {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(3);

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
