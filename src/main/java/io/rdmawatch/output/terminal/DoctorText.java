package io.rdmawatch.output.terminal;

import static io.rdmawatch.output.terminal.TextWidth.padded;

import io.rdmawatch.model.Diagnosis;
import io.rdmawatch.model.DoctorReport;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.Wording;
import java.util.ArrayList;
import java.util.List;

/** What {@code doctor} found, for a person. */
public final class DoctorText {
    private static final int RESULT_WIDTH = 9;

    private DoctorText() {}

    /** What was seen is never wrapped, so that it can be searched for. */
    public static List<String> lines(DoctorReport report, Screen screen) {
        int subjectWidth = 2
                + report.diagnoses().stream()
                        .mapToInt(each -> each.subject().length())
                        .max()
                        .orElse(0);
        var lines = new ArrayList<String>();
        for (Diagnosis each : report.diagnoses()) {
            String word = each.result().wireName();
            lines.add(screen.paint(styleOf(each.result()), word)
                    + " ".repeat(RESULT_WIDTH - word.length())
                    + padded(each.subject(), subjectWidth)
                    + SafeText.of(each.seen()));
            if (!each.fix().isEmpty()) {
                lines.addAll(Prose.wrap(padded("  fix", RESULT_WIDTH + subjectWidth), each.fix(), screen.width()));
            }
        }
        lines.add("");
        lines.add(Wording.count(report.count(Diagnosis.Result.PROBLEM), "problem") + " and "
                + Wording.count(report.count(Diagnosis.Result.WARNING), "warning") + " for the user "
                + SafeText.of(report.user())
                + (report.simulated() ? ", with simulated devices." : "."));
        if (report.user().equals("root")) {
            lines.add("Root may do more than a service's user: run this as that user too.");
        }
        return lines;
    }

    private static Style styleOf(Diagnosis.Result result) {
        return switch (result) {
            case OFF -> Style.DIM;
            case OK -> Style.GREEN;
            case WARNING -> Style.YELLOW;
            case PROBLEM -> Style.RED;
        };
    }
}
