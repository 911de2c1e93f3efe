package io.rdmawatch.server;

import io.rdmawatch.agent.LinkChanges;
import io.rdmawatch.agent.Monitor;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.links.LinkSelector;
import io.rdmawatch.model.links.LinksJson;
import io.rdmawatch.output.web.LinkQuery;
import io.rdmawatch.output.web.Search;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code /api/v1/links}. It gives the latest judgement, and never starts a sweep. */
public final class LinkRoutes {
    private final @Nullable Monitor<FabricState, LinkReport> monitor;
    private final Supplier<Observation> latest;
    private final boolean simulated;

    /** The monitor is null in an agent that sweeps no fabric. */
    public LinkRoutes(
            @Nullable Monitor<FabricState, LinkReport> monitor, Supplier<Observation> latest, boolean simulated) {
        this.latest = latest;
        this.monitor = monitor;
        this.simulated = simulated;
    }

    public void addTo(Routes routes) {
        routes.get("/api/v1/links", this::list);
        routes.add("POST", "/api/v1/links/forget", this::forget);
        routes.add("POST", "/api/v1/links/repaired", this::repaired);
    }

    LinkReport report() {
        return monitor()
                .latest()
                .orElseThrow(() -> new HttpProblem(503, "the first sweep has not ended yet; try again in a moment"));
    }

    private void list(Exchange exchange) throws IOException, InterruptedException {
        var query = new LinkQuery(
                new Search(Api.text(exchange, "q"), latest),
                Api.choices(exchange, "health", Health.class),
                exchange.query("silenced").map(_ -> Api.flag(exchange, "silenced")),
                Api.choice(exchange, "sort", LinkQuery.Order.class),
                Api.flag(exchange, "reverse"));
        LinkReport whole = report();
        LinkReport ofHosts = Api.hosts(exchange).map(whole::forHosts).orElse(whole);
        LinkReport report = Api.flag(exchange, "all") ? ofHosts : ofHosts.withoutQuietLinks();
        Api.page(exchange, query.select(report.links()), some -> LinksJson.of(report.withLinks(some), simulated, true));
    }

    private void forget(Exchange exchange) throws IOException, InterruptedException {
        ChangeGuard.check(exchange);
        String which = exchange.query("link")
                .orElseThrow(() -> new HttpProblem(400, "name the links, as in ?link=gone or ?link=leaf01/7"));
        Api.object(
                exchange,
                new LinksJson.Forgotten(
                        Api.unless(503, () -> new LinkChanges(monitor()).forget(new LinkSelector(which)))));
    }

    private void repaired(Exchange exchange) throws IOException, InterruptedException {
        ChangeGuard.check(exchange);
        List<String> hosts =
                Api.hosts(exchange).orElseThrow(() -> new HttpProblem(400, "name the hosts, as in ?hosts=node[01-04]"));
        Api.object(exchange, new LinksJson.Repaired(Api.unless(503, () -> new LinkChanges(monitor()).repaired(hosts))));
    }

    public static RuntimeException noFabric() {
        return new HttpProblem(404, "this agent sweeps no fabric; start it with --fabric, or ask the one that does");
    }

    private Monitor<FabricState, LinkReport> monitor() {
        if (monitor == null) {
            throw noFabric();
        }
        return monitor;
    }
}
