package io.rdmawatch.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Certificates;
import io.rdmawatch.testing.Chart;
import io.rdmawatch.testing.FakeImds;
import io.rdmawatch.testing.FakeKubelet;
import io.rdmawatch.testing.FreePorts;
import io.rdmawatch.testing.Http;
import io.rdmawatch.testing.Ibsim;
import io.rdmawatch.testing.KubeApiServer;
import io.rdmawatch.testing.Moto;
import io.rdmawatch.testing.Passwords;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import io.rdmawatch.testing.Series;
import io.rdmawatch.testing.SysfsTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ChartIT {
    private static final String EKS = "--values=charts/rdmawatch/values-eks.yaml";
    private static final String EVERY_PART = "--set=fabric.enabled=true,fabric.shards=2,fabric.deviceResource=rdma/hca,"
            + "fabric.persistence.enabled=true,podMonitor.enabled=true,prometheusRule.enabled=true,dashboards.enabled=true,"
            + "fabric.jobs=true,drain.enabled=true,drain.apply=true,nodeProblemDetector.enabled=true,webConfigSecret=web,cloudwatch.clusterName=prod";

    @TempDir
    static Path clusterFolder;

    @TempDir
    Path folder;

    private static KubeApiServer kubernetes;

    @BeforeAll
    static void startTheCluster() throws Exception {
        kubernetes = new KubeApiServer(clusterFolder);
        kubernetes.awaitReady().apply("{apiVersion: v1, kind: Namespace, metadata: {name: watch}}");
        // Stand-ins for the Prometheus Operator's definitions, which take any fields.
        for (String kind : List.of("PodMonitor", "PrometheusRule")) {
            kubernetes.apply("""
                    apiVersion: apiextensions.k8s.io/v1
                    kind: CustomResourceDefinition
                    metadata: {name: %1$s.monitoring.coreos.com}
                    spec:
                      group: monitoring.coreos.com
                      scope: Namespaced
                      names: {kind: %2$s, plural: %1$s}
                      versions:
                        - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                    """.formatted(kind.toLowerCase(Locale.ROOT) + "s", kind));
        }
    }

    @AfterAll
    static void stopTheCluster() {
        kubernetes.close();
    }

    @Test
    void helmLintsItAndTheApiServerAcceptsEveryPart() throws Exception {
        assertThat(Dist.output(Chart.helm("lint", "--strict", Chart.SOURCE))).contains("0 chart(s) failed");
        assertThat(Dist.output(Chart.helm("lint", "--strict", Chart.SOURCE, EKS, EVERY_PART)))
                .contains("0 chart(s) failed");
        Chart whole = Chart.render(EKS, EVERY_PART);

        kubernetes.apply(Chart.render().text());
        kubernetes.apply(Chart.render(
                        "--set=fabric.enabled=true,fabric.privileged=true,fabric.hostNetwork=true,node.stateHostPath=")
                .text());
        kubernetes.apply(whole.text());

        assertThat(whole.objects())
                .extracting(object -> object.path("kind").asString())
                .contains("DaemonSet", "ClusterRole", "PersistentVolumeClaim", "PodMonitor", "PrometheusRule");
        assertThat(kubernetes
                        .send("GET", "/apis/apps/v1/namespaces/watch/deployments", "")
                        .path("items"))
                .hasSize(3);
    }

    @Test
    void anUpgradeThatReusesTheValuesOfAnEarlierReleaseGivesNoPodAToken() throws Exception {
        Chart chart = Chart.render(
                "--set=fabric.enabled=true,fabric.privileged=true,fabric.jobs=null,drain=null,node.readModules=null");

        assertThat(chart.object("Deployment", "rdmawatch-fabric-0")
                        .at("/spec/template/spec/automountServiceAccountToken")
                        .toString())
                .isEqualTo("false");
        assertThat(chart.text()).doesNotContain("automountServiceAccountToken: true");
    }

    @Test
    void thePackagedChartHasThisVersionAndTheIntegrationsFiles() throws Exception {
        Path archive = Dist.file("rdmawatch-*.tgz");
        var chart = new Chart(Dist.output(Chart.template(archive.toString(), EVERY_PART)));
        String version = archive.getFileName().toString().replaceAll("^rdmawatch-|\\.tgz$", "");
        JsonNode rules = JsonMapper.shared()
                .valueToTree(new Load(LoadSettings.builder().build())
                        .loadFromString(Files.readString(Path.of("integrations/prometheus/rdmawatch.rules.yml"))));

        assertThat(chart.nodePod().at("/containers/0/image").asString()).isEqualTo("rdmawatch:" + version);
        assertThat(chart.object("PrometheusRule", "rdmawatch").path("spec")).isEqualTo(rules);
        assertThat(chart.object("ConfigMap", "rdmawatch-dashboard-fabric")
                        .at("/data/rdmawatch-fabric.json")
                        .asString())
                .isEqualToIgnoringWhitespace(Files.readString(Path.of("integrations/grafana/rdmawatch-fabric.json")));
        assertThat(chart.object("ConfigMap", "rdmawatch-node-problem-detector")
                        .path("data")
                        .propertyNames())
                .containsExactlyInAnyOrder("rdmawatch.json", "rdmawatch-npd");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node.hostNetwrok=true           | hostNetwrok
            fabric.shards=0                 | shards
            node.stateHostPath=/var/lib     | stateHostPath
            fabric.enabled=true             | fabric.deviceResource
            node.readModules=true           | node.hostNetwork
            aws.imds=true                   | hop limit
            cloudwatch.enabled=true         | cloudwatch.clusterName
            config.web\\.config\\.file=/a   | use the value webConfigSecret
            """)
    void valuesThatCannotWorkAreRefusedByName(String value, String message) throws Exception {
        Run run = Run.program(Chart.template(Chart.SOURCE, "--set", value));

        assertThat(run.exitCode()).isOne();
        assertThat(run.err()).contains(message);
    }

    @Test
    void readingModulesAddsOneCapabilityInTheHostsNetwork() throws Exception {
        JsonNode pod = Chart.render("--set=node.hostNetwork=true,node.readModules=true")
                .nodePod();

        assertThat(pod.path("hostNetwork").asBoolean()).isTrue();
        assertThat(pod.at("/containers/0/securityContext/runAsUser").asInt()).isZero();
        assertThat(pod.at("/containers/0/securityContext/capabilities"))
                .hasToString("{\"drop\":[\"ALL\"],\"add\":[\"NET_ADMIN\"]}");
    }

    @Test
    void theNodeAgentNeedsNoPrivilegeAndPassesItsProbeWithALinkDown() throws Exception {
        var host = new SysfsTree(folder);
        host.infiniBand("mlx5_0").down();
        Chart chart = Chart.render(
                onLoopback("node"), "--set-json=node.config={\"health.min-ports\":1,\"history.max-events\":2000000}");
        JsonNode container = chart.nodePod().at("/containers/0");

        try (var pod = new Pod(folder, chart, chart.nodePod(), Map.of("/sys", host.sysfs()));
                RunningAgent agent = pod.start(Map.of())) {
            Await.until(
                    "it is unhealthy",
                    () -> agent.scrape().getOrDefault("rdmawatch_node_health{verdict=\"unhealthy\"}", 0.0) == 1);
            assertThat(agent.scrape()).containsEntry("rdmawatch_state_faults", 0.0);
            assertThat(agent.url()).endsWith(":" + container.at("/ports/0/containerPort"));
            assertThat(agent.get(container.at("/livenessProbe/httpGet/path").asString())
                            .statusCode())
                    .isEqualTo(200);
            assertThat(container.at("/securityContext/runAsUser").asInt()).isNotZero();
            assertThat(chart.text()).doesNotContain("ClusterRole", "hostNetwork", "automountServiceAccountToken: true");

            // As node-problem-detector would: from a copy of the program, and able only to read the folder.
            assertThat(pod.image.root.bash("""
                    mount -t tmpfs copy /usr/local
                    cd /usr && cp -R --preserve=timestamps --parents bin/rdmawatch lib/rdmawatch /usr/local
                    mount -t tmpfs hidden /usr/lib/rdmawatch; PATH=/usr/local/bin:$PATH
                    mount --bind -o ro /var/lib/rdmawatch /mnt
                    RDMAWATCH_STATE_DIR=/mnt /usr/share/rdmawatch/integrations/node-problem-detector/rdmawatch-npd unhealthy || echo "exit $?"
                    """)).contains("unhealthy: ").endsWith("exit 1\n");
        }
    }

    @Test
    void onEksBehindTlsAndBasicAuthItFindsPodsWithTheChartsRightsAndSendsToCloudWatch() throws Exception {
        var host = new SysfsTree(folder);
        AdapterFiles efa = host.efa("efa_0");
        Path secret = Files.createDirectories(folder.resolve("secret"));
        new Certificates(secret).authority("ca").issue("ca", "tls", "IP:127.0.0.1");
        Files.writeString(
                secret.resolve("web.yml"),
                "tls_server_config: {cert_file: tls.crt, key_file: tls.key}\n" + Passwords.users("me", "pass"));
        Path sockets = Files.createDirectories(folder.resolve("pod-resources"));
        Chart chart = Chart.render(
                EKS,
                onLoopback("node"),
                "--set=webConfigSecret=web,cloudwatch.clusterName=prod",
                "--set-json=config={\"cloudwatch.interval\":\"1s\",\"kubernetes.timeout\":\"1m\"}");
        kubernetes.apply(chart.text());

        try (var imds = new FakeImds().attach(efa.mac(), "eni-7");
                var kubelet = new FakeKubelet(sockets);
                Moto moto = Moto.start()) {
            kubelet.list(FakeKubelet.pod(
                    "ml", "trainer", FakeKubelet.container("main", FakeKubelet.devices(FakeKubelet.EFA, "efa_0"))));
            Dist.bash("chmod -R a+rwX \"$1\" \"$2\"", secret, sockets);
            Map<String, String> surroundings = accountIn(secret);
            surroundings.putAll(moto.environment());
            surroundings.putAll(imds.environment());
            Map<String, Path> sources =
                    Map.of("/sys", host.sysfs(), "/var/lib/kubelet/pod-resources", sockets, "web", secret);

            try (var pod = new Pod(folder, chart, chart.nodePod(), sources);
                    RunningAgent agent = pod.start(surroundings)) {
                Callable<Map<String, Double>> scrape = () -> Series.parse(
                        Http.curl("--cacert", secret + "/ca.crt", "--user", "me:pass", agent.url() + "/metrics")
                                .out());
                Await.until(
                        "records are sent",
                        () -> !agent.process().waitFor(Duration.ofMillis(300))
                                && scrape.call().getOrDefault("rdmawatch_cloudwatch_records_sent_total", 0.0) > 0
                                && scrape.call()
                                                .getOrDefault(
                                                        "rdmawatch_source_success{source=\"kubernetes_api\"}", 0.0)
                                        == 1
                                && scrape.call().getOrDefault("rdmawatch_source_success{source=\"kubelet\"}", 0.0)
                                        == 1);
                assertThat(scrape.call())
                        .containsEntry("rdmawatch_source_success{source=\"imds\"}", 1.0)
                        .containsEntry("rdmawatch_state_faults", 0.0);
                assertThat(Http.curlStatus("--cacert", secret + "/ca.crt", agent.url() + "/healthz"))
                        .isEqualTo(401);
                assertThat(List.of("startupProbe", "readinessProbe", "livenessProbe"))
                        .allMatch(probe ->
                                chart.nodePod().at("/containers/0/" + probe).has("tcpSocket"));
            }
        }
    }

    @Test
    void theShardsSweepIbsimBetweenThemAndLeaveTheNodesOwnPortsAlone() throws Exception {
        Chart chart = Chart.render(
                onLoopback("fabric"),
                "--set=fabric.enabled=true,fabric.shards=2,fabric.deviceResource=rdma/hca",
                "--set-json=fabric.config={\"fabric.timeout\":\"5s\",\"fabric.sweep-timeout\":\"40s\"},fabric.nodeNameMap=\"0x200000 \\\"mapped\\\"\\n\"");
        var swept = new ArrayList<String>();

        try (var ibsim = new Ibsim(Files.createDirectories(folder.resolve("ibsim")), 2, 1, 2)) {
            Map<String, String> shim = ibsim.attach(new ProcessBuilder()).environment();
            for (String shard : List.of("rdmawatch-fabric-0", "rdmawatch-fabric-1")) {
                try (var pod =
                        new Pod(folder, chart, chart.object("Deployment", shard).at("/spec/template/spec"), Map.of())) {
                    pod.image.root.bash("mkdir -p /tmp/sys/class/infiniband/mlx5_0");
                    try (RunningAgent agent = pod.start(
                            Map.of("IBSIM_SOCKNAME", shim.get("IBSIM_SOCKNAME"), "RDMAWATCH_PATH_SYSFS", "/tmp/sys"),
                            "env",
                            "--chdir=/tmp",
                            "LD_PRELOAD=" + shim.get("LD_PRELOAD"))) {
                        Await.until(
                                "it has a verdict",
                                () -> agent.scrape().getOrDefault("rdmawatch_node_health{verdict=\"healthy\"}", 0.0)
                                        == 1);
                        swept.addAll(agent.scrape().keySet());
                    }
                }
            }
        }
        assertThat(swept)
                .noneMatch(series -> series.startsWith("node_infiniband"))
                .anyMatch(series -> series.contains("\"mapped\""));
        assertThat(swept)
                .filteredOn(series -> series.startsWith("infiniband_switch_port_transmit_data_bytes_total"))
                .hasSize(8)
                .doesNotHaveDuplicates();
    }

    /** What the kubelet gives a pod of the chart's service account, with the files in the Secret's folder. */
    private static Map<String, String> accountIn(Path secret) throws Exception {
        Files.writeString(secret.resolve("token"), kubernetes.token("watch", "rdmawatch"));
        Files.copy(kubernetes.caFile(), secret.resolve("cluster.crt"));
        return new HashMap<>(Map.of(
                "KUBERNETES_SERVICE_HOST", "127.0.0.1",
                "KUBERNETES_SERVICE_PORT", kubernetes.url().replaceFirst(".*:", ""),
                "RDMAWATCH_KUBERNETES_TOKEN_FILE", "/etc/rdmawatch-web/token",
                "RDMAWATCH_KUBERNETES_CA_FILE", "/etc/rdmawatch-web/cluster.crt"));
    }

    private static String onLoopback(String part) throws IOException {
        return "--set=listenHost=127.0.0.1," + part + ".port=" + FreePorts.one();
    }
}
