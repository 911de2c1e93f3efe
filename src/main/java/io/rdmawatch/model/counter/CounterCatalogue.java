package io.rdmawatch.model.counter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.WireName;
import io.rdmawatch.model.counter.Counter.Motion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringTokenizer;

/** Every known counter, of every driver and of fabric ports, from the table in {@code counters.txt}. */
public final class CounterCatalogue {
    public static final String EFA = "efa";
    static final String DEVICE_KEY = "device/";

    private static final List<Counter> ON_HOSTS = new ArrayList<>();
    private static final List<Counter> ON_FABRIC = new ArrayList<>();
    private static final Map<String, Counter> BY_SPEC_NAME = new HashMap<>();
    private static final Map<Traffic, Counter> FABRIC_TRAFFIC = new EnumMap<>(Traffic.class);

    static {
        load();
    }

    private static final Map<CounterFolder, Map<String, Counter>> OF_EFA = index(true);
    private static final Map<CounterFolder, Map<String, Counter>> OF_OTHERS = index(false);

    private CounterCatalogue() {}

    /** Those that sysfs gives. */
    public static List<Counter> onHosts() {
        return Collections.unmodifiableList(ON_HOSTS);
    }

    /** Those that MADs give. */
    public static List<Counter> onFabric() {
        return Collections.unmodifiableList(ON_FABRIC);
    }

    public static Counter onFabric(Traffic total) {
        return requireNonNull(FABRIC_TRAFFIC.get(total));
    }

    public static Optional<Counter> bySpecName(String name) {
        return Optional.ofNullable(BY_SPEC_NAME.get(name));
    }

    /** The counter of a port, or of a whole device, at a {@link Counter#path}. Empty in a folder that this release does not know. */
    public static Optional<Counter> byPath(String path, boolean ofDevice, boolean efa) {
        for (CounterFolder folder : CounterFolder.values()) {
            if ((folder == CounterFolder.DEVICE) == ofDevice && path.startsWith(folder.directory + "/")) {
                String file = path.substring(folder.directory.length() + 1);
                return Optional.of(
                        folder == CounterFolder.ETHERNET ? EthernetCatalogue.at(file) : describe(folder, file, efa));
            }
        }
        return Optional.empty();
    }

    public static Optional<Counter> byKey(String key, boolean efa) {
        return key.startsWith(DEVICE_KEY)
                ? Optional.of(describe(CounterFolder.DEVICE, key.substring(DEVICE_KEY.length()), efa))
                : byPath(key, false, efa);
    }

    /** The row for a file, if it has one. EFA gives common file names a meaning and a metric of its own. */
    public static Optional<Counter> known(CounterFolder folder, String file, boolean efa) {
        if (folder == CounterFolder.ETHERNET) {
            return EthernetCatalogue.row(file).map(EthernetCatalogue.Row::counter);
        }
        Counter row = efa ? OF_EFA.getOrDefault(folder, Map.of()).get(file) : null;
        return Optional.ofNullable(
                row != null ? row : OF_OTHERS.getOrDefault(folder, Map.of()).get(file));
    }

    /** The row for a file, or one of class {@link CounterClass#UNKNOWN} made for it. */
    public static Counter describe(CounterFolder folder, String file, boolean efa) {
        Optional<Counter> row = known(folder, file, efa);
        return row.isPresent() ? row.get() : unknown(folder, file, CounterClass.UNKNOWN);
    }

    /** Resources in use, and their high-water marks, are levels in every driver that reports them. */
    static Counter unknown(CounterFolder folder, String file, CounterClass counterClass) {
        boolean level = file.startsWith("active_") || file.startsWith("watermark_");
        String meaning = level ? "A level that the driver reports." : "A count that the driver reports.";
        Motion motion = level ? Motion.GAUGE : Motion.INCREASES;
        return new Counter(
                Counter.Place.of(folder, "", file),
                "",
                new Counter.Nature(counterClass, null, CounterRole.NONE, Symptom.NONE),
                new Counter.Format(Long.SIZE, motion, CounterUnit.NONE),
                "",
                null,
                meaning);
    }

    private static Map<CounterFolder, Map<String, Counter>> index(boolean efa) {
        var index = new EnumMap<CounterFolder, Map<String, Counter>>(CounterFolder.class);
        for (Counter row : ON_HOSTS) {
            if (row.driver().equals(EFA) == efa) {
                index.computeIfAbsent(row.folder(), _ -> new HashMap<>()).put(row.file(), row);
            }
        }
        return index;
    }

    private static void load() {
        String[] section = {};
        for (String line : table("counters.txt")) {
            if (line.startsWith("[")) {
                section = line.substring(1, line.length() - 1).split(" ", 2);
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                add(row(CounterFolder.valueOf(upper(section[0])), section[1], new StringTokenizer(line)));
            }
        }
    }

    private static void add(Counter row) {
        if (row.folder() != CounterFolder.FABRIC) {
            ON_HOSTS.add(row);
        }
        if (row.fabric() != null) {
            ON_FABRIC.add(row);
            BY_SPEC_NAME.put(row.specName(), row);
            if (row.traffic() != null) {
                FABRIC_TRAFFIC.put(row.traffic(), row);
            }
        }
    }

    static Counter row(CounterFolder folder, String driverOrGroup, StringTokenizer columns) {
        String[] names = columns.nextToken().split("=", 2);
        Counter.Nature nature = natureOf(upper(columns.nextToken()).split(":", -1));
        Counter.Format format = formatOf(upper(columns.nextToken()).split("/", 2), upper(columns.nextToken()));
        String[] metrics = columns.nextToken().split(",", 2);
        boolean fabricOnly = folder == CounterFolder.FABRIC;
        String prefix = folder == CounterFolder.ETHERNET ? "rdmawatch_port_" : "node_infiniband_";
        CounterGroup group = fabricOnly ? CounterGroup.valueOf(upper(driverOrGroup)) : CounterGroup.BASE;
        return new Counter(
                Counter.Place.of(folder, "", names[0]),
                fabricOnly ? "any" : driverOrGroup,
                nature,
                format,
                fabricOnly || metrics[0].equals("-") ? "" : prefix + metrics[0],
                fabricOnly || names.length > 1
                        ? new Counter.OnFabric(
                                names[names.length - 1], group, metrics[metrics.length - 1], ON_FABRIC.size())
                        : null,
                columns.nextToken("\n").strip());
    }

    private static Counter.Nature natureOf(String[] classAndTags) {
        CounterClass counterClass = CounterClass.valueOf(classAndTags[0]);
        Traffic traffic = null;
        CounterRole role = CounterRole.NONE;
        Symptom symptom = Symptom.NONE;
        for (String tag : Arrays.asList(classAndTags).subList(1, classAndTags.length)) {
            if (counterClass == CounterClass.TRAFFIC) {
                traffic = Traffic.valueOf(tag);
            } else if (WireName.parse(CounterRole.class, tag).isPresent()) {
                role = CounterRole.valueOf(tag);
            } else {
                symptom = Symptom.valueOf(tag);
            }
        }
        return new Counter.Nature(counterClass, traffic, role, symptom);
    }

    private static Counter.Format formatOf(String[] width, String unit) {
        return width[0].equals("GAUGE")
                ? new Counter.Format(Long.SIZE, Motion.GAUGE, CounterUnit.valueOf(unit))
                : new Counter.Format(
                        Integer.parseInt(width[0]),
                        width.length > 1 ? Motion.valueOf(width[1]) : Motion.INCREASES,
                        CounterUnit.valueOf(unit));
    }

    private static String upper(String word) {
        return word.toUpperCase(Locale.ROOT);
    }

    static List<String> table(String resource) {
        try (InputStream in = requireNonNull(CounterCatalogue.class.getResourceAsStream(resource))) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
