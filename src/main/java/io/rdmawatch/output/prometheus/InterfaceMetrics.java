package io.rdmawatch.output.prometheus;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterFolder;
import io.rdmawatch.model.counter.CounterUnit;
import io.rdmawatch.model.counter.EthernetCatalogue;
import io.rdmawatch.model.counter.Unsigned;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.NetInterface;
import io.rdmawatch.model.host.PortNetwork;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The network interfaces of this host's ports. Every driver's statistics go by the catalogue's rows, and a bond's by member. */
final class InterfaceMetrics {
    private static final Family OTHER = Family.gauge(
            "rdmawatch_port_netdev_statistic",
            "A statistic of a driver that rdmawatch has no names for, as ethtool -S shows it.");
    private static final Family SUCCESS = Family.gauge(
            "rdmawatch_port_netdev_read_success",
            "1 if the interface was read in the last poll; 0 also if it is in another network namespace.");
    private static final Family UP = Family.gauge("rdmawatch_port_netdev_up", "1 if the interface has a link.");
    private static final Family DOWN_REASON = Family.gauge(
            "rdmawatch_port_down_reason_info", "Why the interface has no link, where its driver says so; always 1.");
    private static final Family MTU = Family.gauge("rdmawatch_port_mtu_bytes", "The interface's MTU.");
    private static final Family QOS = Family.gauge(
            "rdmawatch_port_qos_info", "The priorities that have PFC, and whether DSCP or PCP is trusted; always 1.");
    private static final Family NEIGHBOR = Family.gauge(
            "rdmawatch_port_neighbor_info",
            "The switch port that LLDP last named, also while the link is down; always 1.");
    private static final Family GID = Family.gauge(
            "rdmawatch_port_gid_index", "The index of the port's first routable RoCE v2 GID, IPv4 before IPv6.");

    private record Sample(Labels labels, long value, boolean microseconds) {}

    private final Map<Family, Map<List<String>, Sample>> families = new LinkedHashMap<>();

    private InterfaceMetrics() {
        for (Family family : List.of(SUCCESS, UP, DOWN_REASON, MTU, QOS, NEIGHBOR, GID, OTHER)) {
            families.put(family, new LinkedHashMap<>());
        }
    }

    static void write(HostSnapshot host, MetricWriter out) {
        var metrics = new InterfaceMetrics();
        for (HostDevice device : host.devices()) {
            for (HostPort port : device.ports()) {
                metrics.addPort(List.of("device", device.name(), "port", Integer.toString(port.number())), port);
            }
        }
        metrics.families.forEach((family, samples) -> {
            out.begin(family);
            for (Sample sample : samples.values()) {
                if (sample.microseconds()) {
                    out.value(sample.labels(), Unsigned.big(sample.value()).doubleValue() / 1e6);
                } else {
                    out.count(sample.labels(), sample.value());
                }
            }
        });
    }

    private void addPort(List<String> labels, HostPort port) {
        PortNetwork network = port.network();
        network.routableGid().ifPresent(gid -> add(GID, labels, gid.index()));
        if (network.hidden() && network.interfaces().isEmpty()) {
            add(SUCCESS, with(labels, List.of("netdev", port.address().netdev())), 0);
        }
        for (NetInterface each : network.interfaces()) {
            List<String> own = with(labels, List.of("netdev", each.name()));
            each.mtu().ifPresent(_ -> add(SUCCESS, own, each.problem().isEmpty() && !network.hidden() ? 1 : 0));
            each.link().ifPresent(up -> add(UP, own, up ? 1 : 0));
            each.downReason().ifPresent(reason -> add(DOWN_REASON, with(own, List.of("reason", reason.text())), 1));
            each.mtu().ifPresent(mtu -> add(MTU, own, mtu));
            each.qos()
                    .ifPresent(qos ->
                            add(QOS, with(own, List.of("pfc_priorities", qos.priorities(), "trust", qos.trust())), 1));
            each.neighbor()
                    .ifPresent(far -> add(
                            NEIGHBOR,
                            with(
                                    own,
                                    List.of(
                                            "switch",
                                            far.name(),
                                            "switch_port",
                                            far.port(),
                                            "chassis_id",
                                            far.chassisId())),
                            1));
            port.counters().values().forEach((counter, value) -> {
                if (counter.folder() == CounterFolder.ETHERNET
                        && counter.member().equals(each.memberName())) {
                    addStatistic(own, counter, value);
                }
            });
        }
    }

    private void addStatistic(List<String> labels, Counter counter, long value) {
        EthernetCatalogue.Row row = EthernetCatalogue.row(counter.file()).orElse(null);
        if (row == null) {
            add(OTHER, with(labels, List.of("counter", counter.file())), value);
        } else {
            add(
                    Family.counter(counter.metric(), row.help()),
                    with(labels, row.labels()),
                    value,
                    counter.unit() == CounterUnit.MICROSECONDS);
        }
    }

    private void add(Family family, List<String> labels, long value) {
        add(family, labels, value, false);
    }

    /** Where a driver has two names for one series, they add up. */
    private void add(Family family, List<String> labels, long value, boolean microseconds) {
        families.computeIfAbsent(family, _ -> new LinkedHashMap<>())
                .merge(
                        labels,
                        new Sample(Labels.of(labels.toArray(String[]::new)), value, microseconds),
                        (first, second) -> new Sample(first.labels(), first.value() + second.value(), microseconds));
    }

    private static List<String> with(List<String> labels, List<String> more) {
        var all = new ArrayList<>(labels);
        all.addAll(more);
        return all;
    }
}
