package io.rdmawatch.model.counter;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/** The statistics of network interfaces, from the table in {@code ethernet.txt}. Each keeps its driver's name, and shares its row with the other drivers'. */
public final class EthernetCatalogue {

    private static final int PRIORITIES = 8;
    private static final Map<String, Row> ROWS = load();

    /**
     * One driver's name for a row.
     *
     * @param labels of its metric, as names and values in turn
     * @param physical whether it also means something on an IPoIB interface
     * @param rank its place in the table
     */
    public record Row(Counter counter, List<String> labels, String help, boolean physical, int rank) {
        /** Empty unless it counts one priority alone. */
        public OptionalInt priority() {
            int at = labels.indexOf("priority");
            return at >= 0 && labels.get(at + 1).length() == 1
                    ? OptionalInt.of(Integer.parseInt(labels.get(at + 1)))
                    : OptionalInt.empty();
        }
    }

    /** Compiled only for a name that has no row. */
    private static final class Guesses {
        static final Pattern OF_A_QUEUE =
                Pattern.compile("(?i)(?:^|[^a-z])(?:queue|ring|ch|cpu|q|[rt]xq?|qos_tx)[-_ ]?#?\\d|\\[\\d");
        static final Pattern TRAFFIC = Pattern.compile(
                "(?i)(?!.*(?:err|drop|discard|miss|bad|fail|size_pkts|timeout))"
                        + ".*(?:bytes|octets|packets|pkts|frames|cast|csum|size_|^ch_|_cqes$|_nop$|_mpwqe|xmit_more|_pp_|_cache_).*");
    }

    private EthernetCatalogue() {}

    /** In the order of the table. */
    public static Collection<Row> rows() {
        return Collections.unmodifiableCollection(ROWS.values());
    }

    public static Optional<Row> row(String name) {
        return Optional.ofNullable(ROWS.get(name));
    }

    /** The counter of that name. One without a row is taken for traffic if it is named like it, and is judged by no rule. */
    public static Counter describe(String name) {
        Row row = ROWS.get(name);
        return row != null
                ? row.counter()
                : CounterCatalogue.unknown(
                        CounterFolder.ETHERNET,
                        name,
                        Guesses.TRAFFIC.matcher(name).matches() ? CounterClass.TRAFFIC : CounterClass.UNKNOWN);
    }

    /** A large host has thousands of these. */
    public static boolean isOfAQueue(String name) {
        return !ROWS.containsKey(name) && Guesses.OF_A_QUEUE.matcher(name).find();
    }

    /** For the rest of a {@link Counter#path}: {@code NAME} or {@code MEMBER/NAME}. */
    static Counter at(String path) {
        int slash = path.indexOf('/');
        return slash < 0 ? describe(path) : describe(path.substring(slash + 1)).ofMember(path.substring(0, slash));
    }

    private static Map<String, Row> load() {
        var rows = new LinkedHashMap<String, Row>();
        String heading = "";
        String row = "";
        for (String line : CounterCatalogue.table("ethernet.txt")) {
            if (line.startsWith("[")) {
                heading = line;
            } else if (line.startsWith(" ")) {
                var names = new StringTokenizer(line);
                for (String driver = names.nextToken(); names.hasMoreTokens(); ) {
                    String name = names.nextToken();
                    for (char digit = '0'; digit < '0' + (name.contains("#") ? PRIORITIES : 1); digit++) {
                        add(rows, heading, row.replace('#', digit), driver, name.replace('#', digit));
                    }
                }
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                row = line;
            }
        }
        return rows;
    }

    private static void add(Map<String, Row> rows, String heading, String row, String driver, String name) {
        int end = heading.indexOf(']');
        String[] metric = heading.substring(1, end).split(" ", 2);
        var columns = new StringTokenizer(row);
        String labels = columns.nextToken();
        String asInCounters = String.join(
                " ",
                name,
                columns.nextToken(),
                columns.nextToken(),
                columns.nextToken(),
                metric[0],
                columns.nextToken("\n"));
        rows.put(
                name,
                new Row(
                        CounterCatalogue.row(CounterFolder.ETHERNET, driver, new StringTokenizer(asInCounters)),
                        labels.equals("-")
                                ? List.of()
                                : List.of(labels.replace('=', ',').split(",", -1)),
                        heading.substring(end + 1).strip(),
                        metric.length > 1,
                        rows.size()));
    }
}
