package io.rdmawatch.model.jobs;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.links.Hostlist;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One run of a job. A job that is requeued keeps its id, and has another start.
 *
 * @param id as people type it: {@code 812_3} in Slurm, {@code NAMESPACE/NAME} in Kubernetes
 * @param number Slurm's own number for the run, which differs from the id in arrays; else empty
 * @param user in Kubernetes, the namespace
 * @param end empty while it runs
 * @param pods the host of each of its pods, by the name that the pod has for itself
 */
public record Job(
        String id,
        String number,
        String name,
        String user,
        Instant start,
        Optional<Instant> end,
        List<String> hosts,
        Map<String, String> pods) {
    /** Users choose their jobs' names, at any length. */
    private static final int MAX_NAME_LENGTH = 200;

    public Job {
        id = SafeText.of(id);
        name = SafeText.of(name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH)));
        user = SafeText.of(user);
        hosts = List.copyOf(hosts);
        pods = Map.copyOf(pods);
    }

    /** What a finding says of a job. */
    public record Label(String id, String name, String user) {
        /** {@code 812 (train, alice)}. */
        @Override
        public String toString() {
            return id.endsWith("/" + name) ? id : id + " (" + name + ", " + user + ")";
        }
    }

    public Label label() {
        return new Label(id, name, user);
    }

    /** Its host of that name, or the host of its pod of that name. */
    public Optional<String> hostOf(String name) {
        String key = Hostlist.key(name);
        return Optional.ofNullable(pods.get(key))
                .or(() -> hosts.stream()
                        .filter(host -> Hostlist.key(host).equals(key))
                        .findFirst());
    }

    public Job endedAt(Instant time) {
        return new Job(id, number, name, user, start, Optional.of(time), hosts, pods);
    }

    /** With the start, hosts and pods that an earlier sight of it had too: both go one by one while a job ends. */
    public Job after(Job earlier) {
        var allPods = new HashMap<>(earlier.pods);
        allPods.putAll(pods);
        return new Job(
                id,
                number,
                name,
                user,
                earlier.start,
                end,
                Stream.concat(earlier.hosts.stream(), hosts.stream()).distinct().toList(),
                allPods);
    }
}
