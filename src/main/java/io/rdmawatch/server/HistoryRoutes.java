package io.rdmawatch.server;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.rdmawatch.model.history.Count;
import io.rdmawatch.model.history.HistoryJson;
import io.rdmawatch.model.history.HistoryReport;
import io.rdmawatch.model.history.Watcher;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * {@code history} and {@code counts} under {@code /api/v1/links} or {@code /api/v1/host}.
 *
 * @param lag how old the latest poll may be
 */
public record HistoryRoutes(String base, Supplier<Watcher> watcher, Duration lag, boolean simulated) {
    private static final Duration BY_DEFAULT = Duration.ofHours(1);
    private static final Duration MIN_STEP = Duration.ofMinutes(10);
    private static final int MAX_STEPS = 200;

    /** {@code history} has only this subject's trouble. */
    record Counts(@JsonUnwrapped HistoryJson history, long stepSeconds, List<Count> counts) {}

    public void addTo(Routes routes) {
        routes.get(base + "/history", exchange -> {
            HistoryJson history = HistoryJson.of(report(exchange), simulated);
            Api.page(exchange, history.troubles(), history::with);
        });
        routes.get(base + "/counts", this::counts);
    }

    private void counts(Exchange exchange) throws IOException, InterruptedException {
        String id = Api.text(exchange, "id");
        if (id.isEmpty()) {
            throw new HttpProblem(400, "name the link or the port by its id, as in ?id=mlx5_0/1");
        }
        HistoryReport report =
                report(exchange).only(trouble -> trouble.subject().id().equals(id));
        Duration step = MIN_STEP.multipliedBy(report.window().length().dividedBy(MIN_STEP) / MAX_STEPS + 1);
        Api.object(
                exchange,
                new Counts(
                        HistoryJson.of(report, simulated),
                        step.toSeconds(),
                        Api.stored(() -> watcher.get().countsOf(id, report.window(), step))));
    }

    private HistoryReport report(Exchange exchange) throws InterruptedException {
        Instant now = Instant.now();
        Optional<Instant> until = Api.time(exchange, "until");
        Instant since = Api.time(exchange, "since").orElse(until.orElse(now).minus(BY_DEFAULT));
        if (!since.isBefore(until.filter(now::isAfter).orElse(now))) {
            throw new HttpProblem(400, "since must be earlier than until, and than now by this agent's clock");
        }
        exchange.takeTurn();
        return Api.stored(() -> watcher.get().report(since, until, now, lag));
    }
}
