package io.rdmawatch.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.platform.files.TextFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A parser under fuzzing. It may refuse its input with an {@link OperatorException}; any other exception is a finding.
 *
 * @param seeds valid inputs to start from
 */
public record FuzzTarget(String name, List<byte[]> seeds, Parser parser) {
    public interface Parser {
        void parse(byte[] input) throws Exception;
    }

    public interface TextParser {
        void parse(String input) throws Exception;
    }

    public interface FileParser {
        void parse(Path file) throws Exception;
    }

    public static FuzzTarget ofText(String name, TextParser parser, String... seeds) {
        return new FuzzTarget(name, bytes(seeds), input -> parser.parse(TextFile.decode(input)));
    }

    public static FuzzTarget ofFile(String name, Path file, FileParser parser, String... seeds) {
        return new FuzzTarget(name, bytes(seeds), input -> parser.parse(Files.write(file, input)));
    }

    public static List<byte[]> bytes(String... texts) {
        return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
    }

    /** Whether the input was taken rather than refused. */
    public boolean accepts(byte[] input) throws Exception {
        try {
            parser.parse(input);
            return true;
        } catch (OperatorException refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
            return false;
        }
    }
}
