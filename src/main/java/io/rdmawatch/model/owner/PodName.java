package io.rdmawatch.model.owner;

/** Names a pod at one time. A later pod can have the same name. */
public record PodName(String namespace, String name) {
    /** As kubectl writes it: {@code namespace/name}. */
    public String label() {
        return namespace + "/" + name;
    }
}
