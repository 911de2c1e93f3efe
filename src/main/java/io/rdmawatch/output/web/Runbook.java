package io.rdmawatch.output.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The manual's runbook as a page that alerts can link to, since the cluster may reach nothing but its own agents. */
public final class Runbook {
    private static final Pattern HEADING = Pattern.compile("(#{1,3}) (.*)");

    private Runbook() {}

    /** Of the runbook's Markdown, only headings, code and the names of links are marked up. */
    public static String html() throws IOException {
        var page = new StringBuilder("""
                <!doctype html>
                <html lang="en">
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width">
                <meta name="color-scheme" content="light dark">
                <title>rdmawatch runbook</title>
                <link rel="icon" href="page/icon.svg">
                <link rel="stylesheet" href="page/style/base.css">
                <link rel="stylesheet" href="page/style/runbook.css">
                <a href="./">← rdmawatch</a>
                """);
        try (InputStream in = requireNonNull(Runbook.class.getResourceAsStream("runbook.md"))) {
            for (String block : new String(in.readAllBytes(), UTF_8).strip().split("\n\n", -1)) {
                Matcher heading = HEADING.matcher(block);
                if (heading.matches()) {
                    String title = inline(requireNonNull(heading.group(2)));
                    page.append("<h%1$d id=\"%2$s\">%3$s</h%1$d>\n"
                            .formatted(
                                    requireNonNull(heading.group(1)).length(),
                                    title.toLowerCase(Locale.ROOT).replace(' ', '-'),
                                    title));
                } else if (block.startsWith("|")) {
                    block.lines()
                            .skip(2)
                            .forEach(row -> page.append("<p>"
                                    + inline(row.substring(2, row.length() - 2).replace(" | ", ": ")) + "</p>\n"));
                } else {
                    page.append("<p>" + inline(block) + "</p>\n");
                }
            }
        }
        return page.toString();
    }

    private static String inline(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replaceAll("`([^`]+)`", "<code>$1</code>")
                .replaceAll("<code>(?=[^<]*-)", "<code class=\"word\">")
                .replaceAll("\\[([^]]+)]\\((#\\w+)\\)", "<a href=\"$2\">$1</a>")
                .replaceAll("\\[([^]]+)]\\(([^#)]+)[^)]*\\)", "$1 (docs/$2)");
    }
}
