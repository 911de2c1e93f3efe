package io.rdmawatch.server;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.explain.Explanation;
import io.rdmawatch.model.explain.Inquiry;
import io.rdmawatch.model.explain.Witness;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.output.web.Search;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** {@code /api/v1/evidence}, {@code explain} and {@code jobs}. The first two are posted for the size of their questions, and change nothing. */
public record ExplainRoutes(Witness witness, Answerer answerer, Supplier<Observation> readings) {
    private static final Duration JOBS_BY_DEFAULT = Duration.ofDays(1);

    /** Each part as the flag of {@code explain} takes it, but {@code log} is the text itself. */
    public record Request(
            Optional<String> job,
            Optional<String> hosts,
            Optional<String> log,
            Optional<String> since,
            Optional<String> until) {}

    public interface Answerer {
        Explanation answer(Request request) throws IOException, InterruptedException;
    }

    record Jobs(List<Job> jobs) {}

    public void addTo(Routes routes) {
        routes.add("POST", "/api/v1/evidence", exchange -> {
            Inquiry inquiry = Api.body(exchange, Inquiry.class);
            Api.object(exchange, Api.unless(503, () -> witness.evidence(inquiry)));
        });
        routes.add("POST", "/api/v1/explain", exchange -> {
            Request request = Api.body(exchange, Request.class);
            Api.object(exchange, Api.unless(400, () -> answerer.answer(request)));
        });
        routes.get("/api/v1/jobs", this::jobs);
    }

    private void jobs(Exchange exchange) throws IOException, InterruptedException {
        String id = Api.text(exchange, "id");
        String host = Api.text(exchange, "host");
        Instant until = Api.time(exchange, "until").orElse(Instant.now());
        var window = new Span(Api.time(exchange, "since").orElse(until.minus(JOBS_BY_DEFAULT)), until);
        var search = new Search(Api.text(exchange, "q"), readings);
        exchange.takeTurn();
        List<Job> jobs = Api.unless(503, () -> id.isEmpty() ? witness.jobsOn(host, window) : witness.runsOf(id));
        Api.page(exchange, jobs.stream().filter(search::matches).toList(), Jobs::new);
    }
}
