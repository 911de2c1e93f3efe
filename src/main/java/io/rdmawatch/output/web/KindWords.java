package io.rdmawatch.output.web;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An event's kind as {@code lib/kinds.js} shows it, so that it is found by those words. Its table is read from that file. */
final class KindWords {
    private static final String CLEARED = "_cleared";
    private static final Pattern ROW = Pattern.compile("\\['(\\w+)', '([^']+)']");
    private static final Map<String, String> WORDS = read();

    private KindWords() {}

    static String of(String kind) {
        return kind.endsWith(CLEARED)
                ? "cleared: " + of(kind.substring(0, kind.length() - CLEARED.length()))
                : WORDS.getOrDefault(kind, kind.replace('_', ' '));
    }

    private static Map<String, String> read() {
        try {
            return ROW.matcher(WebUiFiles.named("lib/kinds.js").orElseThrow().text())
                    .results()
                    .collect(
                            Collectors.toMap(row -> requireNonNull(row.group(1)), row -> requireNonNull(row.group(2))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
