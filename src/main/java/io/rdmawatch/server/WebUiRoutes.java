package io.rdmawatch.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.output.web.Runbook;
import io.rdmawatch.output.web.WebUiFiles;
import java.io.IOException;

/** The web UI at {@code /}, its files, and the description of the API that it reads. */
public final class WebUiRoutes {
    private static final String FILES = "/page/";
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private WebUiRoutes() {}

    public static void addTo(Routes routes) {
        routes.get("/", exchange -> send("index.html", exchange));
        routes.get(FILES + "*", exchange -> send(exchange.path().substring(FILES.length()), exchange));
        routes.get("/runbook", exchange -> {
            exchange.addHeader("Content-Security-Policy", POLICY);
            exchange.send(200, "text/html; charset=utf-8", Runbook.html().getBytes(UTF_8));
        });
        routes.get("/api/v1/openapi.yaml", exchange -> send("openapi.yaml", exchange));
    }

    private static void send(String name, Exchange exchange) throws IOException {
        WebUiFiles.Served file =
                WebUiFiles.named(name).orElseThrow(() -> new HttpProblem(404, "the web UI has no such file"));
        // Beside any policy of the web config; a browser obeys both.
        exchange.addHeader("Content-Security-Policy", POLICY);
        exchange.setHeader("X-Content-Type-Options", "nosniff");
        exchange.setHeader("Cache-Control", "no-cache");
        exchange.setHeader("ETag", file.tag());
        if (exchange.header("If-None-Match").orElse("").contains(file.tag())) {
            exchange.sendNotModified();
        } else {
            exchange.send(200, file.contentType(), file.text().getBytes(UTF_8));
        }
    }
}
