package io.rdmawatch.output.topology;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.NameOrder;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.cabling.Levels;
import io.rdmawatch.model.cabling.Neighbourhoods;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.cabling.Wiring.Host;
import io.rdmawatch.model.cabling.Wiring.Switch;
import io.rdmawatch.model.links.Hostlist;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cabling as Slurm's {@code topology.conf}. Slurm wants a tree, so leaves that hold the same hosts become one switch, and so do
 * the switches of a level that join the same ones below. Each host is listed once, with the hosts that share most of its leaves.
 */
public final class SlurmTopology {
    private static final int MAX_NAME_LENGTH = 48;

    /** A switch of the file, and a real one that it stands for. */
    private record Node(String name, long guid) {}

    private final Wiring wiring;
    private final PrintStream out;
    private final Set<String> names = new HashSet<>();

    /** Cables, and between the leaves of one group ties that stand for them. */
    private final Map<Long, Set<Long>> neighbours = new HashMap<>();

    private SlurmTopology(Wiring wiring, PrintStream out) {
        this.wiring = wiring;
        this.out = out;
    }

    /** Throws {@link OperatorException} if it would list no host. */
    public static void print(Wiring wiring, Predicate<String> wanted, PrintStream out) {
        new SlurmTopology(wiring, out).print(wanted);
    }

    private void print(Predicate<String> wanted) {
        Map<Switch, List<Host>> groups = groupsByFirstLeaf(wanted);
        if (groups.isEmpty()) {
            throw new OperatorException(
                    "no host to list is on a switch",
                    "check --hosts, and that the adapters have their hosts' names (rdma-ndd)");
        }
        out.println("# Written by 'rdmawatch topology'. It needs TopologyPlugin=topology/tree in slurm.conf.");
        wiring.switches()
                .forEach(each ->
                        each.trunks().forEach(link -> join(each.guid(), link.b().guid())));
        List<Node> nodes = new ArrayList<>();
        for (Map.Entry<Switch, List<Host>> group : groups.entrySet()) {
            nodes.add(new Node(
                    write(
                            group.getKey().name(),
                            "Nodes",
                            group.getValue().stream().map(Host::name).toList()),
                    group.getKey().guid()));
        }
        int top = wiring.levels() - 1;
        for (int level = 1; nodes.size() > 1 && level <= Math.max(1, top); level++) {
            nodes = parentsOf(nodes, level);
        }
    }

    /** A host goes with the group that has most of its leaves, and a leaf with the group that has most of its ports. */
    private Map<Switch, List<Host>> groupsByFirstLeaf(Predicate<String> wanted) {
        List<List<Host>> groups = Neighbourhoods.of(
                wiring.hosts().stream().filter(host -> wanted.test(host.name())).toList(), Host::leaves);
        var groupOfHost = new HashMap<String, Integer>();
        IntStream.range(0, groups.size()).forEach(i -> groups.get(i).forEach(host -> groupOfHost.put(host.name(), i)));
        var firstLeaves = new HashMap<Integer, Switch>();
        var mergedInto = new HashMap<Long, Switch>();
        for (Switch leaf : wiring.switches()) {
            List<Integer> voters = leaf.hostCables().stream()
                    .flatMap(
                            cable -> Stream.ofNullable(groupOfHost.get(cable.a().host())))
                    .toList();
            Majority.commonest(voters, group -> group).ifPresent(top -> {
                Switch first = firstLeaves.computeIfAbsent(top.getKey(), _ -> leaf);
                mergedInto.put(leaf.guid(), first);
                join(first.guid(), leaf.guid());
            });
        }
        var hosts = new TreeMap<Switch, List<Host>>(Comparator.comparing(Switch::name, NameOrder::compare));
        groups.forEach(group -> group.forEach(host -> Majority.commonest(
                        host.cables().stream()
                                .map(cable -> cable.b().guid())
                                .filter(mergedInto::containsKey)
                                .toList(),
                        leaf -> requireNonNull(mergedInto.get(leaf)).guid())
                .flatMap(top -> wiring.switchOf(top.getKey()))
                .ifPresent(first ->
                        hosts.computeIfAbsent(first, _ -> new ArrayList<>()).add(host))));
        return hosts;
    }

    /** Those that reach each other without going above the level get one parent. */
    private List<Node> parentsOf(List<Node> nodes, int level) {
        var parts = new HashMap<Long, Long>();
        for (Node node : nodes) {
            if (!parts.containsKey(node.guid)) {
                Levels.walk(
                                List.of(node.guid),
                                neighbours,
                                guid -> wiring.switchOf(guid).orElseThrow().level() <= level)
                        .keySet()
                        .forEach(guid -> parts.put(guid, node.guid));
            }
        }
        var parents = new ArrayList<Node>();
        Majority.groupBy(nodes, node -> parts.getOrDefault(node.guid, node.guid))
                .forEach((part, children) -> {
                    String name = wiring.switches().stream()
                            .filter(each -> each.level() == level && part.equals(parts.get(each.guid())))
                            .map(Switch::name)
                            .findFirst()
                            .orElse("level" + level);
                    parents.add(
                            children.size() == 1
                                    ? children.getFirst()
                                    : new Node(
                                            write(
                                                    name,
                                                    "Switches",
                                                    children.stream()
                                                            .map(Node::name)
                                                            .toList()),
                                            part));
                });
        return parents;
    }

    /** Gives the name as it was written: in Slurm's letters, and used once. */
    private String write(String name, String key, List<String> children) {
        String plain = name.replaceAll("[^A-Za-z0-9_-]++", "_");
        // What tells long names apart is at their end.
        String stem = plain.substring(Math.max(0, plain.length() - MAX_NAME_LENGTH));
        String unique = stem;
        for (int i = 2; !names.add(unique); i++) {
            unique = stem + "_" + i;
        }
        out.println("SwitchName=" + unique + " " + key + "=" + Hostlist.format(children));
        return unique;
    }

    private void join(long one, long other) {
        neighbours.computeIfAbsent(one, _ -> new HashSet<>()).add(other);
        neighbours.computeIfAbsent(other, _ -> new HashSet<>()).add(one);
    }
}
