package io.rdmawatch.output.terminal;

import io.rdmawatch.model.Diagnosis;
import io.rdmawatch.model.SafeText;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** What {@code doctor} found, for a person and for a program. */
public record DoctorReport(String user, boolean simulated, List<Diagnosis> diagnoses) {
    private static final int RESULT_WIDTH = 9;

    public DoctorReport {
        diagnoses = List.copyOf(diagnoses);
    }

    public boolean isOk() {
        return count(Diagnosis.Result.PROBLEM) == 0;
    }

    /** What was seen is never wrapped, so that it can be searched for. */
    public List<String> lines(Screen screen) {
        int subjectWidth = 2
                + diagnoses.stream()
                        .mapToInt(each -> each.subject().length())
                        .max()
                        .orElse(0);
        var lines = new ArrayList<String>();
        for (Diagnosis each : diagnoses) {
            String word = each.result().word();
            lines.add(screen.paint(styleOf(each.result()), word)
                    + " ".repeat(RESULT_WIDTH - word.length())
                    + padded(each.subject(), subjectWidth)
                    + SafeText.of(each.seen()));
            if (!each.cure().isEmpty()) {
                lines.addAll(Prose.wrap(padded("  cure", RESULT_WIDTH + subjectWidth), each.cure(), screen.width()));
            }
        }
        lines.add("");
        lines.add(Units.count(count(Diagnosis.Result.PROBLEM), "problem") + " and "
                + Units.count(count(Diagnosis.Result.WARNING), "warning") + " for the user " + SafeText.of(user)
                + (simulated ? ", with simulated devices." : "."));
        if (user.equals("root")) {
            lines.add("Root may do more than a service's user: run this as that user too.");
        }
        return lines;
    }

    public void writeJson(JsonGenerator json) {
        json.writeStartObject()
                .writeBooleanProperty("ok", isOk())
                .writeStringProperty("user", user)
                .writeBooleanProperty("simulated", simulated)
                .writeArrayPropertyStart("checks");
        for (Diagnosis each : diagnoses) {
            json.writeStartObject()
                    .writeStringProperty("subject", each.subject())
                    .writeStringProperty("result", each.result().word())
                    .writeStringProperty("seen", each.seen())
                    .writeStringProperty("cure", each.cure())
                    .writeEndObject();
        }
        json.writeEndArray().writeEndObject();
    }

    private long count(Diagnosis.Result result) {
        return diagnoses.stream().filter(each -> each.result() == result).count();
    }

    private static String padded(String text, int width) {
        return text + " ".repeat(width - text.length());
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
