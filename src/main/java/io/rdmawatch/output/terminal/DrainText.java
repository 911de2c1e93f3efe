package io.rdmawatch.output.terminal;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.drain.DrainReport;
import io.rdmawatch.model.drain.DrainReport.Action;
import io.rdmawatch.model.drain.DrainReport.Step;
import io.rdmawatch.model.links.Hostlist;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** A run of {@code drain} for a person: a line for each action and reason, with its hosts. */
public final class DrainText {
    private DrainText() {}

    public static List<String> lines(DrainReport report) {
        var lines = new ArrayList<String>();
        for (Action action : Action.values()) {
            if (action != Action.CAPPED) {
                report.stepsOf(action).stream()
                        .collect(Collectors.groupingBy(
                                Step::reason, LinkedHashMap::new, Collectors.mapping(Step::host, Collectors.toList())))
                        .forEach((reason, hosts) -> lines.add(SafeText.of(
                                verb(action, report.applied()) + " " + Hostlist.format(hosts) + ": " + reason)));
            }
        }
        List<Step> capped = report.stepsOf(Action.CAPPED);
        if (!capped.isEmpty()) {
            lines.add(SafeText.of("The cap of " + Wording.count(report.max(), "host") + " is reached, so "
                    + Hostlist.brief(capped.stream().map(Step::host).toList())
                    + (capped.size() == 1 ? " stays" : " stay") + " in service ("
                    + capped.getFirst().reason()
                    + "). This looks like one common cause: see 'rdmawatch links', or raise --max."));
        }
        boolean acts = !report.stepsOf(Action.DRAIN).isEmpty()
                || !report.stepsOf(Action.RESUME).isEmpty();
        lines.add((lines.isEmpty() ? "Nothing to do. " : "") + (report.applied() || !acts ? "Holding " : "Would hold ")
                + report.held() + " of at most " + Wording.count(report.max(), "host") + "."
                + (acts && !report.applied() ? " Nothing was changed; --apply does it." : ""));
        return lines;
    }

    private static String verb(Action action, boolean applied) {
        return switch (action) {
            case DRAIN -> applied ? "Drained" : "Would drain";
            case RESUME -> applied ? "Resumed" : "Would resume";
            case HOLD -> "Still drained";
            case SKIP, CAPPED -> "Left alone";
            case REFUSE -> "Did not resume";
            case FAIL -> "Failed on";
        };
    }
}
