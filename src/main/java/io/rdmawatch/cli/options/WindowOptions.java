package io.rdmawatch.cli.options;

import io.rdmawatch.app.MisuseException;
import io.rdmawatch.model.TimeText;
import io.rdmawatch.model.Wording;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The time that a command looks back on. */
public final class WindowOptions {
    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "Start of the time to look at: 2h for two hours ago, 03:10 or 2026-03-30T03:10 (UTC).")
    public @Nullable String sinceText;

    @Option(names = "--until", paramLabel = "TIME", description = "Its end, in the same forms. Default: now.")
    public @Nullable String untilText;

    private final Instant now = Instant.now();

    public boolean isGiven() {
        return sinceText != null || untilText != null;
    }

    public Optional<Instant> since() {
        Optional<Instant> since = parse("--since", sinceText);
        if (since.isPresent() && since.get().isAfter(until().orElse(now))) {
            throw new MisuseException(
                    "--since is " + Wording.time(since.get()) + ", which is after "
                            + (untilText == null ? "now" : "--until"),
                    "times are in UTC unless they name a zone, as in 03:10+01:00");
        }
        return since;
    }

    public Optional<Instant> until() {
        return parse("--until", untilText);
    }

    private Optional<Instant> parse(String flag, @Nullable String text) {
        return Optional.ofNullable(text)
                .map(given -> MisuseException.parsing(flag + ": ", () -> TimeText.parse(given, now)));
    }
}
