package io.rdmawatch.server;

import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.EventQuery;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code /api/v1/events}, newest first. */
public record EventRoutes(StoredEvents history) {
    /** A request holds so many in memory. {@code until} reaches older ones. */
    private static final int MAX_SEARCHED = 5000;

    record Events(List<Event> events, @Nullable Instant searchedBackTo) {}

    public void addTo(Routes routes) {
        routes.get("/api/v1/events", this::list);
    }

    private void list(Exchange exchange) throws IOException, InterruptedException {
        String words = Api.text(exchange, "q").toLowerCase(Locale.ROOT);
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
        List<Event> found = newest.stream()
                .filter(event -> Stream.of(event.text(), event.kind(), event.subject())
                        .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(words)))
                .toList();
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
