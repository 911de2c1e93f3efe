package io.rdmawatch.output.terminal;

import io.rdmawatch.model.SafeText;
import java.io.PrintStream;
import java.util.List;
import java.util.StringJoiner;

/** Rows of RFC 4180 values, ended by a line feed. Text stays text: a spreadsheet runs none of it as a formula. */
public final class Csv {
    private static final String FORMULA_STARTS = "=+-@＝＋－＠";

    private final PrintStream out;

    public Csv(PrintStream out) {
        this.out = out;
    }

    /** A {@link Number} is written as it is, and anything else as text. */
    public void row(Object... values) {
        row(List.of(values));
    }

    public void row(List<?> values) {
        var line = new StringJoiner(",", "", "\n");
        for (Object value : values) {
            line.add(value instanceof Number ? value.toString() : text(String.valueOf(value)));
        }
        out.print(line);
    }

    private static String text(String value) {
        String safe = SafeText.of(value);
        String start = safe.stripLeading();
        if (!start.isEmpty() && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0) {
            safe = "'" + safe;
        }
        // Where the separator is a semicolon, an unquoted one would start a cell.
        boolean quoted = safe.indexOf(',') >= 0 || safe.indexOf('"') >= 0 || safe.indexOf(';') >= 0;
        return quoted ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
    }
}
