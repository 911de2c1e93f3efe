package io.rdmawatch.server;

import io.rdmawatch.agent.LinkMonitor;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.links.LinkSelector;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.json.LinksJson;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code /api/v1/links}. It gives the latest judgement, and never starts a sweep. */
public final class LinkRoutes {
    private final @Nullable LinkMonitor monitor;
    private final boolean simulated;

    /** The monitor is null in an agent that sweeps no fabric. */
    public LinkRoutes(@Nullable LinkMonitor monitor, boolean simulated) {
        this.monitor = monitor;
        this.simulated = simulated;
    }

    public void addTo(Routes routes) {
        routes.get("/api/v1/links", this::list);
        routes.add("POST", "/api/v1/links/forget", this::forget);
    }

    private void list(Exchange exchange) throws IOException {
        Page page = Page.of(exchange);
        LinkReport whole = monitor()
                .latest()
                .orElseThrow(() -> new HttpProblem(503, "the first sweep has not ended yet; try again in a moment"));
        LinkReport ofHosts = exchange.query("hosts")
                .map(hosts -> whole.forHosts(parseHosts(hosts)))
                .orElse(whole);
        LinkReport report = wantsAll(exchange) ? ofHosts : ofHosts.withoutQuietLinks();
        exchange.stream(
                "application/json",
                out -> Json.write(out, json -> {
                    json.writeStartObject();
                    page.writeField(report.links().size(), json);
                    LinksJson.writeFields(report.withLinks(page.cut(report.links())), simulated, json);
                    json.writeEndObject();
                }));
    }

    private void forget(Exchange exchange) throws IOException, InterruptedException {
        ChangeGuard.check(exchange);
        String which = exchange.query("link")
                .orElseThrow(() -> new HttpProblem(400, "name the links, as in ?link=gone or ?link=leaf01/7"));
        int forgotten = monitor().forget(new LinkSelector(which));
        exchange.json(json -> json.writeStartObject()
                .writeNumberProperty("forgotten", forgotten)
                .writeEndObject());
    }

    private LinkMonitor monitor() {
        if (monitor == null) {
            throw new HttpProblem(404, "this agent sweeps no fabric; start it with --fabric, or ask the one that does");
        }
        return monitor;
    }

    private static boolean wantsAll(Exchange exchange) {
        return switch (exchange.query("all").orElse("false")) {
            case "true", "1", "" -> true;
            case "false", "0" -> false;
            default -> throw new HttpProblem(400, "all must be true or false");
        };
    }

    private static List<String> parseHosts(String text) {
        try {
            return Hostlist.parse(text);
        } catch (OperatorException e) {
            throw new HttpProblem(400, "hosts is " + e.getMessage());
        }
    }
}
