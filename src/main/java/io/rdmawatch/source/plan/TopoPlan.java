package io.rdmawatch.source.plan;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.cabling.Termination;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.platform.files.TextFile;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plan in the form that {@code ibdiagnet -t} reads: a system's type and name, and a line for each of its cables.
 *
 * <pre>
 * MQM9700 leaf01
 *    P1 -4x-100G-> HCA_mlx5_3 node001 mlx5_0/P1
 * </pre>
 */
final class TopoPlan {
    private static final String ARROW = "-(?:(\\d{1,2})x-)?(?:([\\d.]{1,6})G?-)?>";
    private static final Pattern CABLE = Pattern.compile(
            "(\\S{1,99}?)\\s*+" + ARROW + "\\s*+\\S++\\s++(\\S{1,255})\\s++(\\S{1,99})", Pattern.CASE_INSENSITIVE);
    private static final Pattern SYSTEM = Pattern.compile("\\S++\\s++(\\S{1,255})(?:\\s++CFG\\s*+:.*)?");

    private TopoPlan() {}

    static boolean isOne(String text) {
        return text.lines()
                .limit(PlanSheet.MAX_ROWS_ABOVE_HEADINGS)
                .anyMatch(line ->
                        !line.contains(",") && CABLE.matcher(line.strip()).matches());
    }

    static void read(String text, String name, PlanRows plan) {
        String system = "";
        int number = 0;
        for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
            String line = SafeText.of(TextFile.withPlainSpaces(lines.next()))
                    .replaceFirst("#.*", "")
                    .strip();
            number++;
            Matcher cable = CABLE.matcher(line);
            Matcher heading = SYSTEM.matcher(line);
            if (cable.matches() && !system.isEmpty()) {
                plan.add(new Plan.Row(
                        new Termination(system, plan.kept(requireNonNull(cable.group(1)))),
                        new Termination(
                                plan.kept(requireNonNull(cable.group(4))), plan.kept(requireNonNull(cable.group(5)))),
                        "",
                        rate(cable.group(2), cable.group(3)),
                        name,
                        number));
            } else if (heading.matches() && !line.contains(">")) {
                system = requireNonNull(heading.group(1));
            } else if (!line.isEmpty()) {
                throw new OperatorException(
                        name + " row " + number + " is neither a system nor a cable of the system above it",
                        "write a system as 'MQM9700 leaf01', and each cable as 'P33 -> MQM9700 spine01 P1'");
            }
        }
    }

    /** The speed is that of one lane, in Gb/s. */
    private static @Nullable LinkRate rate(@Nullable String lanes, @Nullable String speed) {
        return lanes == null
                ? null
                : Stream.of(LinkSpeed.values())
                        .filter(each -> BigDecimal.valueOf(new LinkRate(1, each).nominalGigabits())
                                .stripTrailingZeros()
                                .toPlainString()
                                .equals(speed))
                        .findFirst()
                        .map(each -> new LinkRate(Integer.parseInt(lanes), each))
                        .orElse(null);
    }
}
