package io.rdmawatch.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.RunningAgent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Sends each input to a running demo as a part of a request. It may refuse one, but never with status 500. */
final class RequestFuzz implements FuzzTarget.Parser {
    /** Ends the head, and gives an input of blank lines something to be refused for. */
    private static final String END = "\r\n\r\n?\r\n";

    private final String pollInterval;
    private final UnaryOperator<String> request;
    private RunningAgent demo;
    private int port;

    private RequestFuzz(String pollInterval, UnaryOperator<String> request) {
        this.pollInterval = pollInterval;
        this.request = request;
    }

    static FuzzTarget target() {
        String[] requests = Stream.of(
                        "GET /metrics\nAccept-Encoding: gzip;q=0.5\nX-Prometheus-Scrape-Timeout-Seconds: 9.5",
                        "GET /page/index.html\nIf-None-Match: \"1\"",
                        "GET /api/v1/links?all=true&hosts=node[001-004]&health=healthy&sort=load&reverse=1&offset=1&limit=2",
                        "GET /api/v1/fabric/devices?q=lid+0x68",
                        "GET /api/v1/fabric/bundles?switch=0x0200000000010670&sort=load",
                        "GET /api/v1/fabric/device?guid=10670",
                        "GET /api/v1/fabric/link?id=0x0200000000010670/1-0x0200000000010680/1",
                        "GET /api/v1/host/counters?port=mlx5_0/1",
                        "GET /api/v1/cables?q=leaf01&hosts=node001&format=csv",
                        "GET /api/v1/links/history?since=2h&until=1m&offset=1",
                        "GET /api/v1/links/counts?id=0x0200000000010670/1-0x0200000000010680/1&since=7d",
                        "GET /api/v1/jobs?q=a&host=node001&since=1d",
                        "GET /api/v1/cabling/rails?offset=1&limit=2",
                        "DELETE /api/v1/silences?id=a1",
                        "GET /api/v1/events?type=link,port&severity=info&subject=a&q=b&until=2026-01-31T12:00:00Z",
                        "POST /api/v1/links/forget?link=leaf01/7\nOrigin: http://localhost\nSec-Fetch-Site: none",
                        "GET /v1/info?since=1h&startTime=1700000000&endTime=1800000000\nContent-Type: application/yaml",
                        "GET /v1/metrics?since=30m&components=\njson-indent: true",
                        "GET /v1/components/trigger-check?tagName=gpu")
                .map(request -> request.replaceFirst("(?m)$", " HTTP/1.1\nHost: localhost")
                        .replace("\n", "\r\n"))
                .toArray(String[]::new);
        return new FuzzTarget("http-requests", FuzzTarget.bytes(requests), new RequestFuzz("1h", input -> input + END));
    }

    /** An input's first character picks the route, and the rest is the body. */
    static FuzzTarget bodies() {
        List<String> routes = List.of("explain", "evidence", "silences");
        return new FuzzTarget(
                "http-bodies",
                FuzzTarget.bytes(
                        "0{\"hosts\":\"node[001-004]\",\"since\":\"2h\",\"until\":\"1h\",\"log\":\"node001:1:2 [0] NCCL WARN NET/IB: Got completion from peer 10.0.0.2<1> with status=12\"}",
                        "1{\"hosts\":[\"node001\"],\"peers\":[\"0x1\"],\"partial\":true,\"since\":\"2026-01-31T12:00:00Z\",\"until\":\"2026-01-31T13:00:00Z\"}",
                        "2{\"link\":\"leaf01/7\",\"for\":\"1ms\",\"comment\":\"a\"}",
                        "2{\"switch\":\"leaf01\",\"for\":\"1ms\"}"),
                // A question about the present waits for the next poll.
                new RequestFuzz(
                        "500ms",
                        input -> input.isEmpty()
                                ? END
                                : "POST /api/v1/%s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
                                        .formatted(
                                                routes.get(input.charAt(0) % routes.size()),
                                                input.length() - 1,
                                                input.substring(1))));
    }

    @Override
    public void parse(byte[] input) throws Exception {
        if (demo == null) {
            demo = RunningAgent.inThisJvm("demo", "--poll.interval=" + pollInterval, "--scrape.max-age=1h");
            port = URI.create(demo.url()).getPort();
            Await.until(
                    "the first sweep has ended", () -> demo.get("/api/v1/links").statusCode() == 200);
        }
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            // Or closed connections would use up the ports.
            socket.setSoLinger(true, 0);
            socket.getOutputStream()
                    .write(request.apply(new String(input, ISO_8859_1)).getBytes(ISO_8859_1));
            String status = new String(socket.getInputStream().readNBytes(12), ISO_8859_1);
            assertThat(status)
                    .as(() -> new String(input, ISO_8859_1) + "\n" + log())
                    .startsWith("HTTP/1.")
                    .doesNotEndWith("500");
        }
    }

    private String log() {
        try {
            return demo.log();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        if (demo != null) {
            demo.close();
        }
    }
}
