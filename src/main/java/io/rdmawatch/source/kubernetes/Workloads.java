package io.rdmawatch.source.kubernetes;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.owner.Pod;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a pod's workload from the names that controllers give, which spares a right to read ReplicaSets and Jobs. */
final class Workloads {
    private static final Pattern OF_DEPLOYMENT = Pattern.compile("(.+)-[bcdfghjklmnpqrstvwxz2456789]{3,}");

    /** A CronJob appends Unix seconds or, since 1.21, minutes. Minutes from 2019 to 2046 are no date like 20260330. */
    private static final Pattern OF_CRON_JOB = Pattern.compile("(.+)-(?:\\d{10}|(?:2[6-9]|3\\d)\\d{6})");

    /** Kinds whose pods have random names. Those of a StatefulSet or a training job mean something, and are kept. */
    private static final Set<String> NAMED_BY_OWNER =
            Set.of("Deployment", "ReplicaSet", "CronJob", "Job", "DaemonSet", "ReplicationController");

    private Workloads() {}

    /** The owner's own owner, where its name gives that away. */
    static Pod.Owner resolve(Pod.Owner owner, Map<String, String> labels) {
        return switch (owner.kind()) {
            case "ReplicaSet" -> {
                String hash = labels.get("pod-template-hash");
                yield parent(
                        owner,
                        hash == null ? OF_DEPLOYMENT : Pattern.compile("(.+)-" + Pattern.quote(hash)),
                        "Deployment");
            }
            case "Job" -> parent(owner, OF_CRON_JOB, "CronJob");
            default -> owner;
        };
    }

    /** Container Insights' {@code PodName}. */
    static String nameOf(String pod, List<Pod.Owner> owners) {
        return owners.stream()
                .filter(owner ->
                        NAMED_BY_OWNER.contains(owner.kind()) || owner.kind().equals("StatefulSet"))
                .findFirst()
                .filter(owner -> NAMED_BY_OWNER.contains(owner.kind()))
                .map(Pod.Owner::name)
                .orElse(pod);
    }

    private static Pod.Owner parent(Pod.Owner child, Pattern naming, String kind) {
        Matcher match = naming.matcher(child.name());
        return match.matches() ? new Pod.Owner(kind, requireNonNull(match.group(1))) : child;
    }
}
