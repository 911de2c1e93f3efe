package io.rdmawatch.cli.config;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.GoDuration;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Spelling;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.server.ListenAddress;
import io.rdmawatch.source.mad.umad.PortChoice;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** Sets picocli up the same way for every command, with messages that name the right form of a wrong value. */
public final class Parsers {
    private static final Set<String> YES = Set.of("true", "yes", "on", "1");
    private static final Set<String> NO = Set.of("false", "no", "off", "0");

    private Parsers() {}

    /** {@code defaults} are the command's own for flags that it shares with others. */
    public static CommandLine of(Object command, Map<String, String> defaults) {
        var parser = new CommandLine(command)
                .setDefaultValueProvider(
                        argument -> argument instanceof OptionSpec option ? defaults.get(option.longestName()) : null)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setPosixClusteredShortOptionsAllowed(false)
                .registerConverter(Duration.class, converter(GoDuration::parse))
                .registerConverter(PortChoice.class, converter(PortChoice::parse))
                .registerConverter(Shard.class, converter(Shard::parse))
                .registerConverter(ListenAddress.class, converter(ListenAddress::parse))
                .registerConverter(Pattern.class, converter(Parsers::pattern));
        for (ArgSpec argument : parser.getCommandSpec().args()) {
            Class<?> type = argument.auxiliaryTypes()[0];
            if (type.isEnum()) {
                registerEnum(parser, type);
            }
        }
        return parser;
    }

    /** Makes a picocli converter of a parser that throws {@link OperatorException}. */
    private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parse) {
        return text -> {
            try {
                return parse.apply(text);
            } catch (OperatorException e) {
                throw new TypeConversionException(e.getMessage());
            }
        };
    }

    /** Null for a file's flag that was given as empty text, which is how exporters' scripts leave it unset. */
    public static @Nullable Path unlessEmpty(@Nullable Path file) {
        return file == null || file.toString().isEmpty() ? null : file;
    }

    /** The truth value of a switch as people write it, or empty for anything else. */
    public static Optional<Boolean> truth(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        return YES.contains(word) || NO.contains(word) ? Optional.of(YES.contains(word)) : Optional.empty();
    }

    private static <T> void registerEnum(CommandLine parser, Class<T> type) {
        var byWord = new LinkedHashMap<String, T>();
        for (T constant : requireNonNull(type.getEnumConstants())) {
            byWord.put(((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-'), constant);
        }
        parser.registerConverter(type, converter(text -> {
            T constant = byWord.get(text.strip().toLowerCase(Locale.ROOT).replace('_', '-'));
            if (constant == null) {
                throw new OperatorException("'" + text + "' is not one of " + String.join(", ", byWord.keySet())
                        + Spelling.near(text, byWord.keySet())
                                .map(word -> "; did you mean '" + word + "'?")
                                .orElse(""));
            }
            return constant;
        }));
    }

    private static Pattern pattern(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw new OperatorException("'" + text + "' is not a regular expression: " + e.getDescription(), e);
        }
    }
}
