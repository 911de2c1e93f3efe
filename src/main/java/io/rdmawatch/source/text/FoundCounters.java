package io.rdmawatch.source.text;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.NameOrder;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterFolder;
import io.rdmawatch.model.counter.EthernetCatalogue;
import io.rdmawatch.model.host.DeviceIdentity;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.Machine;
import io.rdmawatch.model.host.PciFunction;
import io.rdmawatch.model.host.PcieLink;
import io.rdmawatch.model.host.PortAddress;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The counters found so far in a paste, and the line that is being read. */
final class FoundCounters {
    /** The port number of a device's own counters. */
    static final int WHOLE_DEVICE = 0;

    /** For statistics whose interface no line names. */
    static final String UNNAMED_INTERFACE = "interface";

    private static final int MAX_FOLDERS = 4096;
    private static final int MAX_QUOTE_LENGTH = 40;
    private static final Pattern NUMBER = Pattern.compile("\\d{1,20}|\\d{1,3}(?:,\\d{3}){1,6}");

    record Folder(String device, int port, CounterFolder kind) {}

    private final String file;
    private final Map<Folder, Map<String, Long>> folders = new LinkedHashMap<>();
    private int line;

    FoundCounters(String file) {
        this.file = file;
    }

    /** Whether any driver has a counter of this name. */
    static boolean isKnown(String name) {
        return Stream.of(CounterFolder.values())
                .anyMatch(folder -> CounterCatalogue.known(folder, name, true).isPresent());
    }

    static boolean isNumber(String word) {
        return NUMBER.matcher(word).matches();
    }

    void atLine(int number) {
        line = number;
    }

    void add(Folder folder, String counter, String value) {
        Long earlier =
                folders.computeIfAbsent(folder, _ -> new LinkedHashMap<>()).put(counter, parse(counter, value));
        if (earlier != null && earlier != parse(counter, value)) {
            throw doubt(
                    "gives " + quoted(counter) + " of " + folder.device() + " a second value",
                    "put each reading in a file of its own");
        }
        if (folders.size() > MAX_FOLDERS) {
            throw doubt("passes the limit of " + MAX_FOLDERS + " folders of counters", "keep one host's output");
        }
    }

    OperatorException doubt(String cause, String fix) {
        return new OperatorException(file + ": line " + line + " " + cause + "; " + fix);
    }

    OperatorException noValue(String counter) {
        return doubt("gives no number for " + quoted(counter), "paste the output whole, with its lines unbroken");
    }

    HostSnapshot snapshot() {
        if (folders.isEmpty()) {
            throw new OperatorException(
                    file + " holds no counters; give a file of 'rdmawatch snapshot', or the output"
                            + " of 'rdma statistic show', 'ethtool -S NAME' or 'grep -r . /sys/class/infiniband/*/ports/*/hw_counters'");
        }
        List<HostDevice> devices =
                folders.keySet().stream().collect(Collectors.groupingBy(Folder::device)).entrySet().stream()
                        .map(entry -> device(entry.getKey(), entry.getValue()))
                        .sorted(Comparator.comparing(HostDevice::name, NameOrder::compare))
                        .toList();
        return new HostSnapshot(Instant.EPOCH, Machine.UNKNOWN, devices, List.of(), Attempt.ok(Duration.ZERO));
    }

    private HostDevice device(String name, List<Folder> own) {
        boolean efa = own.stream().anyMatch(this::hasACounterOfEfaAlone);
        Map<Integer, List<Folder>> byPort =
                own.stream().collect(Collectors.groupingBy(Folder::port, TreeMap::new, Collectors.toList()));
        HostCounters ofDevice = counters(Objects.requireNonNullElse(byPort.remove(WHOLE_DEVICE), List.of()), efa);
        List<HostPort> ports = byPort.entrySet().stream()
                .map(port -> new HostPort(
                        port.getKey(),
                        PortAddress.UNKNOWN,
                        OptionalInt.empty(),
                        OptionalInt.empty(),
                        Optional.empty(),
                        counters(port.getValue(), efa)))
                .toList();
        var identity = new DeviceIdentity("", "", "", "", "", "", "", false, efa);
        return new HostDevice(
                name,
                identity,
                false,
                PcieLink.UNKNOWN,
                PciFunction.UNKNOWN,
                ports,
                ofDevice,
                Attempt.ok(Duration.ZERO),
                List.of(),
                0);
    }

    private boolean hasACounterOfEfaAlone(Folder folder) {
        return valuesIn(folder).keySet().stream()
                .anyMatch(name -> CounterCatalogue.known(folder.kind(), name, true)
                                .isPresent()
                        && CounterCatalogue.known(folder.kind(), name, false).isEmpty());
    }

    /** In the order of their names, so that every form of one reading gives the same result. */
    private HostCounters counters(List<Folder> some, boolean efa) {
        var values = new TreeMap<Counter, Long>(Comparator.comparing(Counter::path));
        for (Folder folder : some) {
            valuesIn(folder)
                    .forEach((name, value) -> values.put(
                            folder.kind() == CounterFolder.ETHERNET
                                    ? EthernetCatalogue.describe(name)
                                    : CounterCatalogue.describe(folder.kind(), name, efa),
                            value));
        }
        return new HostCounters(values, Set.of());
    }

    private Map<String, Long> valuesIn(Folder folder) {
        return folders.getOrDefault(folder, Map.of());
    }

    private long parse(String counter, String value) {
        BigInteger number = isNumber(value) ? new BigInteger(value.replace(",", "")) : null;
        if (number == null || number.bitLength() > Long.SIZE) {
            throw doubt(
                    "gives " + quoted(value) + " for " + quoted(counter) + ", which is not a whole number of 64 bits",
                    "paste the output unchanged");
        }
        return number.longValue();
    }

    private static String quoted(String text) {
        return "'" + (text.length() > MAX_QUOTE_LENGTH ? text.substring(0, MAX_QUOTE_LENGTH) + "..." : text) + "'";
    }
}
