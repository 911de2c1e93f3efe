package io.rdmawatch.server;

import io.rdmawatch.model.silence.SilenceDesk;
import io.rdmawatch.model.silence.SilenceRequest;
import java.util.List;

/** {@code /api/v1/silences}. Each answer lists the silences that it is about. */
public record SilenceRoutes(SilenceDesk desk) {
    private static final String PATH = "/api/v1/silences";

    public void addTo(Routes routes) {
        routes.get(PATH, exchange -> {
            exchange.takeTurn();
            Api.page(exchange, Api.unless(500, desk::list), SilenceDesk.Listed::new);
        });
        routes.add("POST", PATH, exchange -> {
            ChangeGuard.check(exchange);
            SilenceRequest request = Api.body(exchange, SilenceRequest.class);
            Api.object(exchange, new SilenceDesk.Listed(List.of(Api.unless(400, () -> desk.add(request)))));
        });
        routes.add("DELETE", PATH, exchange -> {
            ChangeGuard.check(exchange);
            String id = Api.text(exchange, "id");
            Api.object(exchange, new SilenceDesk.Listed(List.of(Api.unless(400, () -> desk.remove(id)))));
        });
    }
}
