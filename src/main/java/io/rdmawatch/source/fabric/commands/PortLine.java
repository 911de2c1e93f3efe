package io.rdmawatch.source.fabric.commands;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortId;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of {@code ibnetdiscover --ports}:
 *
 * <pre>
 * SW    12  7 0x0002c90300a10000 4x NDR - CA   301  1 0x0002c90300b20001 ( 'leaf01' - 'gpu07 mlx5_0' )
 * SW    12  6 0x0002c90300a10000 4x ???                                    'leaf01'
 * </pre>
 *
 * @param rate null for a width or speed that is not known. Without a peer it may be a placeholder
 * @param names the text between the outer quotes. Names are not escaped, so where two meet may be ambiguous.
 */
record PortLine(End own, @Nullable LinkRate rate, @Nullable End peer, String names) {
    static final String BETWEEN_NAMES = "' - '";
    static final int MAX_LENGTH = 2000;
    private static final String END = "(SW|CA|RT)\\s++(\\d{1,5})\\s++(\\d{1,3})\\s++0x(\\p{XDigit}{16})";
    private static final String START = END + "\\s++(\\S++)\\s++(\\S++)";
    private static final Pattern LINKED =
            Pattern.compile(START + "\\s++-\\s++" + END + "\\s++\\(\\s*+'(.*' - '.*)'\\s*+\\)", Pattern.DOTALL);
    private static final Pattern ALONE = Pattern.compile(START + "\\s++'(.*)'", Pattern.DOTALL);

    record End(NodeKind kind, int lid, PortId id) {}

    /** Empty for a damaged line. */
    static Optional<PortLine> parse(String text) {
        if (text.length() > MAX_LENGTH) {
            return Optional.empty();
        }
        Matcher linked = LINKED.matcher(text.strip());
        if (linked.matches()) {
            return Optional.of(new PortLine(
                    end(linked, 1), rate(group(linked, 5), group(linked, 6)), end(linked, 7), group(linked, 11)));
        }
        Matcher alone = ALONE.matcher(text.strip());
        return alone.matches()
                ? Optional.of(
                        new PortLine(end(alone, 1), rate(group(alone, 5), group(alone, 6)), null, group(alone, 7)))
                : Optional.empty();
    }

    private static End end(Matcher line, int first) {
        String code = group(line, first);
        return new End(
                Stream.of(NodeKind.values())
                        .filter(kind -> kind.code.equals(code))
                        .findFirst()
                        .orElseThrow(),
                Integer.parseInt(group(line, first + 1)),
                new PortId(
                        Long.parseUnsignedLong(group(line, first + 3), 16), Integer.parseInt(group(line, first + 2))));
    }

    static @Nullable LinkRate rate(String width, String speedName) {
        return LinkRate.parse(width + speedName).orElse(null);
    }

    private static String group(Matcher line, int number) {
        return requireNonNull(line.group(number));
    }
}
