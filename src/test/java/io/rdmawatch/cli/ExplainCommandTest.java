package io.rdmawatch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Certificates;
import io.rdmawatch.testing.LoopbackServer;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import io.rdmawatch.testing.SysfsTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On RoCE, where each host's agent is asked. */
class ExplainCommandTest {
    @TempDir
    Path folder;

    @Test
    void nodeAgentsNameAPortThatWentDownAndRetriesAreOnlyASymptom() throws Exception {
        var tree = new SysfsTree(folder).hostname("localhost");
        AdapterFiles first = tree.roce("mlx5_0");
        AdapterFiles second = tree.roce("mlx5_1").counter("local_ack_timeout_err", 0);
        try (var agent =
                RunningAgent.inThisJvm("serve", tree.flag(), "--poll.interval=100ms", "--no-collector.netdev")) {
            String eachHost = "--agent=" + agent.url().replace("127.0.0.1", "{host}");
            Await.until("it has judged", () -> agent.get("/v1/states").body().contains("Healthy"));
            String since = "--since=" + Instant.now();
            // An increase gets the time at which its poll began, which must not be before the window.
            Await.until(
                    "a poll has begun since",
                    () -> Run.rdmawatch("explain", eachHost, "--hosts=localhost", since)
                                    .exitCode()
                            == 0);
            second.counter("local_ack_timeout_err", 6);
            Await.until(
                    "the timeouts are recorded",
                    () -> agent.get("/api/v1/host/history").body().contains("local_ack_timeout_err"));

            Run cleared = Run.rdmawatch("explain", eachHost, "--hosts=localhost", since);
            assertThat(cleared.out()).contains("was watched and shows nothing", "local_ack_timeout_err increased by 6");
            assertThat(cleared.exitCode()).isZero();
            assertThat(Run.rdmawatch("explain", eachHost, "--hosts=localhost", "--since=2h")
                            .exitCode())
                    .isEqualTo(3);

            first.down();
            Await.until("it is seen down", () -> agent.get("/v1/states").body().contains("Unhealthy"));
            Run blamed = Run.rdmawatch("explain", eachHost, "--hosts=localhost", since);
            assertThat(blamed.out()).startsWith("The likeliest cause is localhost mlx5_0 port 1.");
            assertThat(blamed.exitCode()).isEqualTo(2);
        }
    }

    @Test
    void aHostThatIsOnlyInTheLogIsNeverContacted() throws Exception {
        try (var server = new LoopbackServer(_ -> new LoopbackServer.Response(500, ""))) {
            byte[] log = "localhost:1:2 [0] NCCL WARN NET/IB: Got completion from peer 127.0.0.1<1> with status=12\n"
                    .getBytes(UTF_8);
            Run run = Run.rdmawatch(
                    Map.of(),
                    log,
                    "explain",
                    "--log=-",
                    "--agent=" + server.url().replace("127.0.0.1", "{host}"));

            assertThat(run.exitCode()).isEqualTo(3);
            assertThat(run.out() + run.err()).contains("--hosts");
            assertThat(server.requests).isEmpty();
        }
    }

    @Test
    void anAgentThatRequiresAClientCertificateTakesOne() throws Exception {
        Certificates files = new Certificates(folder)
                .authority("ca")
                .issue("ca", "server", "IP:127.0.0.1")
                .issue("ca", "client", "DNS:client");
        Path config = Files.writeString(
                folder.resolve("web.yml"),
                "tls_server_config: {cert_file: server.crt, key_file: server.key, client_ca_file: ca.crt, client_auth_type: RequireAndVerifyClientCert}");
        try (var agent = RunningAgent.inThisJvm("serve", "--simulate", "--web.config.file=" + config)) {
            String url = "--agent=" + agent.url();
            String trust = "--agent.ca-file=" + files.path("ca.crt");

            assertThat(Run.rdmawatch("silence", "list", url, trust).err()).contains("--agent.cert-file");
            assertThat(Run.rdmawatch(
                                    "silence",
                                    "list",
                                    url,
                                    trust,
                                    "--agent.cert-file=" + files.path("client.crt"),
                                    "--agent.key-file=" + files.path("client.key"))
                            .out())
                    .contains("No silence");
        }
    }
}
