package io.rdmawatch.cli;

import io.rdmawatch.output.prometheus.ProcessMetrics;
import io.rdmawatch.server.BasicRoutes;
import io.rdmawatch.server.ListenAddress;
import io.rdmawatch.server.Listeners;
import io.rdmawatch.server.MetricsRoute;
import io.rdmawatch.server.WebServer;
import io.rdmawatch.server.security.WebConfigFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Where and how a long-running command answers HTTP. */
final class WebOptions {
    static final String LISTEN_FLAG = "--web.listen-address";

    @Option(
            names = LISTEN_FLAG,
            paramLabel = "[HOST]:PORT",
            defaultValue = ":9315",
            converter = AddressConverter.class,
            description = "Where to listen. Repeat it for several addresses.")
    List<ListenAddress> addresses;

    @Option(
            names = "--web.config.file",
            paramLabel = "FILE",
            description = "TLS, users and headers, in the format of Prometheus's exporters.")
    @Nullable
    Path configFile;

    @Option(
            names = "--web.systemd-socket",
            description = "Listen on the socket that systemd passes, and on no address.")
    boolean systemdSocket;

    @Option(names = "--web.disable-exporter-metrics", description = "Leave out the process_* metrics.")
    boolean withoutProcessMetrics;

    @Option(
            names = "--scrape.max-age",
            paramLabel = "DURATION",
            defaultValue = "2s",
            description = "A scrape reads the counters afresh unless the last reading is younger than this.")
    Duration maxAge;

    /** Adds the routes that every agent has. Features may then replace the landing page. */
    void addTo(Wiring wiring) {
        if (!withoutProcessMetrics) {
            wiring.metrics().add((_, out) -> ProcessMetrics.write(out));
        }
        wiring.routes().get("/metrics", new MetricsRoute(wiring.agent(), wiring.metrics(), maxAge));
        wiring.routes().get("/healthz", BasicRoutes::liveness);
        wiring.routes().get("/", BasicRoutes.landingPage(wiring.simulated()));
    }

    WebConfigFile readConfig() {
        return new WebConfigFile(Parsers.unlessEmpty(configFile));
    }

    WebServer listen(Wiring wiring, WebConfigFile config) throws IOException {
        if (systemdSocket) {
            return WebServer.start(Listeners.fromSystemd(wiring.invocation().environment()), wiring.routes(), config);
        }
        if (addresses.isEmpty()) {
            throw new MisuseException(LISTEN_FLAG + " names no address; give one, such as :9315");
        }
        return WebServer.start(Listeners.bind(addresses), wiring.routes(), config);
    }

    static final class AddressConverter implements CommandLine.ITypeConverter<ListenAddress> {
        @Override
        public ListenAddress convert(String text) throws Exception {
            return Parsers.converter(ListenAddress::parse).convert(text);
        }
    }
}
