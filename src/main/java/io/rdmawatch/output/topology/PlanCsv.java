package io.rdmawatch.output.topology;

import io.rdmawatch.model.cabling.Termination;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.output.terminal.Csv;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** The cabling as a plan that {@code verify} reads, under the Cable Validation Tool's headings. */
public final class PlanCsv {
    /** Names that a spreadsheet leaves alone and that read back as nothing else. */
    private static final Pattern DEVICE =
            Pattern.compile("(?!(?:0x|[sShH]-?)?\\p{XDigit}{15,16}$)(?=.*[a-zA-Z])\\w[\\w./ =-]{0,200}");

    private static final Pattern RAIL =
            Pattern.compile("(?:mlx\\d_|HCA-|qib|hfi1_|ib[a-z])\\w++(?:/\\d{1,2})?", Pattern.CASE_INSENSITIVE);

    private final Map<String, Set<Long>> claims = new HashMap<>();

    private PlanCsv(Wiring wiring) {
        wiring.links()
                .forEach(link -> link.ends()
                        .forEach(end -> claims.computeIfAbsent(keyOf(end), _ -> HashSet.newHashSet(1))
                                .add(end.guid())));
    }

    /** A device whose name is missing or not its own goes by its GUID. */
    public static void print(Wiring wiring, PrintStream out) {
        var plan = new PlanCsv(wiring);
        var csv = new Csv(out);
        csv.row("A-Node", "A-Port", "Z-Node", "Z-Port", "Protocol", "Rate");
        for (Cable cable : wiring.cables()) {
            Termination a = plan.nameOf(cable.a());
            Termination z = plan.nameOf(cable.b());
            csv.row(a.device(), a.port(), z.device(), z.port(), "ib", Objects.toString(cable.bestRate(), ""));
        }
    }

    private Termination nameOf(LinkEnd end) {
        Termination name = Wiring.terminationOf(end);
        boolean clear = DEVICE.matcher(name.device()).matches()
                && claims.getOrDefault(keyOf(end), Set.of()).size() == 1
                && (!Wiring.isNamed(end)
                        || (RAIL.matcher(name.port()).matches()
                                && !claims.containsKey(name.device().toLowerCase(Locale.ROOT))));
        return clear ? name : new Termination(Guid.text(end.guid()), Integer.toString(end.port()));
    }

    private static String keyOf(LinkEnd end) {
        Termination name = Wiring.terminationOf(end);
        return (Wiring.isNamed(end) ? name.device() + "\n" + name.port() : name.device()).toLowerCase(Locale.ROOT);
    }
}
