package io.rdmawatch.app;

import io.rdmawatch.source.host.HostSettings;
import java.time.Duration;
import java.util.Optional;

/** The sources of one command. {@code hardwareInterval} is empty if switches are not asked about their hardware. */
public record SourceSettings(
        Optional<HostSettings> host,
        Optional<OwnerSettings> owners,
        Optional<FabricSettings> fabric,
        Optional<Duration> hardwareInterval,
        RegisterSettings registers) {
    /** Without access registers. */
    public SourceSettings(
            Optional<HostSettings> host,
            Optional<OwnerSettings> owners,
            Optional<FabricSettings> fabric,
            Optional<Duration> hardwareInterval) {
        this(host, owners, fabric, hardwareInterval, RegisterSettings.NONE);
    }
}
