package io.rdmawatch.cli.options;

import io.rdmawatch.app.Cluster;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whether and how often switches are asked about their power supplies, fans and temperature. */
public final class HardwareOptions {
    @Option(
            names = "--collector.ibswinfo",
            description =
                    "Unmanaged switches' power supplies (PSUs), fans, temperature and firmware, from ibswinfo. Off, except under --simulate.")
    public @Nullable Boolean enabled;

    @Option(
            names = "--collector.switch.sensors",
            description = "The same from NVIDIA's access registers, with MADs of our own in place of ibswinfo.")
    public boolean sensors;

    @Option(
            names = "--ibswinfo.interval",
            paramLabel = "DURATION",
            defaultValue = "1m",
            description = "How often a running agent asks every switch. Scrapes get the latest results.")
    public Duration interval;

    /** Empty if switches are not to be asked. */
    public Optional<Duration> interval(Cluster cluster) {
        if (!sensors && !Objects.requireNonNullElse(enabled, cluster.simulated())) {
            return Optional.empty();
        }
        Ranges.checkPositive("--ibswinfo.interval", interval);
        return Optional.of(interval);
    }
}
