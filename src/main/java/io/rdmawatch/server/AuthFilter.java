package io.rdmawatch.server;

import io.rdmawatch.server.security.BasicAuth;
import io.rdmawatch.server.security.Tls;
import io.rdmawatch.server.security.WebConfig;
import io.rdmawatch.server.security.WebConfigFile;
import java.io.IOException;

/** Applies the web config to every request, whatever its path, before any route sees it. */
record AuthFilter(WebConfigFile file, RouteHandler next) implements RouteHandler {
    @Override
    public void respond(Exchange exchange) throws IOException, InterruptedException {
        WebConfig config = file.current()
                .orElseThrow(() -> new HttpProblem(500, "the agent's web config is not valid; its log says why"));
        config.headers().forEach(exchange::setHeader);
        if (!config.rate().admits(System.nanoTime())) {
            throw new HttpProblem(429, "more requests than the rate_limit of the web config; try again later");
        }
        if (config.tls() != null) {
            checkCertificate(config.tls(), exchange);
        }
        if (config.basicAuth().areRequired()) {
            checkPassword(config.basicAuth(), exchange);
        }
        next.respond(exchange);
    }

    private static void checkCertificate(Tls tls, Exchange exchange) {
        switch (tls.judge(exchange.clientCertificates())) {
            case REFUSED -> {
                exchange.setHeader("Connection", "close");
                throw new HttpProblem(403, "this connection's client certificate is no longer accepted; connect again");
            }
            case VERIFIED -> exchange.markLoggedIn();
            case UNKNOWN -> {}
        }
    }

    private static void checkPassword(BasicAuth basicAuth, Exchange exchange) throws InterruptedException {
        String authorization = exchange.header("Authorization").orElse("");
        if (!basicAuth.remembers(authorization)) {
            if (BasicAuth.waiting() >= Routes.MAX_AT_ONCE) {
                throw new HttpProblem(429, "too many passwords are waiting to be checked; try again later");
            }
            if (!basicAuth.accepts(authorization)) {
                exchange.setHeader("WWW-Authenticate", "Basic realm=\"rdmawatch\"");
                throw new HttpProblem(401, "a right user name and password are needed");
            }
        }
        exchange.markLoggedIn();
    }
}
