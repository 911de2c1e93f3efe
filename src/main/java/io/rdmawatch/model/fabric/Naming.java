package io.rdmawatch.model.fabric;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What people call a device, beyond its description.
 *
 * @param host an adapter's host, without its domain; empty if it cannot be told
 * @param shortName for tables and the map. No two switches have the same
 * @param chassis the switch or director that it is one of several parts of; else empty
 */
public record Naming(String host, String shortName, String chassis) {
    private static final Pattern HOST_NAME = Pattern.compile("[a-z0-9][a-z0-9_-]*", Pattern.CASE_INSENSITIVE);
    /** How adapters describe themselves until their host has named them. To Slurm, ALL is every node. */
    private static final Pattern NO_HOST =
            Pattern.compile("all|localhost|mellanox|nvidia|qlogic|mt\\d{4,5}", Pattern.CASE_INSENSITIVE);
    /** A managed switch: {@code MF0;core1:MCS8500/L01/U2}, with a module only in a director. */
    private static final Pattern MANAGED = Pattern.compile("MF\\d++;([^:]++):([^/]++)((?:/[LS]\\d++)?)(/U\\d++)");

    private static final int AGGREGATION_NODE_ID = 0xCF09;
    private static final int GUID_DIGITS_SHOWN = 6;

    /** From the description alone. A host is by custom its first word. */
    public static Naming of(NodeKind kind, String name) {
        if (kind == NodeKind.ADAPTER) {
            int end = 0;
            while (end < name.length() && " .:".indexOf(name.charAt(end)) < 0) {
                end++;
            }
            String word = name.substring(0, end);
            return new Naming(isHost(word) ? word : "", name, "");
        }
        Matcher managed = MANAGED.matcher(name);
        String part = managed.matches() ? managed.group(3) + managed.group(4) : "";
        return new Naming("", part.isEmpty() ? name : managed.group(1) + (part.equals("/U1") ? "" : part), "");
    }

    /** What was saved of a device, and else what its description says. An aggregation node has no host, whatever it is called. */
    public static Naming restored(
            NodeKind kind, String name, Optional<String> host, Optional<String> shortName, String chassis) {
        Naming byName = of(kind, name);
        var naming = new Naming(
                host.filter(Naming::isHost).orElse(byName.host), shortName.orElse(byName.shortName), chassis);
        return naming.isAggregationNode(kind, name) ? new Naming("", naming.shortName, chassis) : naming;
    }

    /** Whether a scheduler would take this for the name of one host. */
    public static boolean isHost(String word) {
        return HOST_NAME.matcher(word).matches() && !NO_HOST.matcher(word).matches();
    }

    /** The part of a switch that does SHARP's sums. It looks like an adapter on a port of its own. */
    boolean isAggregationNode(NodeKind kind, String name) {
        return kind == NodeKind.ADAPTER && (!chassis.isEmpty() || name.endsWith("Aggregation Node"));
    }

    /** The model that a managed switch describes itself as, such as MQM9700; else empty. */
    static String modelIn(String name) {
        Matcher managed = MANAGED.matcher(name);
        return managed.matches() ? requireNonNull(managed.group(2)) : "";
    }

    /** For each device of a fabric, in order, with what the others tell about it. */
    static List<Naming> ofAll(Topology topology) {
        var alone = new ArrayList<Naming>();
        var hostsBySystem = new HashMap<Long, Set<String>>();
        var switchesByEnclosure = new HashMap<String, Set<String>>();
        var switchesByShortName = new HashMap<String, Integer>();
        for (FabricDevice device : topology.devices()) {
            Naming naming = of(device.kind(), device.name());
            alone.add(naming);
            if (device.kind() == NodeKind.SWITCH) {
                switchesByShortName.merge(naming.shortName, 1, Integer::sum);
                // Without a system GUID, only the names of its modules tell a director from switches that have one
                // name.
                switchesByEnclosure
                        .computeIfAbsent(enclosureOf(device), _ -> new HashSet<>())
                        .add(device.details().systemGuid() != 0 ? Guid.text(device.guid()) : device.name());
            } else if (!naming.host.isEmpty() && device.details().systemGuid() != 0) {
                hostsBySystem
                        .computeIfAbsent(device.details().systemGuid(), _ -> HashSet.newHashSet(1))
                        .add(naming.host);
            }
        }
        var all = new ArrayList<Naming>(alone.size());
        for (int i = 0; i < alone.size(); i++) {
            FabricDevice device = topology.devices().get(i);
            Naming naming = alone.get(i);
            if (device.kind() == NodeKind.SWITCH) {
                String enclosure = enclosureOf(device);
                boolean unique =
                        !naming.shortName.isEmpty() && switchesByShortName.getOrDefault(naming.shortName, 0) == 1;
                boolean onePart =
                        switchesByEnclosure.getOrDefault(enclosure, Set.of()).size() < 2;
                naming = new Naming(
                        "", unique ? naming.shortName : withGuid(naming.shortName, device), onePart ? "" : enclosure);
            } else if (device.details().deviceId() == AGGREGATION_NODE_ID
                    || naming.isAggregationNode(device.kind(), device.name())) {
                naming = new Naming("", naming.shortName, enclosureOf(device));
            } else if (naming.host.isEmpty()) {
                // A card that serves several hosts tells nothing.
                Set<String> hosts = hostsBySystem.getOrDefault(device.details().systemGuid(), Set.of());
                naming = hosts.size() == 1
                        ? new Naming(
                                hosts.iterator().next(),
                                withGuid(hosts.iterator().next(), device),
                                "")
                        : new Naming("", withGuid(naming.shortName, device), "");
            }
            all.add(naming);
        }
        return all;
    }

    private static String enclosureOf(FabricDevice device) {
        if (device.details().systemGuid() != 0) {
            return Guid.text(device.details().systemGuid());
        }
        Matcher managed = MANAGED.matcher(device.name());
        return managed.matches() ? managed.group(1) + ":" + managed.group(2) : Guid.text(device.guid());
    }

    private static String withGuid(String name, FabricDevice device) {
        String guid = Guid.text(device.guid());
        return name.isEmpty() ? guid : name + " " + guid.substring(guid.length() - GUID_DIGITS_SHOWN);
    }
}
