package io.rdmawatch.server;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;

/** The route table. A path that ends in {@code *} matches all that start like it; the longest match wins. */
public final class Routes {
    /** For each route, so that a crowd on one leaves threads for the others. */
    static final int MAX_AT_ONCE = 256;

    private record Entry(RouteHandler route, Semaphore places) {}

    private final Map<String, Map<String, Entry>> byPathAndMethod = new HashMap<>();

    /** Also serves HEAD. A later route for the same path replaces the earlier one. */
    public void get(String path, RouteHandler route) {
        add("GET", path, route);
    }

    public void add(String method, String path, RouteHandler route) {
        byPathAndMethod
                .computeIfAbsent(path, _ -> new TreeMap<>())
                .put(method, new Entry(route, new Semaphore(MAX_AT_ONCE)));
    }

    void respond(Exchange exchange) throws IOException, InterruptedException {
        Map<String, Entry> byMethod = matching(exchange.path());
        Entry entry = byMethod.get(exchange.method().equals("HEAD") ? "GET" : exchange.method());
        if (entry == null) {
            String allowed = String.join(", ", byMethod.keySet());
            exchange.setHeader("Allow", allowed);
            throw new HttpProblem(405, "this path takes only " + allowed);
        }
        if (!entry.places().tryAcquire()) {
            throw new HttpProblem(503, "this path is already serving " + MAX_AT_ONCE + " requests; try again");
        }
        try {
            entry.route().respond(exchange);
        } finally {
            exchange.end();
            entry.places().release();
        }
    }

    private Map<String, Entry> matching(String path) {
        return Optional.ofNullable(byPathAndMethod.get(path))
                .or(() -> byPathAndMethod.keySet().stream()
                        .filter(known -> known.endsWith("*") && path.startsWith(known.substring(0, known.length() - 1)))
                        .max(Comparator.comparingInt(String::length))
                        .map(byPathAndMethod::get))
                .orElseThrow(() -> new HttpProblem(404, "no such path; the metrics are at /metrics"));
    }
}
