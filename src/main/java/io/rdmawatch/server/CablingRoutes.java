package io.rdmawatch.server;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.model.cabling.CablingJson;
import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.Verification;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.output.web.RailGrid;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.function.Supplier;

/** {@code /api/v1/cabling*}: what {@code verify} makes of the latest sweep, and that sweep itself. They never start one. */
public final class CablingRoutes {
    public interface SnapshotWriter {
        void write(SavedSnapshot snapshot, OutputStream out) throws IOException;
    }

    private final Agent agent;
    private final Supplier<Optional<Verification>> verification;
    private final SnapshotWriter snapshots;

    /** The verification is empty until the first sweep has ended. */
    public CablingRoutes(Agent agent, Supplier<Optional<Verification>> verification, SnapshotWriter snapshots) {
        this.agent = agent;
        this.verification = verification;
        this.snapshots = snapshots;
    }

    public void addTo(Routes routes) {
        routes.get("/api/v1/cabling", exchange -> {
            CablingReport report = latest(verification).report();
            Api.page(
                    exchange,
                    report.faults(),
                    some -> CablingJson.of(report, some, agent.readings().simulated()));
        });
        routes.get("/api/v1/cabling/rails", exchange -> {
            var grid = new RailGrid(latest(verification));
            Api.page(
                    exchange,
                    Api.flag(exchange, "with_findings") ? grid.rowsWithFindings() : grid.rows(),
                    grid::pageOf);
        });
        routes.get("/api/v1/cabling/snapshot", exchange -> {
            Observation now = agent.readings();
            var snapshot = new SavedSnapshot(
                    now.simulated(), Optional.empty(), Optional.of(latest(() -> now.part(FabricSnapshot.class))));
            exchange.setHeader("Cache-Control", "no-store");
            exchange.stream("application/json", out -> snapshots.write(snapshot, out));
        });
    }

    private <T> T latest(Supplier<Optional<T>> part) {
        if (agent.readingOf(FabricSnapshot.class).isEmpty()) {
            throw LinkRoutes.noFabric();
        }
        return part.get()
                .orElseThrow(() ->
                        new HttpProblem(503, "no sweep has ended yet; try again in a moment, or see the agent's log"));
    }
}
