package io.rdmawatch.output.terminal;

import io.rdmawatch.model.SafeText;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** Wraps sentences to a screen. */
public final class Prose {
    private Prose() {}

    public static void print(PrintStream out, Screen screen, String lead, String text) {
        out.println(String.join("\n", wrap(lead, text, screen.width())));
    }

    /**
     * Safe lines, the first after {@code lead} and the others indented as far. A word wider than a line, such as a
     * path, stays whole so that it can be copied.
     */
    public static List<String> wrap(String lead, String text, int width) {
        String start = SafeText.of(lead);
        int indent = TextWidth.of(start);
        var lines = new ArrayList<String>();
        var line = new StringBuilder(start);
        int used = indent;
        for (String word : SafeText.of(text).strip().split(" +", -1)) {
            int needed = TextWidth.of(word);
            if (used > indent && used + 1 + needed > width) {
                lines.add(line.toString());
                line = new StringBuilder(" ".repeat(indent));
                used = indent;
            }
            if (used > indent) {
                line.append(' ');
                used++;
            }
            line.append(word);
            used += needed;
        }
        lines.add(line.toString().stripTrailing());
        return lines;
    }
}
