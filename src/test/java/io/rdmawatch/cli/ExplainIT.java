package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Chart;
import io.rdmawatch.testing.Ibsim;
import io.rdmawatch.testing.KubeApiServer;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.Slurm;
import io.rdmawatch.testing.SweptIbsim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One job after another on gpu[0003-0006] of a rail-optimised fabric in ibsim, each known to a real Slurm and to a real kube-apiserver.
 * All are explained once their findings have ended and the sweepers have been restarted.
 */
class ExplainIT {
    private static final List<String> HOSTS = Hostlist.parse("gpu[0003-0006]");
    private static final String PODS = "/api/v1/namespaces/default/pods";
    private static final String JOBSET = "jobset.sigs.k8s.io/jobset-name";
    private static final String PYTORCH = "training.kubeflow.org/job-name";

    private record Past(String slurmId, String name, Instant start, Instant failedAt) {}

    @TempDir
    Path folder;

    private Slurm slurm;
    private KubeApiServer kubernetes;
    private SweptIbsim ofSlurm;
    private SweptIbsim ofPods;

    @Test
    void theRightLinkIsNamedFromAJobFromHostsAndFromALog() throws Exception {
        try (var api = new KubeApiServer(folder.resolve("kubernetes"));
                var fabric = new Ibsim(Files.createDirectory(folder.resolve("ibsim")), 8, 2, 2, 2);
                var cluster = new Slurm(Files.createDirectory(folder.resolve("slurm")), HOSTS);
                var first = new SweptIbsim(
                        fabric,
                        folder.resolve("first"),
                        cluster.environment(),
                        "--health.hold=2s",
                        "--jobs.source=slurm",
                        "--jobs.interval=500ms");
                var second = new SweptIbsim(fabric, folder.resolve("second"), Map.of(), withTheChartsAccount(api))) {
            slurm = cluster;
            kubernetes = api;
            ofSlurm = first;
            ofPods = second;
            slurm.startNodes(HOSTS);

            Past clean = run("clean", JOBSET, () -> first.damage("\"leaf7\"[1]"));
            Past uplink = run("uplink", PYTORCH, () -> {
                first.damage("\"leaf5\"[3]");
                assertThat(first.get("links?q=leaf5").findValues("jobs").toString())
                        .contains("\"name\":\"uplink\"");
            });
            Past down = run("down", JOBSET, () -> {
                fabric.console("Unlink \"leaf4\"[1]");
                first.awaitFinding("link_gone");
                second.awaitFinding("link_gone");
                fabric.console("ReLink \"leaf4\"[1]");
                first.awaitNoFinding();
            });
            first.awaitNoFinding();
            second.awaitNoFinding();
            first.restart();
            second.restart();

            assertThat(answers(clean))
                    .allSatisfy(answer -> assertThat(answer.path("outcome").asString())
                            .as("%s", answer)
                            .isEqualTo("clear"));
            assertThat(withLog(uplink)).allSatisfy(answer -> {
                assertThat(suspects(answer)).singleElement().asString().contains("leaf5 port 3", "spine1");
                assertThat(answer.at("/suspects/0/one_of").asInt()).isGreaterThan(1);
            });
            assertThat(withLog(down))
                    .allSatisfy(answer ->
                            assertThat(suspects(answer)).first().isEqualTo("gpu0003 mlx5_1 port 1 <-> leaf4 port 1"));
            assertThat(answers(down))
                    .allSatisfy(answer -> assertThat(suspects(answer)).hasSize(1));

            assertThat(Run.rdmawatch("links", first.flag()).out()).contains("In the last hour, findings ended on");
            assertThat(Run.rdmawatch("links", first.flag(), "--since=1h").out())
                    .contains("leaf4 port 1", "leaf5 port 3", "leaf7 port 1");
            assertThat(Run.rdmawatch("events", first.flag(), "--subject=gpu0003")
                            .out())
                    .contains("leaf4 port 1")
                    .doesNotContain("leaf7");
        }
    }

    private interface Fault {
        void plant() throws Exception;
    }

    private Past run(String name, String label, Fault fault) throws Exception {
        Instant start = Instant.now();
        String id = slurm.startJob(name, Hostlist.format(HOSTS));
        for (String host : HOSTS) {
            kubernetes.send("POST", PODS, """
                    {"metadata": {"name": "%s-%s", "labels": {"%s": "%1$s"}},
                     "spec": {"nodeName": "%2$s", "containers": [{"name": "c", "image": "none"}]}}""".formatted(name, host, label));
        }
        Await.until(
                "both sweepers know the job",
                () -> ofSlurm.get("jobs?id=" + id).path("jobs").size() == 1
                        && ofPods.get("jobs?id=default/" + name)
                                        .at("/jobs/0/hosts")
                                        .size()
                                == HOSTS.size());
        fault.plant();
        Instant failedAt = Instant.now();
        slurm.run("scancel", id);
        kubernetes.send("DELETE", PODS + "?gracePeriodSeconds=0", "");
        // Schedulers and logs give whole seconds, so the next job keeps clear of this one's.
        Await.until(
                "both have seen its end",
                () -> ofSlurm.get("jobs?id=" + id).at("/jobs/0").has("end")
                        && ofPods.get("jobs?id=default/" + name).at("/jobs/0").has("end")
                        && Instant.now().isAfter(failedAt.plusSeconds(4)));
        return new Past(id, name, start, failedAt);
    }

    private List<JsonNode> answers(Past job) throws IOException {
        return List.of(
                explain(ofSlurm.flag(), "--job=" + job.slurmId()),
                explain(ofPods.flag(), "--job=" + job.name()),
                explain(
                        ofSlurm.flag(),
                        "--hosts=" + Hostlist.format(HOSTS),
                        "--since=" + job.start(),
                        "--until=" + job.failedAt()));
    }

    private List<JsonNode> withLog(Past job) throws IOException {
        Path log = Files.writeString(folder.resolve("job.out"), """
                0: gpu0003:11:11 [0] NCCL INFO Bootstrap: Using eth0:10.0.0.3<0>
                1: gpu0005:12:12 [0] NCCL INFO Bootstrap: Using eth0:10.0.0.5<0>
                1: [%s] gpu0005:12:99 [0] transport/net_ib.cc:2453 NCCL WARN NET/IB: Got completion from peer 10.0.0.3<41211> with status=12 opcode=0 len=0 vendor err 129 (Recv)
                """.formatted(job.failedAt()));
        return Stream.concat(answers(job).stream(), Stream.of(explain(ofSlurm.flag(), "--log=" + log)))
                .toList();
    }

    private static JsonNode explain(String... flags) {
        Run run = Run.rdmawatch(Stream.concat(Stream.of("explain", "--format=json"), Stream.of(flags))
                .toArray(String[]::new));
        assertThat(run.err()).isEmpty();
        return JsonMapper.shared().readTree(run.out());
    }

    private static List<String> suspects(JsonNode answer) {
        return answer.path("suspects")
                .valueStream()
                .map(suspect -> suspect.path("name").asString())
                .toList();
    }

    private String[] withTheChartsAccount(KubeApiServer api) throws Exception {
        api.awaitReady().apply("{apiVersion: v1, kind: Namespace, metadata: {name: watch}}");
        api.apply(Chart.render("--set=node.enabled=false,fabric.enabled=true,fabric.privileged=true,fabric.jobs=true")
                .text());
        Path token = Files.writeString(folder.resolve("token"), api.token("watch", "rdmawatch-fabric"));
        return new String[] {
            "--health.hold=2s",
            "--jobs.source=kubernetes",
            "--jobs.interval=500ms",
            "--kubernetes.api-url=" + api.url(),
            "--kubernetes.ca-file=" + api.caFile(),
            "--kubernetes.token-file=" + token
        };
    }
}
