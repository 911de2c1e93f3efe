package io.rdmawatch.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.agent.SteadyClock;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.cable.CableInventory;
import io.rdmawatch.model.cable.CableQuery;
import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.cable.CablesJson;
import io.rdmawatch.model.cable.InstalledCable;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.terminal.CablesCsv;
import io.rdmawatch.output.web.Search;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** {@code /api/v1/cables}. It gives what was last read, and never asks a device. */
public final class CableRoutes {
    private static final Duration SHARED_FOR = Duration.ofSeconds(1);

    private enum Format {
        JSON,
        CSV
    }

    private final Agent agent;

    /** A large fabric's inventory is too big to keep, and too big to be made for many requests at once. */
    private WeakReference<CableInventory> shared = new WeakReference<>(null);

    private Instant sharedUntil = Instant.MIN;

    public CableRoutes(Agent agent) {
        this.agent = agent;
    }

    public void addTo(Routes routes) {
        routes.get("/api/v1/cables", this::list);
    }

    private void list(Exchange exchange) throws IOException, InterruptedException {
        var query = new CableQuery(
                Api.hosts(exchange).orElse(List.of()),
                Api.text(exchange, "switch"),
                Api.text(exchange, "part"),
                Api.text(exchange, "serial"),
                Api.text(exchange, "cable"));
        var search = new Search(Api.text(exchange, "q"), agent::readings);
        Format format = Api.choice(exchange, "format", Format.class).orElse(Format.JSON);
        Observation now = agent.latest();
        CableInventory inventory = inventoryIn(now);
        List<InstalledCable> found = query.select(inventory.cables()).stream()
                .filter(search::matches)
                .toList();
        if (format == Format.CSV) {
            download(exchange, found);
        } else {
            Api.page(exchange, found, some -> CablesJson.of(inventory, now.at(), now.simulated(), some));
        }
    }

    private static void download(Exchange exchange, List<InstalledCable> cables)
            throws IOException, InterruptedException {
        exchange.takeTurn();
        exchange.setHeader("Cache-Control", "no-store");
        exchange.setHeader("Content-Disposition", "attachment; filename=cables.csv");
        exchange.stream("text/csv; charset=utf-8", out -> {
            var text = new PrintStream(new BufferedOutputStream(out), false, UTF_8);
            CablesCsv.print(cables, text);
            text.flush();
        });
    }

    private synchronized CableInventory inventoryIn(Observation now) {
        CableInventory inventory = shared.get();
        if (inventory == null || SteadyClock.SYSTEM.instant().isAfter(sharedUntil)) {
            inventory = CableInventory.in(now).filter(_ -> !awaitsFabric(now)).orElseThrow(() -> missing(now));
            shared = new WeakReference<>(inventory);
            sharedUntil = SteadyClock.SYSTEM.instant().plus(SHARED_FOR);
        }
        return inventory;
    }

    private static boolean awaitsFabric(Observation now) {
        return now.hasSource(CableSurvey.SOURCE)
                && (now.part(CableSurvey.class).isEmpty()
                        || now.part(LinkReport.class).isEmpty());
    }

    private static HttpProblem missing(Observation now) {
        return now.sources().stream()
                .filter(source -> source.name().equals(CableSurvey.SOURCE))
                .map(source -> new HttpProblem(
                        503,
                        source.age() == null || source.last().isOk()
                                ? "the cables have not been read yet; try again in a moment"
                                : source.last().problem()))
                .findFirst()
                .orElse(
                        new HttpProblem(
                                404,
                                "this agent reads no cables; start it with --fabric --collector.cables, or ask the one that does"));
    }
}
