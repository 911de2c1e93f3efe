package io.rdmawatch.server;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.output.prometheus.Exposition;
import io.rdmawatch.output.prometheus.TextWriter;
import java.io.IOException;
import java.time.Duration;

/** {@code /metrics}: fresh numbers if they come within the scraper's timeout, and otherwise the latest. */
public final class MetricsRoute implements RouteHandler {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(1);
    private static final double MAX_TIMEOUT_SECONDS = 300;

    /** The rest of the timeout is for writing the response. */
    private static final double SHARE_FOR_READING = 0.8;

    private final Agent agent;
    private final Exposition metrics;
    private final Duration maxAge;

    public MetricsRoute(Agent agent, Exposition metrics, Duration maxAge) {
        this.agent = agent;
        this.metrics = metrics;
        this.maxAge = maxAge;
    }

    @Override
    public void respond(Exchange exchange) throws IOException, InterruptedException {
        Duration timeout = exchange.header("X-Prometheus-Scrape-Timeout-Seconds")
                .map(MetricsRoute::timeoutWithin)
                .orElse(DEFAULT_TIMEOUT);
        Observation observation = agent.observe(maxAge, timeout);
        // A node's short families compress far better with zlib, and there is too little text for its time to matter.
        Exchange.Gzip gzip =
                observation.part(FabricSnapshot.class).isPresent() ? FabricGzip::compress : FastGzip::compress;
        exchange.stream(TextWriter.CONTENT_TYPE, gzip, out -> metrics.writeText(observation, out));
    }

    static Duration timeoutWithin(String timeoutSeconds) {
        try {
            double seconds = Math.min(Double.parseDouble(timeoutSeconds), MAX_TIMEOUT_SECONDS);
            return seconds > 0 ? Duration.ofMillis(Math.round(seconds * SHARE_FOR_READING * 1000)) : DEFAULT_TIMEOUT;
        } catch (NumberFormatException _) {
            return DEFAULT_TIMEOUT;
        }
    }
}
