package io.rdmawatch.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.agent.NodeMonitor;
import io.rdmawatch.agent.NodeStateStore;
import io.rdmawatch.agent.SourceSpec;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.output.prometheus.Exposition;
import io.rdmawatch.output.prometheus.FabricMetrics;
import io.rdmawatch.platform.log.LogFormat;
import io.rdmawatch.platform.log.LogLevel;
import io.rdmawatch.platform.log.LogProvider;
import io.rdmawatch.server.security.WebConfigFile;
import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.store.History;
import io.rdmawatch.store.StateFolder;
import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Http;
import io.rdmawatch.testing.NeedsTools;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.SysfsTree;
import io.rdmawatch.testing.Tap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebServerTest {
    private static final Duration LONG = Duration.ofMinutes(5);
    private static final Duration SHORT = Duration.ofMillis(200);

    private final Routes routes = new Routes();
    private final List<Socket> sockets = new ArrayList<>();
    private WebServer server;
    private String url;

    @AfterEach
    void stop() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        if (server != null) {
            server.close();
        }
    }

    @Test
    void routesGetTheirQueryAndOtherRequestsGetAReason() throws Exception {
        routes.get(
                "/echo/*",
                exchange -> exchange.json(json -> json.writeString(
                        exchange.path() + exchange.queryAll("q") + exchange.isLoopback() + exchange.isLoggedIn())));
        routes.get("/bug", _ -> {
            throw new IllegalStateException("secret");
        });
        start(ConnectionGuard.Limits.DEFAULT);
        assertThat(Http.get(url + "/echo/a?q=%22&q=b+c").body()).isEqualTo("\"/echo/a[\\\", b c]truefalse\"\n");
        assertThat(Http.get(url + "/echo/a?q=%ff").statusCode()).isEqualTo(400);
        assertThat(Http.get(url + "/other").statusCode()).isEqualTo(404);
        assertThat(Http.send("HEAD", url + "/healthz").statusCode()).isEqualTo(200);
        assertThat(Http.send("POST", url + "/healthz").headers().firstValue("Allow"))
                .contains("GET");
        HttpResponse<String> bug = Http.get(url + "/bug");
        assertThat(bug.statusCode()).isEqualTo(500);
        assertThat(bug.body()).doesNotContain("secret");
    }

    @Test
    @NeedsTools
    void aStreamIsCompressedOnlyForAClientThatAsks() throws Exception {
        String text = "metric 1\n".repeat(50_000);
        routes.get("/long", exchange -> exchange.stream("text/plain", out -> out.write(text.getBytes(UTF_8))));
        start(ConnectionGuard.Limits.DEFAULT);
        assertThat(Http.curl("--compressed", "-i", url + "/long").out())
                .contains("Content-Encoding: gzip")
                .endsWith("\r\n\r\n" + text);
        assertThat(Http.get(url + "/long", "Accept-Encoding", "gzip;q=0").body())
                .isEqualTo(text);
    }

    @Test
    void aStreamThatFailsHalfWayIsCutAndNotEnded() throws Exception {
        routes.get(
                "/half",
                exchange -> exchange.stream("text/plain", out -> {
                    out.write(new byte[100_000]);
                    throw new IllegalStateException("a bug");
                }));
        start(ConnectionGuard.Limits.DEFAULT);
        assertThatThrownBy(() -> Http.get(url + "/half")).isInstanceOf(IOException.class);
    }

    @Test
    void twoHundredScrapersCostOneSweepAndHoldUpNeitherHealthzNorAVerdict(@TempDir Path folder) throws Exception {
        var rig = new SimRig(32);
        var tap = new Tap(rig);
        var responding = new CompletableFuture<Void>();
        tap.onSend = query -> {
            responding.join();
            return query;
        };
        var tree = new SysfsTree(folder);
        AdapterFiles adapter = tree.infiniBand("mlx5_0");
        var state = new StateFolder(folder.resolve("state"));
        var history = new History(state, History.Bounds.DEFAULT, InstantSource.system());
        var arrived = new CountDownLatch(200);
        try (var agent = new Agent(false, _ -> {});
                var store = new NodeStateStore(state, history, HealthRules.DEFAULT, SHORT)) {
            agent.add(SourceSpec.of("fabric", FabricSnapshot.class, rig::sweep));
            var verdict = NodeMonitor.of(
                    HealthRules.DEFAULT,
                    () -> Observation.of(tree.read()),
                    store,
                    SHORT,
                    InstantSource.system(),
                    UnaryOperator.identity());
            agent.every("health", SHORT, verdict.monitor()::poll);
            new GpudRoutes(agent, verdict, history::find).addTo(routes);
            var metrics = new Exposition();
            metrics.add(FabricSnapshot.class, new FabricMetrics()::write);
            var route = new MetricsRoute(agent, metrics, LONG);
            routes.get("/metrics", exchange -> {
                arrived.countDown();
                route.respond(exchange);
            });
            start(ConnectionGuard.Limits.DEFAULT);
            agent.start();
            for (int i = 0; i < 200; i++) {
                connect("GET /metrics HTTP/1.0\r\n\r\n");
            }
            assertThat(arrived.await(1, TimeUnit.MINUTES)).isTrue();

            assertThat(Http.get(url + "/healthz").body()).isEqualTo("{\"status\":\"ok\",\"version\":\"v1\"}");
            Await.until(
                    "the node is healthy",
                    () -> Http.get(url + "/v1/states").body().contains("\"Healthy\""));
            adapter.down();
            Await.until(
                    "the node is unhealthy",
                    () -> Http.get(url + "/v1/states").body().contains("\"Unhealthy\""));
            assertThat(Http.get(url + "/metrics", "X-Prometheus-Scrape-Timeout-Seconds", "0.05")
                            .body())
                    .isEmpty();

            responding.complete(null);
            for (Socket scraper : sockets) {
                assertThat(rest(scraper).lines().filter(line -> line.startsWith("infiniband_switch_info")))
                        .hasSize(6);
            }
        }
        var alone = new SimRig(32);
        var tapOfOne = new Tap(alone);
        alone.sweep();
        assertThat(tap.sent).hasSameSizeAs(tapOfOne.sent);
    }

    @Test
    void aRouteWithTooManyRequestsRefusesMoreAndLeavesTheOthersAlone() throws Exception {
        var arrived = new CountDownLatch(Routes.MAX_AT_ONCE);
        var release = new CountDownLatch(1);
        routes.get("/slow", _ -> {
            arrived.countDown();
            release.await();
        });
        start(ConnectionGuard.Limits.DEFAULT);
        for (int i = 0; i < Routes.MAX_AT_ONCE; i++) {
            connect("GET /slow HTTP/1.0\r\n\r\n");
        }
        assertThat(arrived.await(1, TimeUnit.MINUTES)).isTrue();
        assertThat(Http.get(url + "/slow").statusCode()).isEqualTo(503);
        assertThat(Http.get(url + "/healthz").statusCode()).isEqualTo(200);
        release.countDown();
    }

    @Test
    void aClientThatDripsBytesIsCutOff() throws Exception {
        start(new ConnectionGuard.Limits(10, SHORT, LONG, LONG));
        Socket dripper = connect("GET /healthz HTTP/1.1\r\nX: ");
        Await.until("the connection is cut", () -> {
            try {
                dripper.getOutputStream().write('x');
                return false;
            } catch (SocketException _) {
                return true;
            }
        });
        assertThat(rest(dripper)).doesNotContain("200 OK");
    }

    @Test
    void aClientThatNeverReadsIsCutOffButOneThatWaitsForASweepIsNot() throws Exception {
        var ended = new CountDownLatch(1);
        routes.get(
                "/endless",
                exchange -> exchange.stream("text/plain", out -> {
                    try {
                        for (int i = 0; i < 10_000; i++) {
                            out.write(new byte[65_536]);
                        }
                    } catch (IOException e) {
                        ended.countDown();
                        throw e;
                    }
                }));
        routes.get("/patient", exchange -> {
            ended.await();
            BasicRoutes.liveness(exchange);
        });
        start(new ConnectionGuard.Limits(10, LONG, Duration.ofSeconds(1), LONG));
        Socket patient = connect("GET /patient HTTP/1.0\r\n\r\n");
        connect("GET /endless HTTP/1.0\r\n\r\n");
        assertThat(rest(patient)).contains("200 OK");
    }

    @Test
    void aClientThatSendsNoFurtherRequestIsCutOff() throws Exception {
        start(new ConnectionGuard.Limits(10, LONG, Duration.ofSeconds(1), LONG));
        assertThat(rest(connect("GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"))).contains("200 OK");
    }

    @Test
    void aResponseThatNeverEndsIsCutOff() throws Exception {
        var release = new CountDownLatch(1);
        routes.get("/stuck", _ -> release.await());
        start(new ConnectionGuard.Limits(10, LONG, LONG, SHORT));
        assertThat(rest(connect("GET /stuck HTTP/1.0\r\n\r\n"))).doesNotContain("200 OK");
        release.countDown();
    }

    @Test
    void theManualStatesTheLimitsOfConnections() throws IOException {
        ConnectionGuard.Limits limits = ConnectionGuard.Limits.DEFAULT;
        assertThat(Files.readString(Path.of("docs/security.md")))
                .contains(
                        "| connections | " + limits.connections() + " |",
                        "first request's headers | " + limits.firstRequest().toSeconds() + " s |",
                        "reads nothing | " + limits.idleTimeout().toSeconds() + " s |",
                        "| one response | " + limits.response().toMinutes() + " minutes |");
    }

    @Test
    @NeedsTools
    void idleConnectionsMakeRoomForANewOne() throws Exception {
        start(new ConnectionGuard.Limits(5, LONG, LONG, LONG));
        for (int i = 0; i < 20; i++) {
            connect("GET /he");
        }
        assertThat(Http.curlStatus(url + "/healthz")).isEqualTo(200);
        Await.until(
                "all but five are closed",
                () -> sockets.stream().filter(WebServerTest::isOpen).count() <= 5);
    }

    @Test
    @NeedsTools
    void oversizedRequestsAreRefused() throws Exception {
        start(ConnectionGuard.Limits.DEFAULT);
        assertThat(Http.curlStatus("-H", "X: " + "x".repeat(17_000), url + "/healthz"))
                .isEqualTo(431);
        assertThat(Http.curlStatus(url + "/" + "x".repeat(17_000))).isEqualTo(414);
        assertThat(rest(connect("POST /healthz HTTP/1.1\r\nHost: x\r\nContent-Length: 9999999999\r\n\r\nx")))
                .contains(" 405 ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Host: x\r\nAccept-Encoding: gzip;q;= 9", "Host: a b", "Host: x:y", "Host: x\r\nHost: y"})
    void aMalformedHeaderIsTheClientsFaultAndStaysOutOfTheLog(String headers) throws Exception {
        routes.get("/long", exchange -> exchange.stream("text/plain", out -> out.write('1')));
        start(ConnectionGuard.Limits.DEFAULT);
        var log = new ByteArrayOutputStream();
        LogProvider.configure(LogLevel.INFO, LogFormat.LOGFMT, new PrintStream(log, true, UTF_8));
        try {
            assertThat(rest(connect("GET /long HTTP/1.1\r\nConnection: close\r\n" + headers + "\r\n\r\n")))
                    .startsWith("HTTP/1.1 400");
        } finally {
            LogProvider.configure(LogLevel.INFO, LogFormat.LOGFMT, System.err);
        }
        assertThat(log.toString(UTF_8)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"10, PT8S", "0.5, PT0.4S", "1e9, PT4M", "0, PT1M", "-1, PT1M", "NaN, PT1M", "soon, PT1M"})
    void aScrapeWaitsForMostOfItsTimeout(String header, Duration timeout) {
        assertThat(MetricsRoute.timeoutWithin(header)).isEqualTo(timeout);
    }

    private void start(ConnectionGuard.Limits limits) throws IOException {
        routes.get("/healthz", BasicRoutes::liveness);
        server = WebServer.start(
                Listeners.bind(List.of(ListenAddress.parse("127.0.0.1:0"))), routes, new WebConfigFile(null), limits);
        url = server.urls().getFirst();
    }

    private Socket connect(String request) throws IOException {
        var socket =
                new Socket(InetAddress.getLoopbackAddress(), URI.create(url).getPort());
        sockets.add(socket);
        socket.setSoTimeout(30_000);
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    private static boolean isOpen(Socket socket) {
        try {
            socket.setSoTimeout(1);
            return socket.getInputStream().read() >= 0;
        } catch (IOException e) {
            return e instanceof SocketTimeoutException;
        }
    }

    /** All that the server sends until it closes the connection. */
    private static String rest(Socket socket) throws IOException {
        try {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (SocketException _) {
            return "";
        }
    }
}
