package io.rdmawatch.cli.options;

import io.rdmawatch.app.CablingSettings;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.model.Spelling;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.cabling.PortScheme;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.source.plan.PlanFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What the cabling is checked against. */
@Command
public final class PlanOptions {
    @Option(
            names = "--plan",
            paramLabel = "FILE",
            description = "The cabling plan: CSV, an Excel workbook or ibdiagnet's .topo. Can be repeated.")
    public List<Path> files = new ArrayList<>();

    @Option(
            names = "--plan.columns",
            paramLabel = "WHAT=HEADING",
            split = ",",
            description = "Headings that are not found by themselves, such as a-device=Von,a-port=Buchse.")
    public List<String> columns = new ArrayList<>();

    @Option(
            names = "--plan.ports",
            paramLabel = "SCHEME",
            description =
                    "How the plan writes switch ports: model, number, from-zero, cage, halves or quarters. Default: model, unless another fits far better.")
    public @Nullable PortScheme ports;

    @Option(
            names = "--plan.adapters",
            paramLabel = "PORT=ADAPTER",
            split = ",",
            description =
                    "The adapter for each of the plan's host ports, such as 2=mlx5_3 or ib0=mlx5_0. Default: 1 is mlx5_0.")
    public List<String> adapters = new ArrayList<>();

    @Option(
            names = "--expect-rate",
            paramLabel = "RATE",
            description = "The rate of every cable, such as 4xNDR. Default: the plan's, else that of like links.")
    public @Nullable String rate;

    /** Whether the flags say anything of how the fabric should be. */
    public boolean isGiven() {
        return !files.isEmpty() || rate != null;
    }

    public CablingSettings settings(boolean watch) {
        Map<String, String> headings = pairs("--plan.columns", columns, "a-device=Source");
        for (String key : headings.keySet()) {
            if (!PlanFiles.columnKeys().contains(key)) {
                throw new MisuseException(
                        "--plan.columns has no '" + key + "'; " + Spelling.hint(key, PlanFiles.columnKeys()));
            }
        }
        var reading = new Plan.Reading(Optional.ofNullable(ports), pairs("--plan.adapters", adapters, "1=mlx5_0"));
        return new CablingSettings(
                Optional.of(new PlanFiles(List.copyOf(files), headings, reading))
                        .filter(_ -> !files.isEmpty()),
                Optional.ofNullable(rate)
                        .map(text -> LinkRate.parse(text)
                                .orElseThrow(() -> new MisuseException("--expect-rate '" + text
                                        + "' is not a width and a speed; write it as 4xNDR, or 2xHDR for HDR100"))),
                watch);
    }

    private static Map<String, String> pairs(String flag, List<String> given, String example) {
        var pairs = new HashMap<String, String>();
        for (String pair : given) {
            String[] parts = pair.toLowerCase(Locale.ROOT).split("=", 2);
            if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
                throw new MisuseException(flag + " '" + pair + "' is not a pair; write it as " + example);
            }
            pairs.put(parts[0].strip(), parts[1].strip());
        }
        return pairs;
    }
}
