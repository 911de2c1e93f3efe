package io.rdmawatch.action;

import io.rdmawatch.model.links.Hostlist;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the scheduler's node for a host of the fabric. */
final class NodeNames {
    private final Map<String, List<Scheduler.Node>> byName;
    private final Map<String, List<Scheduler.Node>> byHostname;

    NodeNames(List<Scheduler.Node> nodes) {
        byName = nodes.stream().collect(Collectors.groupingBy(node -> Hostlist.key(node.name())));
        byHostname = nodes.stream().collect(Collectors.groupingBy(node -> Hostlist.key(node.hostname())));
    }

    /** More than one makes the name ambiguous. */
    List<Scheduler.Node> called(String host) {
        String key = Hostlist.key(host);
        return byName.getOrDefault(key, byHostname.getOrDefault(key, List.of()));
    }

    /** What the fabric calls a node. */
    static String hostOf(Scheduler.Node node, HostLinks fabric) {
        String name = Hostlist.key(node.name());
        return fabric.of(name).isEmpty() && !node.hostname().isEmpty() ? Hostlist.key(node.hostname()) : name;
    }
}
