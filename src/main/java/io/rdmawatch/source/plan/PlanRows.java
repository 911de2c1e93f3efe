package io.rdmawatch.source.plan;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the cables of all the files of a plan, and counts what is left out. */
final class PlanRows {
    static final int MAX_CABLES = 500_000;

    private final List<Plan.Row> rows = new ArrayList<>();
    private final Map<String, LeftOut> leftOut = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();

    /** Names repeat on many rows, and are kept once. */
    private final Map<String, String> texts = new HashMap<>();

    private record LeftOut(String first, int count) {}

    void add(Plan.Row row) {
        if (rows.size() == MAX_CABLES) {
            throw new OperatorException(
                    "the plan has more than the limit of " + Wording.count(MAX_CABLES, "row"),
                    "give only the cables of this subnet");
        }
        rows.add(row);
    }

    int size() {
        return rows.size();
    }

    String kept(String text) {
        return texts.computeIfAbsent(text, _ -> text);
    }

    /** The reason completes "rows". */
    void leaveOut(String reason, String origin) {
        leftOut.merge(reason, new LeftOut(origin, 1), (earlier, _) -> new LeftOut(earlier.first, earlier.count + 1));
    }

    void note(String sentence) {
        notes.add(sentence);
    }

    Plan toPlan(Plan.Reading reading) {
        leftOut.forEach((reason, left) -> notes.add(Wording.count(left.count, "row") + " of the plan " + reason
                + (left.count == 1 ? ": " : ", such as ") + left.first + "."));
        return new Plan(rows, notes, reading);
    }
}
