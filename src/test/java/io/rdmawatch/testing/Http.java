package io.rdmawatch.testing;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Plain requests to a server that a test started. Headers are names and values in turn. */
public final class Http {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Http() {}

    public static HttpResponse<String> get(String url, String... headers) throws IOException, InterruptedException {
        return send("GET", url, headers);
    }

    public static HttpResponse<String> send(String method, String url, String... headers)
            throws IOException, InterruptedException {
        return sendBody(method, url, "", headers);
    }

    public static HttpResponse<String> sendBody(String method, String url, String body, String... headers)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .timeout(Duration.ofSeconds(60));
        if (headers.length > 0) {
            request.headers(headers);
        }
        return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    /** Runs the real curl, and gives the status code; 0 if there was no response. */
    public static int curlStatus(String... arguments) throws IOException, InterruptedException {
        return Integer.parseInt(
                curl(Stream.concat(Stream.of("-o", "/dev/null", "-w", "%{http_code}"), Stream.of(arguments))
                                .toArray(String[]::new))
                        .out());
    }

    public static Run curl(String... arguments) throws IOException, InterruptedException {
        var command = new ArrayList<>(
                List.of("curl", "-q", "--silent", "--show-error", "--noproxy", "*", "--max-time", "60"));
        command.addAll(List.of(arguments));
        return Run.program(new ProcessBuilder(command));
    }
}
