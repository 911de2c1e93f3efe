package io.rdmawatch.output.terminal;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.activity.HostActivity;
import io.rdmawatch.model.activity.JobReport;
import io.rdmawatch.model.activity.PortActivity;
import io.rdmawatch.model.counter.Symptom;
import io.rdmawatch.output.terminal.Table.Cell;
import io.rdmawatch.output.terminal.Table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a command did to the counters, for a person. */
public final class JobText {
    private static final int MAX_COMMAND_LENGTH = 40;

    private JobText() {}

    public static List<String> lines(JobReport report, Screen screen) {
        HostActivity activity = report.activity();
        String command = TextWidth.shorten(SafeText.of(String.join(" ", report.command())), MAX_COMMAND_LENGTH);
        String where = report.simulated()
                ? " on the simulated host"
                : activity.hostname().isEmpty() ? "" : " on " + activity.hostname();
        var lines = new ArrayList<>(Prose.wrap(
                "",
                "'" + command + "' ran for " + Units.duration(activity.elapsed()) + where + " and exited "
                        + report.exitCode() + ".",
                screen.width()));
        if (!activity.ports().isEmpty()) {
            lines.add("");
            lines.addAll(ports(activity).lines(screen));
        }
        if (ActivityText.countsPauses(activity)) {
            lines.add("");
            lines.addAll(pauses(activity).lines(screen));
        }
        if (activity.countsBytes()) {
            lines.add("");
            lines.addAll(ActivityText.totals(activity, report.bandwidth(), false, screen));
        }
        List<String> increases = activity.ports().stream()
                .flatMap(port -> increases(port, screen).stream())
                .toList();
        if (!increases.isEmpty()) {
            lines.addAll(List.of("", screen.paint(Style.BOLD, "INCREASED")));
            lines.addAll(increases);
        }
        for (JobReport.Remark remark : report.remarks()) {
            lines.add("");
            Prose.wrap("", remark.text(), screen.width()).forEach(line -> lines.add(screen.paint(Style.YELLOW, line)));
        }
        return lines;
    }

    private static Table ports(HostActivity activity) {
        var columns = new ArrayList<>(List.of(
                Column.whole("PORT"), Column.number("SENT"), Column.number("RECEIVED"), Column.number("MEAN USE")));
        columns.addAll(ActivityText.LOSS_COLUMNS);
        var table = new Table(columns);
        for (PortActivity port : activity.ports()) {
            var cells = new ArrayList<>(List.of(
                    Cell.of(port.place().label()),
                    bytes(port.sent()),
                    bytes(port.received()),
                    ActivityText.use(port, port.meanShare(activity.elapsed()))));
            cells.addAll(ActivityText.losses(port));
            table.add(cells);
        }
        return table;
    }

    private static Table pauses(HostActivity activity) {
        var table = new Table(List.of(
                Column.whole("PORT"), Column.number("PAUSED BY ITS SWITCH"), Column.number("PAUSING ITS SWITCH")));
        for (PortActivity port : activity.ports()) {
            if (port.paused().seconds().isPresent()) {
                var cells = new ArrayList<>(List.of(Cell.of(port.place().label())));
                cells.addAll(ActivityText.pauses(port, pause -> pause.meanShare(activity.elapsed())));
                table.add(cells);
            }
        }
        return table;
    }

    private static Cell bytes(PortActivity.Flow flow) {
        return Cell.of(flow.bytes().isPresent() ? Units.bytes(flow.bytes().getAsLong()) : "-");
    }

    private static List<String> increases(PortActivity port, Screen screen) {
        String text = port.notableIncreases().stream()
                // Pauses have their own table.
                .filter(counter -> !counter.metric().startsWith("rdmawatch_port_pause_")
                        || counter.symptom() == Symptom.PAUSE_STORM
                        || port.paused().seconds().isEmpty())
                .map(counter ->
                        counter.label() + " +" + Units.brief(port.increases().getOrDefault(counter, 0L)))
                .collect(Collectors.joining(", "));
        return text.isEmpty()
                ? List.of()
                : Prose.wrap("%-9s  ".formatted(port.place().label()), text, screen.width());
    }
}
