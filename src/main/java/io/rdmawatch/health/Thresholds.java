package io.rdmawatch.health;

import io.rdmawatch.model.GoDuration;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Spelling;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterFolder;
import io.rdmawatch.model.counter.EthernetCatalogue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The operator's own limits on counters. Names are those of the catalogue's rows, in lower case.
 *
 * @param general for every error of this link that has no limit of its own
 * @param off counters that no rule looks at
 * @param netdevDrains whether the statistics of network interfaces count like any others. If not, only a limit that names one can drain
 */
public record Thresholds(Optional<Limit> general, Map<String, Limit> byCounter, Set<String> off, boolean netdevDrains) {
    public static final Thresholds NONE = new Thresholds(Optional.empty(), Map.of(), Set.of(), false);

    private static final Duration MAX_WINDOW = Duration.ofDays(7);

    public Thresholds {
        byCounter = Map.copyOf(byCounter);
        off = Set.copyOf(off);
    }

    /**
     * Reads {@code N}, {@code COUNTER=N}, either with {@code /WINDOW}, and {@code COUNTER=off}. A later rule replaces an
     * earlier one for the same counter.
     *
     * @param unknown asked about a name that the catalogue lacks, and gives the counters that it may be
     * @throws OperatorException for a wrong rule, with the nearest right name
     */
    public static Thresholds parse(List<String> rules, Function<String, Collection<Counter>> unknown) {
        Optional<Limit> general = Optional.empty();
        var byCounter = new HashMap<String, Limit>();
        var off = new HashSet<String>();
        for (String rule : rules) {
            int equals = rule.indexOf('=');
            String value = rule.substring(equals + 1).strip();
            if (equals < 0) {
                general = Optional.of(limit(value, rule));
                continue;
            }
            String counter = counterNamed(rule.substring(0, equals).strip(), unknown);
            byCounter.remove(counter);
            off.remove(counter);
            if (value.equalsIgnoreCase("off")) {
                off.add(counter);
            } else {
                byCounter.put(counter, limit(value, rule));
            }
        }
        return new Thresholds(general, byCounter, off, false);
    }

    public Thresholds withNetdevDrains(boolean drains) {
        return new Thresholds(general, byCounter, off, drains);
    }

    /** Whether any limit is set. */
    public boolean any() {
        return general.isPresent() || !byCounter.isEmpty();
    }

    Optional<Limit> limitOf(Counter counter) {
        if (names(counter.file())) {
            return Optional.ofNullable(byCounter.get(lower(counter.file())));
        }
        return counter.isLinkError() && (netdevDrains || counter.folder() != CounterFolder.ETHERNET)
                ? general
                : Optional.empty();
    }

    /** A counter that the operator named, with a limit or as off, is left alone by the default rules. */
    public boolean names(String file) {
        return isOff(file) || (!byCounter.isEmpty() && byCounter.containsKey(lower(file)));
    }

    boolean isOff(String file) {
        return !off.isEmpty() && off.contains(lower(file));
    }

    /** By its name in sysfs or in the specification. */
    private static String counterNamed(String typed, Function<String, Collection<Counter>> unknown) {
        Predicate<Counter> isMeant = counter ->
                counter.file().equalsIgnoreCase(typed) || counter.specName().equalsIgnoreCase(typed);
        var known = new ArrayList<>(CounterCatalogue.onHosts());
        known.addAll(CounterCatalogue.onFabric());
        if (known.stream().noneMatch(isMeant)) {
            EthernetCatalogue.rows().forEach(row -> known.add(row.counter()));
        }
        if (known.stream().noneMatch(isMeant)) {
            known.addAll(unknown.apply(typed));
        }
        Counter meant = known.stream()
                .filter(isMeant)
                .findFirst()
                .orElseThrow(() -> new OperatorException("unknown counter '" + typed + "'; "
                        + Spelling.hint(
                                typed,
                                known.stream()
                                        .flatMap(counter -> Stream.of(counter.file(), counter.specName()))
                                        .toList(),
                                "'rdmawatch status DEVICE' lists the counters")));
        if (meant.isGauge()) {
            throw new OperatorException("'" + typed + "' is a level, not a counter, so it cannot have a limit");
        }
        return lower(meant.file());
    }

    private static Limit limit(String text, String rule) {
        int slash = text.indexOf('/');
        long count = count((slash < 0 ? text : text.substring(0, slash)).strip(), rule);
        if (slash < 0) {
            return new Limit(count, Duration.ZERO);
        }
        String spelled = text.substring(slash + 1).strip();
        Duration window = GoDuration.parse(spelled.matches("[smhd]") ? "1" + spelled : spelled);
        if (window.compareTo(Duration.ofSeconds(1)) < 0 || window.compareTo(MAX_WINDOW) > 0) {
            throw new OperatorException("the window of '" + rule + "' must be between 1s and 7d");
        }
        return new Limit(count, window);
    }

    private static long count(String text, String rule) {
        long count;
        try {
            count = Long.parseLong(text);
        } catch (NumberFormatException e) {
            String hint =
                    Spelling.near(text, List.of("off")).isPresent() && rule.contains("=") ? "did you mean 'off'? " : "";
            throw new OperatorException(
                    "'" + rule + "' is not a rule; " + hint + "write N, COUNTER=N, COUNTER=N/WINDOW or COUNTER=off,"
                            + " where N is a whole number, such as symbol_error=10/1h",
                    e);
        }
        if (count < 1) {
            throw new OperatorException(
                    "'" + rule + "' would always fire; write 1 for any increase, or COUNTER=off for no rule");
        }
        return count;
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
