package io.rdmawatch.cli.options;

import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.StateDirectory;
import io.rdmawatch.store.History;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the verdict's state and the history are kept. */
public final class StateOptions {

    @Option(
            names = "--state.dir",
            paramLabel = "DIR",
            description =
                    "Verdict state and history. Default: /var/lib/rdmawatch if writable, else under $$XDG_STATE_HOME.")
    public @Nullable Path directory;

    @Option(
            names = "--history.max-age",
            paramLabel = "DURATION",
            defaultValue = "30d",
            description = "How long events, error records and jobs are kept.")
    public Duration maxAge;

    @Option(
            names = "--history.max-events",
            paramLabel = "N",
            defaultValue = "100000",
            description = "Maximum number of events that are kept.")
    public int maxEvents;

    @Option(
            names = "--history.max-size",
            paramLabel = "MIB",
            defaultValue = "512",
            description = "Past this size of the history, in MiB, its oldest error records are dropped.")
    public int maxMebibytes;

    public StateDirectory.Settings settings() {
        Ranges.check("--history.max-size", maxMebibytes, 1, 1_000_000);
        Ranges.check("--history.max-events", maxEvents, 1, 10_000_000);
        if (maxAge.compareTo(Duration.ofMinutes(1)) < 0) {
            throw new MisuseException("--history.max-age must be at least 1m");
        }
        return new StateDirectory.Settings(directory, new History.Bounds(maxAge, maxEvents, maxMebibytes));
    }
}
