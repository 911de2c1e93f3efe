package io.rdmawatch.output.prometheus;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterFolder;
import io.rdmawatch.model.counter.CounterUnit;
import io.rdmawatch.model.counter.Traffic;
import io.rdmawatch.model.host.HostCounters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The counters of this host's ports and devices: under node_exporter's names where it has one. */
final class HostCounterMetrics {
    private static final Family PORT_STAT =
            Family.counter("rdmawatch_port_hw_stat_total", "A port's hardware counter that has no metric of its own.");
    private static final Family PORT_LEVEL =
            Family.gauge("rdmawatch_port_hw_level", "A port's hardware value that goes up and down.");
    private static final Family DEVICE_STAT =
            Family.counter("rdmawatch_device_hw_stat_total", "A hardware counter of a whole device.");
    private static final Family DEVICE_LEVEL =
            Family.gauge("rdmawatch_device_hw_level", "A hardware value of a whole device that goes up and down.");
    private static final Family SATURATED =
            Family.gauge("rdmawatch_port_saturated", "1 if a narrow counter is saturated, and cannot count further.");

    /** A metric, and the row that feeds it first. Only traffic has others. */
    private record Named(Family family, Counter counter) {}

    /** A port or a device. */
    record Owner(Labels labels, HostCounters counters) {}

    private static final List<Named> NAMED = named();

    private HostCounterMetrics() {}

    static void write(List<Owner> ports, List<Owner> devices, MetricWriter out) {
        for (Named named : NAMED) {
            out.begin(named.family());
            for (Owner port : ports) {
                writeNamed(named.counter(), port, out);
            }
        }
        var names = new HashMap<String, Labels>();
        writeUnnamed(PORT_STAT, ports, names, out);
        writeUnnamed(PORT_LEVEL, ports, names, out);
        writeUnnamed(DEVICE_STAT, devices, names, out);
        writeUnnamed(DEVICE_LEVEL, devices, names, out);
        out.begin(SATURATED);
        for (Owner port : ports) {
            for (Counter counter : port.counters().values().keySet()) {
                if (port.counters().canSaturate(counter)) {
                    out.flag(withCounter(port, counter, names), port.counters().isSaturated(counter));
                }
            }
        }
    }

    private static void writeNamed(Counter counter, Owner port, MetricWriter out) {
        Long value = port.counters().values().get(counter);
        Traffic total = counter.traffic();
        if (value != null && counter.unit() == CounterUnit.MILLISECONDS) {
            // node_exporter gives whole seconds, so the usual 10 ms is 0 there too.
            out.count(port.labels(), Long.divideUnsigned(value, 1000));
        } else if (value != null) {
            out.count(port.labels(), value, counter.scale());
        } else if (total != null
                && counter.folder() == CounterFolder.COUNTERS
                && !port.counters().unreadable().contains(counter)
                && !hasLegacyTraffic(port)) {
            port.counters().traffic(total).ifPresent(sum -> out.count(port.labels(), sum));
        }
    }

    /** That has names of its own. */
    private static boolean hasLegacyTraffic(Owner port) {
        return port.counters().value("port_xmit_data_64").isPresent();
    }

    private static void writeUnnamed(Family family, List<Owner> owners, Map<String, Labels> names, MetricWriter out) {
        boolean gauges = family.type() == Family.Type.GAUGE;
        out.begin(family);
        for (Owner owner : owners) {
            owner.counters().values().forEach((counter, value) -> {
                if (counter.metric().isEmpty()
                        && counter.isGauge() == gauges
                        && counter.folder() != CounterFolder.ETHERNET) {
                    out.count(withCounter(owner, counter, names), value, counter.scale());
                }
            });
        }
    }

    /** Every port has much the same files, so {@code names} keeps each one's label. */
    private static Labels withCounter(Owner owner, Counter counter, Map<String, Labels> names) {
        return names.computeIfAbsent(counter.file(), file -> Labels.of("counter", file))
                .and(owner.labels());
    }

    private static List<Named> named() {
        var byName = new TreeMap<String, Named>();
        for (Counter row : CounterCatalogue.onHosts()) {
            if (!row.metric().isEmpty()) {
                Family.Type type = row.isGauge() ? Family.Type.GAUGE : Family.Type.COUNTER;
                byName.putIfAbsent(row.metric(), new Named(new Family(row.metric(), type, row.meaning()), row));
            }
        }
        return List.copyOf(byName.values());
    }
}
