package io.rdmawatch.report.verify;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A port as a plan writes it, taken apart.
 *
 * @param module a director's leaf module and chip, such as {@code /l16/u2}, or empty
 * @param numbers those of a switch's label; empty for anything that is none
 * @param rail as the name of a host's adapter, in lower case and spelled as by {@link Wiring#railOf}
 */
record PortText(String module, List<Integer> numbers, String rail) {
    private static final Pattern LABEL = Pattern.compile(
            "(?:(?:blade|leaf|l)[ _]?(\\d{1,3})[ _/]++)?(?:u(\\d)/)?(?:ib ?port|port|ib|p|sw)?[ _#]?(\\d{1,4}(?:(?: ?/ ?|p|s)\\d{1,3}){0,3})(?:\\.0)?");
    private static final Pattern ADAPTER_PORT = Pattern.compile("(.*?)(?:[/:]p?| port ?)(\\d{1,2})");
    private static final Pattern ADAPTER = Pattern.compile("(?:mlx\\d_|hca-|qib|hfi1_|ibp)\\d.*");

    static PortText of(String written) {
        String text = written.toLowerCase(Locale.ROOT);
        Matcher ofCard = ADAPTER_PORT.matcher(text);
        String rail =
                ofCard.matches() ? ofCard.group(1) + ("1".equals(ofCard.group(2)) ? "" : "/" + ofCard.group(2)) : text;
        Matcher label = LABEL.matcher(text);
        if (!label.matches()) {
            return new PortText("", List.of(), rail);
        }
        List<Integer> numbers = Stream.of(requireNonNull(label.group(3)).split("\\D++"))
                .map(Integer::valueOf)
                .toList();
        String blade = label.group(1);
        String chip = label.group(2);
        if (blade == null) {
            return new PortText(
                    chip == null || chip.equals("1") ? "" : "/u" + chip,
                    numbers,
                    chip == null ? rail : "hca-" + rail.substring(1));
        }
        return onBlade(
                Integer.parseInt(blade),
                chip == null
                        ? numbers
                        : Stream.concat(Stream.of(Integer.valueOf(chip)), numbers.stream())
                                .toList(),
                rail);
    }

    /** The same label on a director, where its first number is that of a leaf module. */
    PortText onDirector() {
        return module.isEmpty() && numbers.size() > 1
                ? onBlade(numbers.getFirst(), numbers.subList(1, numbers.size()), rail)
                : this;
    }

    /** Whether it is only a number. */
    boolean isNumber() {
        return module.isEmpty() && numbers.size() == 1 && !looksLikeAdapter();
    }

    boolean looksLikeAdapter() {
        return ADAPTER.matcher(rail).matches();
    }

    /** With two numbers or more, the first is the module's chip. */
    private static PortText onBlade(int blade, List<Integer> numbers, String rail) {
        boolean withChip = numbers.size() > 1;
        return new PortText(
                "/l" + blade + "/u" + (withChip ? numbers.getFirst() : 1),
                numbers.subList(withChip ? 1 : 0, numbers.size()),
                rail);
    }
}
