package io.rdmawatch.server;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.EventQuery;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.output.web.Search;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code /api/v1/events}, newest first. */
public record EventRoutes(StoredEvents history, Supplier<Observation> readings) {
    /** A request holds so many in memory. {@code until} reaches older ones. */
    private static final int MAX_SEARCHED = 5000;

    record Events(List<Event> events, @Nullable Instant searchedBackTo) {}

    public void addTo(Routes routes) {
        routes.get("/api/v1/events", this::list);
    }

    private void list(Exchange exchange) throws IOException, InterruptedException {
        var search = new Search(Api.text(exchange, "q"), readings);
        var query = new EventQuery(
                Api.time(exchange, "since").orElse(Instant.EPOCH),
                until(exchange).orElse(EventQuery.NO_END),
                Api.choices(exchange, "type", Subject.Type.class),
                Api.text(exchange, "subject"),
                Api.choice(exchange, "severity", Severity.class).orElse(Severity.INFO),
                MAX_SEARCHED);
        exchange.takeTurn();
        List<Event> newest =
                Api.unless(400, () -> Api.stored(() -> history.find(query))).reversed();
        List<Event> found = newest.stream().filter(search::matches).toList();
        Instant searchedBackTo =
                newest.size() == MAX_SEARCHED ? newest.getLast().time() : null;
        Api.page(exchange, found, some -> new Events(some, searchedBackTo));
    }

    /** It also takes any instant, however far from now. */
    private static Optional<Instant> until(Exchange exchange) {
        try {
            return exchange.query("until")
                    .map(text -> Instant.ofEpochMilli(Instant.parse(text).toEpochMilli()));
        } catch (DateTimeParseException | ArithmeticException _) {
            return Api.time(exchange, "until");
        }
    }
}
