package io.rdmawatch.model.links;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Wording;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Slurm's short way to write many hosts: {@code node[001-016,020],login1}. */
public final class Hostlist {
    public static final int MAX_HOSTS = 100_000;
    public static final int MAX_NAME_LENGTH = 255;

    /** Of all the names together: 40 for each of the most hosts. */
    private static final int MAX_CHARACTERS = 4_000_000;

    private static final int MAX_BRIEF = 160;

    private static final Pattern ITEM = Pattern.compile("(?:[^\\s,\\[\\]]++|\\[[^\\[\\]]*+\\])++");
    private static final Pattern PART = Pattern.compile("\\[([^\\]]*+)\\]|[^\\[]++");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");
    private static final Pattern NUMBERED = Pattern.compile("(.*?)(\\d{1,9})");

    private Hostlist() {}

    /** Every host, once each. Commas, spaces and line breaks all part the names. */
    public static List<String> parse(String text) {
        if (!ITEM.matcher(text).replaceAll("").matches("[\\s,]*+")) {
            throw wrong("its brackets do not pair");
        }
        var hosts = new LinkedHashSet<String>();
        int written = 0;
        long characters = 0;
        for (Matcher item = ITEM.matcher(text); item.find(); ) {
            List<String> names = expand(requireNonNull(item.group()));
            written += names.size();
            refuseTooMany(written);
            characters += (long) names.size() * maxOf(names);
            refuseTooLong(characters);
            hosts.addAll(names);
        }
        if (hosts.isEmpty()) {
            throw wrong("it names no host");
        }
        return List.copyOf(hosts);
    }

    /** The same for all spellings of one host: with a domain or without, and in either case. */
    public static String key(String host) {
        return withoutDomain(host).toLowerCase(Locale.ROOT);
    }

    public static String withoutDomain(String host) {
        int dot = host.indexOf('.');
        return dot <= 0 ? host : host.substring(0, dot);
    }

    public static Set<String> keys(Collection<String> hosts) {
        return hosts.stream().map(Hostlist::key).collect(Collectors.toSet());
    }

    /** The shortest list that joins runs of a final number. */
    public static String format(Collection<String> hosts) {
        var items = new ArrayList<String>();
        var numbersByStem = new TreeMap<String, TreeSet<String>>();
        for (String host : new TreeSet<>(hosts)) {
            Matcher numbered = NUMBERED.matcher(host);
            if (numbered.matches()) {
                numbersByStem
                        .computeIfAbsent(
                                requireNonNull(numbered.group(1)),
                                _ -> new TreeSet<>(Comparator.comparingInt(String::length)
                                        .thenComparing(Comparator.naturalOrder())))
                        .add(requireNonNull(numbered.group(2)));
            } else {
                items.add(host);
            }
        }
        numbersByStem.forEach((stem, numbers) ->
                items.add(stem + (numbers.size() == 1 ? numbers.first() : "[" + runs(List.copyOf(numbers)) + "]")));
        Collections.sort(items);
        return String.join(",", items);
    }

    /** For a sentence: a list that would fill the screen gives its first hosts and counts the rest. */
    public static String brief(Collection<String> hosts) {
        String whole = format(hosts);
        List<String> sorted = hosts.stream().distinct().sorted().toList();
        return whole.length() <= MAX_BRIEF || sorted.size() <= 4
                ? whole
                : format(sorted.subList(0, 4)) + " and " + Wording.count(sorted.size() - 4, "more host");
    }

    private static String runs(List<String> numbers) {
        var runs = new StringJoiner(",");
        int start = 0;
        while (start < numbers.size()) {
            String first = numbers.get(start);
            int end = start + 1;
            while (end < numbers.size()
                    && numbers.get(end).equals(padded(Integer.parseInt(first) + end - start, first.length()))) {
                end++;
            }
            runs.add(end == start + 1 ? first : first + "-" + numbers.get(end - 1));
            start = end;
        }
        return runs.toString();
    }

    private static List<String> expand(String item) {
        List<String> names = List.of("");
        for (Matcher part = PART.matcher(item); part.find(); ) {
            String ranges = part.group(1);
            List<String> endings = ranges == null ? List.of(requireNonNull(part.group())) : numbersIn(ranges);
            refuseTooMany((long) names.size() * endings.size());
            if (maxOf(names) + maxOf(endings) > MAX_NAME_LENGTH) {
                throw wrong("a name is longer than " + MAX_NAME_LENGTH + " characters");
            }
            refuseTooLong((long) names.size() * endings.size() * (maxOf(names) + maxOf(endings)));
            names = names.stream()
                    .flatMap(name -> endings.stream().map(name::concat))
                    .toList();
        }
        return names;
    }

    private static int maxOf(List<String> texts) {
        return texts.stream().mapToInt(String::length).max().orElse(0);
    }

    private static List<String> numbersIn(String ranges) {
        var numbers = new ArrayList<String>();
        for (String text : ranges.split(",", -1)) {
            Matcher range = RANGE.matcher(text.strip());
            if (!range.matches()) {
                throw wrong("'" + text + "' is not a number or a range");
            }
            String first = requireNonNull(range.group(1));
            int last = Integer.parseInt(Objects.requireNonNullElse(range.group(2), first));
            if (last < Integer.parseInt(first)) {
                throw wrong("the range " + text + " runs backwards");
            }
            refuseTooMany(numbers.size() + (long) last - Integer.parseInt(first) + 1);
            IntStream.rangeClosed(Integer.parseInt(first), last)
                    .forEach(number -> numbers.add(padded(number, first.length())));
        }
        return numbers;
    }

    private static String padded(int number, int width) {
        String digits = Integer.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    private static void refuseTooMany(long count) {
        if (count > MAX_HOSTS) {
            throw wrong("it names more than the limit of " + MAX_HOSTS + " hosts");
        }
    }

    private static void refuseTooLong(long characters) {
        if (characters > MAX_CHARACTERS) {
            throw wrong("its names have more than the limit of " + MAX_CHARACTERS + " characters in all");
        }
    }

    private static OperatorException wrong(String why) {
        return new OperatorException("not a list of hosts: " + why + "; write it as node[001-016,020],login1");
    }
}
