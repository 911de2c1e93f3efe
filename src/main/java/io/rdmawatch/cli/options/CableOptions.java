package io.rdmawatch.cli.options;

import io.rdmawatch.app.RegisterSettings;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Whether and how often the fabric's cables are read. */
public final class CableOptions {
    @Option(
            names = "--collector.cables",
            description =
                    "With --fabric: each port's module, bit error rate (BER) and link-down reason, from NVIDIA's access registers.")
    public boolean enabled;

    @Option(
            names = "--cables.interval",
            paramLabel = "DURATION",
            defaultValue = "5m",
            description =
                    "How often bit errors are read. Modules are read every third time, and when their link changes.")
    public Duration interval;

    @Option(
            names = "--cables.drain",
            description =
                    "Let a high BER or a module's alarm make a link unhealthy, and so drain its host. Without it they only degrade.")
    public boolean mayDrain;

    public RegisterSettings settings(HardwareOptions hardware) {
        Ranges.checkPositive("--cables.interval", interval);
        return new RegisterSettings(Optional.of(interval).filter(_ -> enabled), mayDrain, hardware.sensors);
    }
}
