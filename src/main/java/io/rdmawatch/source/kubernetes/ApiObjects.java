package io.rdmawatch.source.kubernetes;

import io.rdmawatch.model.owner.Pod;
import io.rdmawatch.model.owner.PodName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Keeps the few fields that matter of the API's pods and services. */
final class ApiObjects {
    /** A finished pod holds nothing, though kubelets before 1.34 still list its devices. */
    record ListedPod(Pod pod, boolean finished) {}

    record Service(String name, Map<String, String> selector) {
        boolean selects(Pod pod) {
            return !selector.isEmpty() && pod.labels().entrySet().containsAll(selector.entrySet());
        }
    }

    private ApiObjects() {}

    static Service service(JsonNode object) {
        return new Service(object.at("/metadata/name").asString(""), strings(object.at("/spec/selector")));
    }

    static ListedPod pod(JsonNode object) {
        JsonNode metadata = object.path("metadata");
        var name = new PodName(
                metadata.path("namespace").asString(""), metadata.path("name").asString(""));
        Map<String, String> labels = strings(metadata.path("labels"));
        List<Pod.Owner> owners = metadata.path("ownerReferences")
                .valueStream()
                .map(owner -> new Pod.Owner(
                        owner.path("kind").asString(""), owner.path("name").asString("")))
                .map(owner -> Workloads.resolve(owner, labels))
                .toList();
        var pod = new Pod(
                name,
                metadata.path("uid").asString(""),
                Workloads.nameOf(name.name(), owners),
                owners,
                labels,
                List.of(),
                containerIds(object.path("status")));
        return new ListedPod(pod, isFinished(object));
    }

    static boolean isFinished(JsonNode pod) {
        return Set.of("Succeeded", "Failed").contains(pod.at("/status/phase").asString(""));
    }

    /** Sidecars are among the init containers. */
    private static Map<String, String> containerIds(JsonNode status) {
        var ids = new HashMap<String, String>();
        for (String list : List.of("initContainerStatuses", "containerStatuses")) {
            for (JsonNode container : status.path(list)) {
                String id = container.path("containerID").asString("");
                if (!id.isEmpty()) {
                    ids.put(container.path("name").asString(""), id);
                }
            }
        }
        return ids;
    }

    private static Map<String, String> strings(JsonNode object) {
        var strings = new HashMap<String, String>();
        object.forEachEntry((key, value) -> strings.put(key, value.asString("")));
        return strings;
    }
}
