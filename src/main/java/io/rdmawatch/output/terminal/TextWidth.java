package io.rdmawatch.output.terminal;

import org.jline.utils.WCWidth;

/** Measures and cuts text in a terminal's columns, which are not Java's chars. */
public final class TextWidth {
    private TextWidth() {}

    public static int of(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            width += of(text.codePointAt(i));
        }
        return width;
    }

    static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - of(text)));
    }

    /** Drops the middle, since names in a cluster tend to differ at their end. */
    public static String shorten(String text, int width) {
        if (of(text) <= width) {
            return text;
        }
        String head = start(text, width / 2);
        String tail = reverse(start(reverse(text), width - 1 - of(head)));
        return head + "…" + tail;
    }

    private static String start(String text, int width) {
        int end = 0;
        int used = 0;
        while (end < text.length()) {
            used += of(text.codePointAt(end));
            if (used > width) {
                break;
            }
            end = text.offsetByCodePoints(end, 1);
        }
        return text.substring(0, end);
    }

    private static String reverse(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    private static int of(int codePoint) {
        return Math.max(0, WCWidth.wcwidth(codePoint));
    }
}
