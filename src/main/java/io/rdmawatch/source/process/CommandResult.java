package io.rdmawatch.source.process;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.SafeText;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What one process printed, which is worth reading however it ended.
 *
 * @param out the whole lines of its standard output
 */
public record CommandResult(List<String> out, List<String> err, Attempt attempt) {
    private static final int MAX_QUOTE_LENGTH = 300;

    /** The tools put their process id in each warning, and that is no change of cause. */
    private static final Pattern PROCESS_ID = Pattern.compile("\\[\\d++] ");

    public static CommandResult notRun(String problem) {
        return new CommandResult(List.of(), List.of(), Attempt.failed(Duration.ZERO, problem));
    }

    public boolean mentions(String text) {
        return Stream.concat(out.stream(), err.stream()).anyMatch(line -> line.contains(text));
    }

    /** A line of output, fit for a message. */
    public static String quote(String line) {
        String text = PROCESS_ID.matcher(SafeText.of(line)).replaceFirst("").strip();
        return text.length() > MAX_QUOTE_LENGTH ? text.substring(0, MAX_QUOTE_LENGTH) + "..." : text;
    }

    /** The InfiniBand tools print their fatal error to standard output. */
    public static String lastWarning(List<String> out, List<String> err) {
        return Stream.concat(
                        out.reversed().stream().filter(line -> line.contains("iberror")),
                        Stream.concat(err.reversed().stream(), out.reversed().stream()))
                .filter(line -> !line.isBlank())
                .map(CommandResult::quote)
                .findFirst()
                .orElse("it printed nothing");
    }
}
