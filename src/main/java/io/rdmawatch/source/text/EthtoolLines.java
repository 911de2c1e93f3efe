package io.rdmawatch.source.text;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterFolder;
import io.rdmawatch.model.counter.EthernetCatalogue;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The output of {@code ethtool -S}, whole or through grep. Each interface becomes a device of its name. */
final class EthtoolLines {
    private static final int MAX_PROMPT_LENGTH = 1024;
    private static final String NAME = "[A-Za-z][\\w.-]{0,14}";
    private static final Pattern HEADING = Pattern.compile("(?i)NIC statistics:?");
    private static final Pattern COMMAND =
            Pattern.compile("\\bethtool +(?:-\\S+ +)*?(?:-S|--statistics) +(?:(" + NAME + ")(?![\\w.-]))?");

    /** What a loop over interfaces echoes above each, such as {@code == eth0 ==}. */
    private static final Pattern TITLE = Pattern.compile("\\W{0,80}+(" + NAME + ")\\W{0,80}");

    /** Some ticket systems join all lines into one. bnxt_en puts a queue's number before its names. */
    private static final Pattern STATISTIC =
            Pattern.compile("\\G((?:\\[\\d{1,5}\\]: )?[A-Za-z][\\w.\\[\\]#-]{0,63}+):(?: ++(\\S++) *+|$)");

    private final FoundCounters found;
    private final boolean expected;
    private String netdev = FoundCounters.UNNAMED_INTERFACE;
    private String previous = "";

    /** Other tools also print {@code name: number}, so such lines count only in a paste with some sign of ethtool. */
    EthtoolLines(FoundCounters found, List<String> lines) {
        this.found = found;
        this.expected = lines.stream()
                .anyMatch(line ->
                        HEADING.matcher(line).lookingAt() || commandIn(line).isPresent() || startsWithKnown(line));
    }

    /** Whether the line was of this form. */
    boolean take(String line) {
        if (!expected) {
            return false;
        }
        String above = previous;
        previous = line;
        Matcher heading = HEADING.matcher(line);
        if (heading.lookingAt()) {
            Matcher title = TITLE.matcher(above);
            if (title.matches() && above.chars().anyMatch(Character::isDigit)) {
                netdev = requireNonNull(title.group(1));
            }
            takeStatistics(line.substring(heading.end()).strip());
            return true;
        }
        commandIn(line).ifPresent(named -> netdev = named);
        return takeStatistics(line);
    }

    private boolean takeStatistics(String line) {
        boolean taken = false;
        for (Matcher each = STATISTIC.matcher(line); each.find(); ) {
            String name = requireNonNull(each.group(1));
            String value = Objects.requireNonNullElse(each.group(2), "");
            boolean known = EthernetCatalogue.row(name).isPresent();
            if (known && value.isEmpty()) {
                throw found.noValue(name);
            }
            if (known || (FoundCounters.isNumber(value) && !name.matches("[A-Za-z]+") && !isOfSysfs(name))) {
                taken = true;
                if (!EthernetCatalogue.isOfAQueue(name)) {
                    found.add(new FoundCounters.Folder(netdev, 1, CounterFolder.ETHERNET), name, value);
                }
            }
        }
        return taken;
    }

    /** Only the standard counters are surely not ethtool's: drivers use names such as rx_bytes in both places. */
    private static boolean isOfSysfs(String name) {
        return CounterCatalogue.known(CounterFolder.COUNTERS, name, false).isPresent();
    }

    private static boolean startsWithKnown(String line) {
        int colon = line.indexOf(':');
        return colon > 0 && EthernetCatalogue.row(line.substring(0, colon)).isPresent();
    }

    /** The interface that a command line names. */
    private static Optional<String> commandIn(String line) {
        Matcher command = COMMAND.matcher(line);
        return line.length() <= MAX_PROMPT_LENGTH && command.find()
                ? Optional.of(Objects.requireNonNullElse(command.group(1), FoundCounters.UNNAMED_INTERFACE))
                : Optional.empty();
    }
}
