package io.rdmawatch.source.kubernetes;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.TimeText;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.jobs.RunningJobs;
import io.rdmawatch.model.links.Hostlist;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The cluster's jobs, from the labels that their controllers put on pods. That needs no right but to list and watch pods. */
public final class PodJobs implements Source<RunningJobs> {
    private static final Duration FIRST_LIST_WITHIN = Duration.ofSeconds(30);
    private static final String LEADER_WORKER_SET = "leaderworkerset.sigs.k8s.io/";

    /** The outer kinds come first, since they create the inner ones. */
    private static final List<String> JOB_NAMES = List.of(
            "jobset.sigs.k8s.io/jobset-name",
            "training.kubeflow.org/job-name",
            LEADER_WORKER_SET + "name",
            "volcano.sh/job-name",
            "scheduling.k8s.io/group-name",
            "kueue.x-k8s.io/pod-group-name",
            "batch.kubernetes.io/job-name",
            "job-name");

    /** {@code hostname} is what the pod calls itself, and so what its log has. */
    record Member(String namespace, String job, String hostname, String node, Instant start, Optional<Instant> end) {}

    private final ResourceWatch<Optional<Member>> pods;
    private boolean started;

    public PodJobs(ApiServer server) {
        pods = new ResourceWatch<>(server, "pods", "/api/v1/pods?", PodJobs::memberOf);
    }

    @Override
    public RunningJobs read() {
        if (!started) {
            started = true;
            pods.start();
        }
        try {
            pods.awaitFirstTry(System.nanoTime() + FIRST_LIST_WITHIN.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OperatorException("stopped while waiting for the API server", e);
        }
        // A stale copy would keep jobs running that have ended.
        List<Optional<Member>> listed = pods.items()
                .filter(_ -> pods.problem().isEmpty())
                .orElseThrow(() -> new OperatorException(pods.problem()));
        return new RunningJobs(
                Instant.now(),
                listed.stream()
                        .flatMap(Optional::stream)
                        .collect(Collectors.groupingBy(
                                member -> member.namespace() + "/" + member.job(), TreeMap::new, Collectors.toList()))
                        .entrySet()
                        .stream()
                        .map(each -> jobOf(each.getKey(), each.getValue()))
                        .toList());
    }

    /** Empty for a pod of no job, one that has no node yet, and one that has finished at a time that it does not give. */
    static Optional<Member> memberOf(JsonNode pod) {
        JsonNode metadata = pod.path("metadata");
        String node = pod.at("/spec/nodeName").asString("");
        Optional<String> job = JOB_NAMES.stream()
                .flatMap(key -> Stream.of(metadata.path("labels")
                                .path(key)
                                .asString(metadata.path("annotations").path(key).asString("")))
                        .filter(name -> !name.isEmpty())
                        .map(name -> key.startsWith(LEADER_WORKER_SET)
                                ? name + "-"
                                        + metadata.path("labels")
                                                .path(LEADER_WORKER_SET + "group-index")
                                                .asString("0")
                                : name))
                .findFirst();
        Optional<Instant> start =
                timeAt(pod.at("/status/startTime")).or(() -> timeAt(metadata.path("creationTimestamp")));
        boolean finished = ApiObjects.isFinished(pod);
        Optional<Instant> end = pod.at("/status/containerStatuses")
                .valueStream()
                .filter(_ -> finished)
                .flatMap(container -> timeAt(container.at("/state/terminated/finishedAt")).stream())
                .max(Comparator.naturalOrder());
        if (node.isEmpty() || job.isEmpty() || start.isEmpty() || (finished && end.isEmpty())) {
            return Optional.empty();
        }
        String hostname =
                pod.at("/spec/hostname").asString(metadata.path("name").asString(""));
        return Optional.of(new Member(
                metadata.path("namespace").asString(""),
                job.get(),
                Hostlist.key(hostname),
                SafeText.of(node),
                start.get(),
                end));
    }

    private static Job jobOf(String id, List<Member> members) {
        boolean ended = members.stream().allMatch(member -> member.end().isPresent());
        List<Member> byStart = members.stream()
                .sorted(Comparator.comparing(Member::start).thenComparing(Member::hostname))
                .toList();
        Member first = byStart.getFirst();
        return new Job(
                id,
                "",
                first.job(),
                first.namespace(),
                first.start(),
                members.stream()
                        .filter(_ -> ended)
                        .flatMap(member -> member.end().stream())
                        .max(Comparator.naturalOrder()),
                byStart.stream().map(Member::node).distinct().toList(),
                byStart.stream().collect(Collectors.toMap(Member::hostname, Member::node, (_, later) -> later)));
    }

    private static Optional<Instant> timeAt(JsonNode text) {
        return TimeText.date(text.asString(""));
    }

    @Override
    public void close() {
        pods.close();
    }
}
