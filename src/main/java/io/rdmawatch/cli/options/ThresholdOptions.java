package io.rdmawatch.cli.options;

import io.rdmawatch.app.MisuseException;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.model.counter.Counter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** The operator's rules on counters, for this host's ports and for the fabric's alike. */
public final class ThresholdOptions {
    @Option(
            names = "--health.threshold",
            paramLabel = "RULE",
            description =
                    "N: unhealthy when a link error counter increases by N or more between two readings."
                            + " COUNTER=N[/WINDOW] is a rule for one counter, by its sysfs or perfquery name, and COUNTER=off removes one. Repeatable.")
    public List<String> rules = new ArrayList<>();

    /** {@code unknown} is asked about a name that the catalogue lacks, and gives the counters that it may be. */
    public Thresholds thresholds(Function<String, Collection<Counter>> unknown) {
        return MisuseException.parsing("--health.threshold: ", () -> Thresholds.parse(rules, unknown));
    }
}
