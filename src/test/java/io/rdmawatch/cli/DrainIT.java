package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Chart;
import io.rdmawatch.testing.Ibsim;
import io.rdmawatch.testing.KubeApiServer;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.Series;
import io.rdmawatch.testing.Slurm;
import io.rdmawatch.testing.SweptIbsim;
import io.rdmawatch.testing.SysfsTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** From errors in ibsim to a drain in a real Slurm and a taint in a real kube-apiserver. Each host has a link to leaf1 and leaf2, or to leaf3 and leaf4. */
class DrainIT {
    private static final List<String> HOSTS = Hostlist.parse("gpu[0001-0008]");
    private static final String NODES = "/api/v1/nodes/";

    @TempDir
    Path folder;

    private Slurm slurm;
    private KubeApiServer kubernetes;
    private SweptIbsim sweeper;
    private Ibsim fabric;
    private AdapterFiles rail;
    private SysfsTree tree;

    @Test
    void theLoopIsClosedInBothSchedulers() throws Exception {
        try (var api = new KubeApiServer(folder.resolve("kubernetes"));
                var ibsim = new Ibsim(Files.createDirectory(folder.resolve("ibsim")), 4, 2, 4, 2);
                var swept = new SweptIbsim(ibsim, folder.resolve("sweeper"), Map.of());
                var cluster = new Slurm(
                        Files.createDirectory(folder.resolve("slurm")),
                        HOSTS,
                        "HealthCheckProgram=" + healthCheck(),
                        "HealthCheckInterval=2")) {
            kubernetes = api;
            fabric = ibsim;
            sweeper = swept;
            slurm = cluster;
            slurm.startNodes(List.of("gpu0003", "gpu0005"));
            addNodesAndTheChartsAccount();

            errorsSeenOnlyOnTheSwitchDrainThatHostAndNoOther();
            aRepairedHostIsResumedAndAnothersDrainIsNot();
            aSilencedLeafsRebootDrainsNobody();
            aDeadLeafStopsAtTheCap();
        }
    }

    private void errorsSeenOnlyOnTheSwitchDrainThatHostAndNoOther() throws Exception {
        String job = slurm.startJob("train", "gpu0003");
        slurm.run("scontrol", "update", "NodeName=gpu0004", "State=DRAIN", "Reason=new disk");
        kubernetes.patch(NODES + "gpu0004", "{\"spec\": {\"unschedulable\": true}}");
        sweeper.damage("\"leaf2\"[3]");
        sweeper.damage("\"leaf1\"[4]");

        assertThat(both())
                .allSatisfy(run -> assertThat(run.out())
                        .contains(
                                "Would drain gpu0003: physical_errors on gpu0003 mlx5_1 port 1 <-> leaf2 port 3",
                                "Left alone gpu0004: someone else"));
        assertHeld();
        assertThat(both("--apply"))
                .allSatisfy(run -> assertThat(run.exitCode()).as(run.err()).isZero());
        assertHeld("gpu0003");
        assertThat(slurm.run("squeue", "--noheader", "--format=%T", "--jobs=" + job))
                .isEqualTo("RUNNING");
        assertThat(node("gpu0003").at("/status/conditions").toString()).contains("RdmaLinkCondemned", "leaf2 port 3");
        assertThat(node("gpu0003").at("/spec/taints").findValuesAsString("key")).contains("other/taint");

        // As a run leaves it that is killed between the taint and the condition.
        kubernetes.patch(NODES + "gpu0003/status", "{\"status\": {\"conditions\": []}}");
        assertThat(both("--apply")).allSatisfy(run -> assertThat(run.out()).contains("Still drained gpu0003"));
        assertThat(node("gpu0003").at("/status/conditions/0/status").asString()).isEqualTo("True");
    }

    private void aRepairedHostIsResumedAndAnothersDrainIsNot() throws Exception {
        assertThat(both("--apply", "--resume=gpu[0003-0004]")).allSatisfy(run -> {
            assertThat(run.out()).contains("Resumed gpu0003", "Did not resume gpu0004: someone else");
            assertThat(run.exitCode()).isEqualTo(1);
        });
        assertThat(both("--apply")).allSatisfy(run -> assertThat(run.out()).doesNotContain("gpu0003"));
        assertHeld();
        assertThat(reasonOf("gpu0004")).isEqualTo("new disk");
        assertThat(node("gpu0004").at("/spec/unschedulable").asBoolean()).isTrue();
        assertThat(Run.rdmawatch("events", "--state.dir=" + folder.resolve("slurm-drain"), "--subject=gpu0003")
                        .out())
                .contains("gpu0003: drained", "gpu0003: resumed");
    }

    private void aSilencedLeafsRebootDrainsNobody() throws Exception {
        assertThat(Run.rdmawatch("silence", "add", sweeper.flag(), "--switch=leaf3", "--for=1h")
                        .out())
                .contains("clush -w 'gpu[0005-0008]' 'rdmawatch silence add --for 1h");
        assertThat(onTheNode("silence", "add", "--for=1h").exitCode()).isZero();
        fabric.console("Unlink \"leaf3\"");
        rail.down();
        sweeper.awaitFinding("switch_gone");
        awaitHealthChecks();

        assertThat(both("--apply")).allSatisfy(run -> assertThat(run.out()).doesNotContain("gpu0005"));
        fabric.console("ReLink \"leaf3\"");
        rail.up().counter("link_downed", 1);
        Await.until(
                "the leaf is back",
                () -> sweeper.get("links?all=true").findValuesAsString("state").stream()
                        .allMatch("active"::equals));
        assertThat(Run.rdmawatch("silence", "remove", sweeper.flag(), "all").exitCode())
                .isZero();
        assertThat(onTheNode("silence", "remove", "all").exitCode()).isZero();
        awaitHealthChecks();
        both("--apply");

        assertHeld();
        assertThat(reasonOf("gpu0005")).isEqualTo("none");
    }

    private void aDeadLeafStopsAtTheCap() throws Exception {
        fabric.console("Unlink \"leaf3\"");
        rail.down();
        Await.until("the node's own check drains it", () -> reasonOf("gpu0005").startsWith("rdmawatch: "));
        kubernetes.patch(NODES + "gpu0005", "{\"spec\": {\"unschedulable\": true}}");
        sweeper.awaitFinding("switch_gone");

        try (var twice = Executors.newVirtualThreadPerTaskExecutor()) {
            Callable<List<Run>> runs = () -> both("--apply");
            for (Future<List<Run>> each : twice.invokeAll(List.of(runs, runs))) {
                assertThat(each.get()).allSatisfy(run -> {
                    assertThat(run.out())
                            .contains("gpu0008 stays in service", "one common cause", "someone else has taken it");
                    assertThat(run.exitCode()).isEqualTo(2);
                });
            }
        }
        assertHeld("gpu0006", "gpu0007");
        assertThat(reasonOf("gpu0005")).startsWith("rdmawatch: ");
        assertThat(Series.parse(Files.readString(folder.resolve("slurm.prom"))))
                .containsEntry("rdmawatch_drain_capped_hosts", 1.0)
                .containsEntry("rdmawatch_drain_actions_total{action=\"drain\"}", 3.0);
    }

    /** The shipped health check, on a sysfs tree for gpu0005. It notes each run that has ended. */
    private Path healthCheck() throws IOException {
        tree = new SysfsTree(folder.resolve("gpu0005")).hostname("gpu0005");
        rail = tree.infiniBand("mlx5_0");
        assertThat(onTheNode("check").exitCode()).isZero();
        Path script = Files.writeString(folder.resolve("health"), """
                #!/bin/sh
                [ "$SLURMD_NODENAME" = gpu0005 ] || exit 0
                export PATH=%1$s:/usr/bin:/bin JAVA_HOME=%4$s SLURM_CONF=%2$s/slurm/slurm.conf RDMAWATCH_PATH_SYSFS=%3$s RDMAWATCH_STATE_DIR=%2$s/gpu0005/state
                %1$s/integrations/slurm/rdmawatch-health && echo >>%2$s/checks
                """.formatted(
                        Path.of("").toAbsolutePath(), folder, tree.sysfs(), System.getProperty("java.home")));
        Files.createFile(folder.resolve("checks"));
        return Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    private void awaitHealthChecks() throws Exception {
        long before = Files.size(folder.resolve("checks"));
        Await.until("slurmd has run the health check twice", () -> Files.size(folder.resolve("checks")) >= before + 2);
    }

    private Run onTheNode(String... arguments) {
        return Run.rdmawatch(Stream.concat(
                        Stream.of(arguments), Stream.of(tree.flag(), "--state.dir=" + folder.resolve("gpu0005/state")))
                .toArray(String[]::new));
    }

    private void addNodesAndTheChartsAccount() throws Exception {
        kubernetes.awaitReady().apply("{apiVersion: v1, kind: Namespace, metadata: {name: watch}}");
        kubernetes.apply(
                Chart.render("--set=node.enabled=false,drain.enabled=true,drain.apply=true,drain.config.agent=sweeper")
                        .text());
        Files.writeString(folder.resolve("token"), kubernetes.token("watch", "rdmawatch-drain"));
        for (String host : HOSTS) {
            kubernetes.send(
                    "POST",
                    "/api/v1/nodes",
                    "{\"metadata\": {\"name\": \"" + host
                            + "\"}, \"spec\": {\"taints\": [{\"key\": \"other/taint\", \"effect\": \"NoSchedule\"}]}}");
        }
    }

    private List<Run> both(String... flags) throws IOException {
        var environment = new HashMap<>(slurm.environment());
        environment.put("PATH", "/usr/bin:/bin");
        var runs = new ArrayList<Run>();
        for (String scheduler : List.of("slurm", "kubernetes")) {
            Stream<String> usual = Stream.of(
                    "drain",
                    sweeper.flag(),
                    "--scheduler=" + scheduler,
                    "--max=25%",
                    "--state.dir=" + folder.resolve(scheduler + "-drain"),
                    "--metrics.file=" + folder.resolve(scheduler + ".prom"),
                    "--kubernetes.api-url=" + kubernetes.url(),
                    "--kubernetes.ca-file=" + kubernetes.caFile(),
                    "--kubernetes.token-file=" + folder.resolve("token"));
            Run run = Run.rdmawatch(
                    environment,
                    new byte[0],
                    Stream.concat(usual, Stream.of(flags)).toArray(String[]::new));
            assertThat(run.exitCode()).as(run.out() + run.err()).isLessThan(3);
            runs.add(run);
        }
        return runs;
    }

    private void assertHeld(String... hosts) throws Exception {
        assertThat(slurm.run("sinfo", "--Node", "--noheader", "--format=%N %T %E")
                        .lines()
                        .filter(line -> line.matches("\\S+ drain\\S+ rdmawatch-drain: .*"))
                        .map(line -> line.split(" ", -1)[0]))
                .containsExactly(hosts);
        assertThat(kubernetes
                        .send("GET", "/api/v1/nodes", "")
                        .path("items")
                        .valueStream()
                        .filter(node -> node.at("/spec/taints")
                                .findValuesAsString("key")
                                .contains("rdmawatch/bad-link"))
                        .map(node -> node.at("/metadata/name").asString()))
                .containsExactly(hosts);
    }

    private String reasonOf(String host) throws Exception {
        return slurm.run("sinfo", "--Node", "--noheader", "--format=%E", "--nodes=" + host);
    }

    private JsonNode node(String name) throws Exception {
        return kubernetes.send("GET", NODES + name, "");
    }
}
