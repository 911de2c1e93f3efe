package io.rdmawatch.cli.options;

import io.rdmawatch.output.prometheus.Profile;
import picocli.CommandLine.Option;

/** How much of the fabric becomes series. */
public final class ProfileOptions {
    @Option(
            names = "--metrics.profile",
            paramLabel = "PROFILE",
            defaultValue = "full",
            description =
                    "full, or compact for a fifth of the fabric's series: traffic, wait, state and summed link errors.")
    public Profile profile = Profile.FULL;
}
