package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.FakeImds;
import io.rdmawatch.testing.FakeKubelet;
import io.rdmawatch.testing.FakeTools;
import io.rdmawatch.testing.LoopbackServer;
import io.rdmawatch.testing.Moto;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.SysfsTree;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class DoctorCommandTest {
    @TempDir
    Path folder;

    private SysfsTree tree;
    private Path state;
    private String efaMac;
    private final Map<String, String> environment = new HashMap<>();

    @BeforeEach
    void buildAHost() {
        tree = new SysfsTree(folder.resolve("host"));
        tree.infiniBand("mlx5_0");
        efaMac = tree.efa("efa_0").mac();
        state = folder.resolve("state");
        environment.put("RDMAWATCH_PATH_SYSFS", tree.sysfs().toString());
        environment.put("RDMAWATCH_STATE_DIR", state.toString());
        environment.put("RDMAWATCH_WEB_LISTEN_ADDRESS", "127.0.0.1:0");
    }

    @Test
    void aHealthyMachineHasNoProblemAndIsNeitherChangedNorMadeToAskAnyone() throws IOException {
        try (var imds = new FakeImds()) {
            environment.putAll(imds.environment());
            Run run = run("doctor");

            assertThat(run.exitCode()).isZero();
            assertThat(run.err()).isEmpty();
            assertThat(run.out())
                    .contains(
                            "read efa_0, mlx5_0",
                            "will be made",
                            "not asked without --aws.imds",
                            "0 problems and 0 warnings");
            assertThat(state).doesNotExist();
            assertThat(imds.requests()).isEmpty();
        }
    }

    @Test
    void rolesAreListedAndExpressionsThatMatchNothingAreNamed() throws IOException {
        assertThat(run("doctor").out()).contains("rail: mlx5_0 (InfiniBand ports carry jobs)", "rail: efa_0");

        Run run = run("doctor", "--health.rails=mlx4", "--device.exclude=bnxt");

        assertThat(run.exitCode()).isOne();
        assertThat(run.out())
                .contains("--health.rails 'mlx4' matches no device", "--device.exclude 'bnxt' matches no device");
    }

    @Test
    void everyProblemInServesConfigFileIsNamedInOneRun() throws IOException {
        Files.writeString(state, "in the way");
        Path config = Files.writeString(folder.resolve("config.yml"), """
                device.include: nothing
                health.threshold: [symbol_eror=1]
                web.config.file: %1$s/web.yml
                kubernetes.pod-resources: %1$s/kubelet.sock
                cloudwatch.output: stdout
                """.formatted(folder));

        assertThat(troubles("--config.file=" + config))
                .containsExactly(
                        "problem sysfs",
                        "problem rules",
                        "problem state",
                        "problem web",
                        "problem kubelet",
                        "problem cloudwatch");
    }

    @Test
    void aSweepersPlanAndSchedulerAreTried() throws IOException {
        Path plan = folder.resolve("plan.csv");
        String[] flags = {
            "--fabric",
            "--fabric.backend=commands",
            "--ibnetdiscover.path=" + folder.resolve("none"),
            "--plan=" + plan,
            "--jobs.source=slurm",
            "--slurm.path=" + folder
        };
        assertThat(troubles(flags)).contains("problem plan", "problem jobs");

        Files.writeString(plan, "A-Node,A-Port,Z-Node,Z-Port\ngpu01,mlx5_0,leaf01,1\n");
        Files.writeString(folder.resolve("squeue"), "#!/bin/sh\n").toFile().setExecutable(true);
        assertThat(troubles(flags)).containsExactly("problem fabric");
    }

    @Test
    void aHostWithoutDevicesIsAProblemUnlessItIsMeantSo() throws IOException {
        tree.remove("mlx5_0").remove("efa_0");

        assertThat(troubles()).containsExactly("problem sysfs");
        assertThat(troubles("--health.min-ports=0")).isEmpty();
    }

    @Test
    void missingCountersABadFileAndAMissingProcfsAreWarnings() {
        tree.bare("mlx5_9").set("mlx5_0/ports/1/counters/symbol_error", "many");

        assertThat(troubles("--path.procfs=" + folder))
                .containsExactly("warning sysfs", "warning sysfs", "warning procfs");
        assertThat(run("doctor").out()).contains("symbol_error", "mlx5_9 shows no counters");
    }

    @Test
    void damagedAndNewerStateIsReportedAndLeftAlone() throws IOException {
        Path history =
                Files.writeString(Files.createDirectory(state).resolve("history.db"), "not a database, for certain");
        assertThat(troubles()).containsExactly("warning state");

        Path file = Files.writeString(state.resolve("state.json"), "{");
        assertThat(run("doctor").out()).contains("state.json is damaged");
        Files.writeString(file, "{\"version\": 99}");
        assertThat(troubles()).containsExactly("problem state");

        assertThat(state.toFile().list()).containsExactlyInAnyOrder("state.json", "history.db");
        assertThat(history).hasContent("not a database, for certain");
    }

    @Test
    void anAddressInUseIsOnlyAWarningSinceTheAgentMayBeRunning() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(troubles("--web.listen-address=127.0.0.1:" + taken.getLocalPort()))
                    .containsExactly("warning listen");
        }
    }

    @Test
    void theSourcesOfOwnersAreAskedWhenAFlagSaysSo() throws IOException {
        try (var imds = new FakeImds();
                var kubelet = new FakeKubelet(folder);
                var api = new LoopbackServer(_ -> new LoopbackServer.Response(403, ""))) {
            environment.putAll(imds.environment());
            assertThat(troubles("--aws.imds", kubelet.flag())).containsExactly("warning imds");

            imds.attach(efaMac, "eni-1");
            assertThat(troubles("--aws.imds", kubelet.flag())).isEmpty();

            imds.fail(_ -> true);
            assertThat(troubles(
                            "--aws.imds",
                            "--kubernetes.api",
                            "--kubernetes.node-name=n",
                            "--kubernetes.api-url=" + api.url()))
                    .containsExactly("problem imds", "problem kubernetes_api");
        }
    }

    @Test
    void cloudWatchIsAskedWithoutWritingAndOnlyBadCredentialsOrATimeoutAreProblems() throws IOException {
        var refusal = new AtomicReference<>("AccessDeniedException");
        String[] flags = {"--cloudwatch.output=logs", "--cloudwatch.cluster-name=c"};
        try (var logs =
                new LoopbackServer(_ -> new LoopbackServer.Response(400, "{\"__type\":\"" + refusal.get() + "\"}"))) {
            environment.putAll(Moto.environmentFor(logs.url()));
            assertThat(troubles(flags)).isEmpty();

            refusal.set("UnrecognizedClientException");
            assertThat(troubles(flags)).containsExactly("problem cloudwatch");
            assertThat(logs.requests)
                    .extracting(request -> request.headers().getFirst("X-Amz-Target"))
                    .containsOnly("Logs_20140328.DescribeLogStreams");
        }
        assertThat(troubles(flags)).containsExactly("problem cloudwatch");
    }

    @Test
    void theCloudWatchAgentMustListen() throws IOException {
        environment.putAll(Map.of("RDMAWATCH_CLOUDWATCH_OUTPUT", "agent", "RDMAWATCH_CLOUDWATCH_CLUSTER_NAME", "c"));
        try (var agent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            environment.put("AWS_EMF_AGENT_ENDPOINT", "tcp://127.0.0.1:" + agent.getLocalPort());
            assertThat(troubles()).isEmpty();
        }
        assertThat(troubles()).containsExactly("problem cloudwatch");
    }

    @Test
    void theCommandsAreTriedAndOneThatIsMissingIsAProblem() throws IOException {
        environment.putAll(new FakeTools(Files.createDirectory(folder.resolve("tools"))).environment());

        assertThat(run("doctor", "--fabric", "--fabric.backend=commands").out())
                .contains("found 3 devices with ibnetdiscover");
        assertThat(troubles("--fabric", "--perfquery.path=" + folder.resolve("none")))
                .containsExactly("problem fabric");
        assertThat(troubles("--fabric", "--collector.ibswinfo", "--ibswinfo.path=" + folder.resolve("none")))
                .contains("problem ibswinfo");
    }

    /** Also holds that each has a fix, and that only problems set the exit code. */
    private List<String> troubles(String... flags) {
        Run run = run(Stream.concat(Stream.of("doctor", "--format=json"), Stream.of(flags))
                .toArray(String[]::new));
        JsonNode report = JsonMapper.shared().readTree(run.out());
        var troubles = new ArrayList<String>();
        for (JsonNode check : report.get("checks")) {
            String result = check.get("result").asString();
            if (!List.of("ok", "off").contains(result)) {
                assertThat(check.get("cure").asString()).as("%s", check).isNotBlank();
                troubles.add(result + " " + check.get("subject").asString());
            }
        }
        boolean ok = troubles.stream().noneMatch(trouble -> trouble.startsWith("problem"));
        assertThat(report.get("ok").asBoolean()).isEqualTo(ok);
        assertThat(run.exitCode()).isEqualTo(ok ? 0 : 1);
        return troubles;
    }

    private Run run(String... args) {
        return Run.rdmawatch(environment, new byte[0], args);
    }
}
