package io.rdmawatch.source.plan;

import io.rdmawatch.model.WireName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which column of a sheet holds what. A heading that names no end is the left end's, and the other's when it comes again. */
final class Headings {
    private static final List<List<String>> END_WORDS = List.of(
            List.of("a", "sidea", "aside", "aend", "start", "fieldsstart", "source", "src", "from", "local", "host"),
            List.of(
                    "b",
                    "z",
                    "sideb",
                    "sidez",
                    "bside",
                    "zside",
                    "bend",
                    "zend",
                    "end",
                    "destination",
                    "dest",
                    "dst",
                    "to",
                    "remote",
                    "peer",
                    "target",
                    "switch"));
    private static final int EITHER_END = -1;

    /** Among several columns for one thing, the lowest rank counts. */
    private record Meaning(Column column, int end, int rank) {}

    private static final Map<String, Meaning> KNOWN = known();

    private final Map<Meaning, Integer> places = new HashMap<>();

    private Headings() {}

    /**
     * Empty unless the row names a device and a port for each end.
     *
     * @param named the operator's heading for each of {@link #keys}
     */
    static Optional<Headings> in(List<String> row, Map<String, String> named) {
        var headings = new Headings();
        var left = new ArrayList<>(row.stream().map(Headings::plain).toList());
        for (Meaning slot : slots()) {
            String heading = named.get(keyOf(slot));
            if (heading != null) {
                int place = left.indexOf(plain(heading));
                if (place < 0) {
                    return Optional.empty();
                }
                headings.places.put(slot, place);
                left.set(place, "");
            }
        }
        // In NetBox's import form, a side's name is that of its port.
        if (left.contains("sideadevice")) {
            left.replaceAll(heading -> heading.replaceFirst("^(side[ab])name$", "$1port"));
        }
        IntStream.range(0, left.size())
                .mapToObj(place ->
                        Optional.ofNullable(KNOWN.get(left.get(place))).map(meaning -> Map.entry(meaning, place)))
                .flatMap(Optional::stream)
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparing(Meaning::column).thenComparingInt(Meaning::rank)))
                .forEachOrdered(found -> headings.take(found.getKey(), found.getValue(), left));
        return Optional.of(headings)
                .filter(_ -> Stream.of(0, 1)
                        .allMatch(end -> headings.has(Column.DEVICE, end) && headings.has(Column.PORT, end)));
    }

    /** What {@code --plan.columns} can name, such as {@code a-device} and {@code label}. */
    static List<String> keys() {
        return slots().stream().map(Headings::keyOf).toList();
    }

    /** Empty text where the sheet has no such column. The end is 0 or 1. */
    String cell(List<String> row, Column column, int end) {
        int place = placeOf(column, end);
        return place < row.size() ? row.get(place) : "";
    }

    private boolean has(Column column, int end) {
        return places.containsKey(new Meaning(column, end, 0));
    }

    private void take(Meaning meaning, int place, List<String> row) {
        Column column = meaning.column;
        boolean repeated = row.indexOf(row.get(place)) < place;
        int first = meaning.end != EITHER_END ? meaning.end : !column.ofAnEnd ? 0 : leftEnd();
        boolean overflows = column.ofAnEnd && has(column, first) && (meaning.end == EITHER_END || repeated);
        places.putIfAbsent(new Meaning(column, overflows ? 1 - first : first, 0), place);
    }

    /** The end whose device stands further left. */
    private int leftEnd() {
        return placeOf(Column.DEVICE, 1) < placeOf(Column.DEVICE, 0) ? 1 : 0;
    }

    private int placeOf(Column column, int end) {
        return places.getOrDefault(new Meaning(column, end, 0), Integer.MAX_VALUE);
    }

    private static List<Meaning> slots() {
        return Stream.of(Column.values())
                .flatMap(column ->
                        IntStream.range(0, column.ofAnEnd ? 2 : 1).mapToObj(end -> new Meaning(column, end, 0)))
                .toList();
    }

    private static String keyOf(Meaning slot) {
        return (!slot.column.ofAnEnd ? "" : slot.end == 0 ? "a-" : "b-") + WireName.of(slot.column);
    }

    private static String plain(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]++", "");
    }

    private static Map<String, Meaning> known() {
        var known = new HashMap<String, Meaning>();
        for (Column column : Column.values()) {
            List<String> headings = column.headings();
            for (int rank = 0; rank < headings.size(); rank++) {
                String heading = headings.get(rank);
                for (int end = 0; end < 2 && column.ofAnEnd; end++) {
                    for (String word : END_WORDS.get(end)) {
                        known.putIfAbsent(word + heading, new Meaning(column, end, rank));
                        known.putIfAbsent(heading + word, new Meaning(column, end, rank));
                    }
                }
                // Those without an end all have the last rank, so that they are taken from left to right.
                if (!heading.isEmpty()) {
                    known.putIfAbsent(
                            heading, new Meaning(column, EITHER_END, column.ofAnEnd ? Integer.MAX_VALUE : rank));
                }
            }
        }
        return known;
    }
}
