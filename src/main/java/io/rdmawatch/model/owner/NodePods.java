package io.rdmawatch.model.owner;

import java.util.Map;
import java.util.Set;

/**
 * The pods of this node, from the Kubernetes API.
 *
 * @param finished those that have ended, and so hold nothing
 */
public record NodePods(Map<PodName, Pod> byName, Set<PodName> finished) {
    public static final NodePods NONE = new NodePods(Map.of(), Set.of());

    public NodePods {
        byName = Map.copyOf(byName);
        finished = Set.copyOf(finished);
    }
}
