package io.rdmawatch.model.owner;

import java.util.List;
import java.util.Map;

/**
 * What the Kubernetes API says of a pod.
 *
 * @param workload the name that its replicas share, such as its Deployment's; else the pod's own
 * @param services the Services that select it, sorted
 * @param containerIds such as {@code containerd://4f1c}, by the name of each container that has started
 */
public record Pod(
        PodName name,
        String uid,
        String workload,
        List<Owner> owners,
        Map<String, String> labels,
        List<String> services,
        Map<String, String> containerIds) {
    public record Owner(String kind, String name) {}

    public Pod {
        owners = List.copyOf(owners);
        labels = Map.copyOf(labels);
        services = List.copyOf(services);
        containerIds = Map.copyOf(containerIds);
    }

    /** A pod that only the kubelet has told of. */
    public static Pod named(PodName name) {
        return new Pod(name, "", name.name(), List.of(), Map.of(), List.of(), Map.of());
    }

    public Pod withServices(List<String> names) {
        return new Pod(name, uid, workload, owners, labels, names, containerIds);
    }
}
