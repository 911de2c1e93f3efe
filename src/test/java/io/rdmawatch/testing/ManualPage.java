package io.rdmawatch.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README or a page under docs/, and the pieces of its Markdown. */
public record ManualPage(Path file, String text) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(\\w*)\\n(.*?)^ *```$");
    private static final Pattern SPAN = Pattern.compile("`([^`]+)`");

    public static List<ManualPage> all() throws IOException {
        var pages = new ArrayList<ManualPage>();
        for (String folder : List.of("", "docs")) {
            try (Stream<Path> files = Files.list(Path.of(folder))) {
                for (Path file : files.filter(each -> each.toString().endsWith(".md"))
                        .sorted()
                        .toList()) {
                    pages.add(read(file));
                }
            }
        }
        return pages;
    }

    public static ManualPage read(Path file) throws IOException {
        return new ManualPage(file, Files.readString(file));
    }

    /** The fenced blocks in these languages; empty text stands for a block that names none. */
    public List<String> blocks(String... languages) {
        return BLOCK.matcher(text)
                .results()
                .filter(block -> List.of(languages).contains(block.group(1)))
                .map(block -> block.group(2))
                .toList();
    }

    /** Code within the prose. */
    public List<String> spans() {
        return found(SPAN, prose()).stream()
                .map(span -> span.replace('\n', ' '))
                .toList();
    }

    /** What a reader would type, a line each. In a block with prompts, the other lines are output. */
    public List<String> typedLines() {
        return blocks("", "sh", "bash", "console").stream()
                .map(block ->
                        block.replace("\\\n", " ").lines().map(String::strip).toList())
                .flatMap(lines -> lines.stream().anyMatch(line -> line.startsWith("$ "))
                        ? lines.stream().filter(line -> line.startsWith("$ ")).map(line -> line.substring(2))
                        : lines.stream())
                .toList();
    }

    public List<String> links() {
        return found(Pattern.compile("]\\(([^)\\s]+)\\)"), prose());
    }

    /** The headings, as GitHub names them in links. */
    public List<String> anchors() {
        return found(Pattern.compile("(?m)^#+ (.*)$"), prose()).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    /** The first group of each match. */
    public static List<String> found(Pattern pattern, String in) {
        return pattern.matcher(in).results().map(match -> match.group(1)).toList();
    }

    private String prose() {
        return BLOCK.matcher(text).replaceAll("");
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
