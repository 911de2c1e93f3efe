package io.rdmawatch.cli;

import io.rdmawatch.agent.HealthMonitor;
import io.rdmawatch.agent.HostHour;
import io.rdmawatch.agent.SharedReading;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.output.web.AgentJson;
import io.rdmawatch.server.EventRoutes;
import io.rdmawatch.server.HostRoutes;
import io.rdmawatch.server.PageRoutes;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Serves the page and the API behind it. {@link LinkWiring} adds the routes about the fabric. */
final class PageWiring {
    private static final Duration QUICKEST_LOOK = Duration.ofMillis(500);

    private PageWiring() {}

    static void add(Wiring wiring, SharedReading<HostSnapshot> host, PollOptions polls) throws IOException {
        var hour = new HostHour(polls.interval);
        // It takes the readings that the polls and scrapes leave, and causes none.
        Duration look = Collections.max(List.of(QUICKEST_LOOK, polls.interval.dividedBy(5)));
        wiring.agent().every("hour", look, () -> host.latest().ifPresent(hour::add));
        var status = new AgentJson(Version.number(), polls.interval, HealthMonitor.staleAfter(polls.interval));
        new HostRoutes(wiring.agent(), hour, status).addTo(wiring.routes());
        new EventRoutes(polls.health.state.history(wiring.invocation(), wiring.simulated())::find)
                .addTo(wiring.routes());
        PageRoutes.addTo(wiring.routes());
    }
}
