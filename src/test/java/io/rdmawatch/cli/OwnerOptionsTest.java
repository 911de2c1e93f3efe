package io.rdmawatch.cli;

import static io.rdmawatch.testing.FakeKubelet.EFA;
import static io.rdmawatch.testing.FakeKubelet.container;
import static io.rdmawatch.testing.FakeKubelet.devices;
import static io.rdmawatch.testing.FakeKubelet.pod;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.cli.options.ApiServerOptions;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.FakeImds;
import io.rdmawatch.testing.FakeKubelet;
import io.rdmawatch.testing.LoopbackServer;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import io.rdmawatch.testing.SysfsTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnerOptionsTest {
    @TempDir
    Path folder;

    private SysfsTree tree;
    private FakeImds imds;
    private FakeKubelet kubelet;

    @BeforeEach
    void start() throws IOException {
        tree = new SysfsTree(folder);
        imds = new FakeImds().attach(tree.efa("efa_0").mac(), "eni-1");
        kubelet = new FakeKubelet(folder);
        kubelet.list(pod("ml", "train-0", container("main", devices(EFA, "efa_0"), devices("rdma/hca", "3"))));
    }

    @AfterEach
    void stop() throws IOException {
        imds.close();
        kubelet.close();
    }

    @Test
    void onlyAFlagLetsTheMetadataServiceBeAskedAndItsOwnVariableCanForbidIt() {
        assertThat(metrics(imds.environment()).out()).contains("eni_id=\"\"").doesNotContain("rdmawatch_device_pod");
        var forbidding = new HashMap<>(imds.environment());
        forbidding.put("AWS_EC2_METADATA_DISABLED", "TRUE");
        assertThat(metrics(forbidding, "--aws.imds").err()).contains("AWS_EC2_METADATA_DISABLED");
        assertThat(imds.requests()).isEmpty();
        assertThat(metrics(imds.environment(), "--aws.imds").out())
                .contains("eni_id=\"eni-1\"", "instance_type=\"p5.48xlarge\"");
    }

    @Test
    void withEverySourceFailingTheCountersFlowAndEachCauseIsLoggedOnceAndIsAMetric() throws Exception {
        imds.fail(_ -> true);
        kubelet.stop();
        try (var api = new LoopbackServer(_ -> new LoopbackServer.Response(503, ""));
                RunningAgent agent = serve(
                        "--aws.imds",
                        kubelet.flag(),
                        "--kubernetes.api",
                        "--kubernetes.node-name=n",
                        "--kubernetes.api-url=" + api.url(),
                        "--cloudwatch.output=stdout",
                        "--cloudwatch.cluster-name=c",
                        "--cloudwatch.interval=50ms")) {
            Await.until(
                    "several intervals have passed",
                    () -> agent.out()
                                    .lines()
                                    .filter(line -> line.contains("NodeEFA"))
                                    .count()
                            > 3);
            assertThat(agent.out()).doesNotContain("InstanceId", "PodEFA");
            Map<String, Double> series = agent.scrape();
            assertThat(series).containsKey("node_infiniband_efa_rx_drops_total{device=\"efa_0\",port=\"1\"}");
            for (String source : List.of("imds", "kubelet", "kubernetes_api")) {
                assertThat(series).containsEntry("rdmawatch_source_success{source=\"" + source + "\"}", 0.0);
                assertThat(agent.log()).containsOnlyOnce(source + ": cannot");
            }
        }
    }

    @Test
    void aKubeletThatHangsHoldsUpNeitherAScrapeNorTheVerdict() throws Exception {
        kubelet.hang();
        try (RunningAgent agent = serve(kubelet.flag(), "--kubernetes.timeout=1h")) {
            Await.until(
                    "there is a verdict", () -> agent.get("/v1/states").body().contains("1 port is active"));
            assertThat(agent.scrape())
                    .containsEntry("rdmawatch_devices", 1.0)
                    .containsEntry("rdmawatch_source_success{source=\"kubelet\"}", 0.0);
        }
    }

    @Test
    void theAgentsFindingsNameThePodThatTheyHit() throws Exception {
        try (RunningAgent agent = serve(kubelet.flag(), "--health.min-rate=800")) {
            Await.until(
                    "the verdict names the pod",
                    () -> agent.get("/v1/states").body().contains("(pod ml/train-0)"));
            assertThat(agent.log()).containsOnlyOnce("give --kubernetes.shared-resource rdma/hca=DEVICE");
        }
    }

    @Test
    void checkNamesThePodOnASharedDeviceAndJudgesAlikeWithoutTheKubelet() throws IOException {
        tree.infiniBand("mlx5_0").set("ports/1/rate", "10 Gb/sec (4X SDR)");
        String[] check = {
            "check",
            tree.flag(),
            state(),
            "--health.min-rate=50",
            "--format=slurm",
            kubelet.flag(),
            "--kubernetes.shared-resource=rdma/hca = mlx5_1, mlx5_0"
        };
        Run named = Run.rdmawatch(check);
        assertThat(named.out()).contains("mlx5_0", "(pod ml/train-0)");
        kubelet.stop();
        Run plain = Run.rdmawatch(check);
        assertThat(plain.exitCode()).isEqualTo(named.exitCode()).isEqualTo(1);
        assertThat(plain.out()).contains("mlx5_0").doesNotContain("train-0");
        assertThat(plain.err()).contains("cannot list pods");
    }

    @Test
    void aVariableMayNameSeveralPoolsOfSeveralDevices() {
        tree.infiniBand("mlx5_1");
        Run run = metrics(
                Map.of("RDMAWATCH_KUBERNETES_SHARED_RESOURCE", "rdma/other=mlx5_8,mlx5_9,rdma/hca=mlx5_0,mlx5_1"),
                kubelet.flag());
        assertThat(run.out()).contains("rdmawatch_device_pods{device=\"mlx5_1\"} 1");
    }

    @ParameterizedTest
    @CsvSource({
        "--kubernetes.node-name=, needs --kubernetes.node-name",
        "--kubernetes.node-name=$(NODE), is not a node's name",
        "--kubernetes.api-url=no address, like https://",
        "--kubernetes.node-name=n, KUBERNETES_SERVICE_HOST is not set"
    })
    void aWrongSettingIsRefusedWithItsFix(String flag, String message) {
        Run run = metrics(Map.of(), "--kubernetes.api", "--kubernetes.node-name=n", flag);
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }

    @Test
    void anIpv6ClustersAddressGoesInBrackets() {
        assertThat(ApiServerOptions.inCluster(
                        "--kubernetes.api",
                        Map.of("KUBERNETES_SERVICE_HOST", "::1", "KUBERNETES_SERVICE_PORT", "6443")))
                .isEqualTo("https://[::1]:6443");
    }

    private Run metrics(Map<String, String> environment, String... flags) {
        return Run.rdmawatch(
                environment,
                new byte[0],
                Stream.concat(Stream.of("metrics", tree.flag()), Stream.of(flags))
                        .toArray(String[]::new));
    }

    private RunningAgent serve(String... flags) throws Exception {
        return RunningAgent.inThisJvm(
                imds.environment(),
                Stream.concat(Stream.of("serve", tree.flag(), state()), Stream.of(flags))
                        .toArray(String[]::new));
    }

    private String state() {
        return "--state.dir=" + folder.resolve("state");
    }
}
