package io.rdmawatch.output.web;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.PortCounters;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.links.LinksJson.FindingJson;
import io.rdmawatch.model.links.LinksJson.LinkJson;
import java.util.List;
import java.util.Optional;

/** A link as it was judged, and the counters of its ends from the latest readings. */
public record LinkDetailJson(LinkJson link, List<FindingJson> causes, List<Count> counters) {
    record Count(String name, String unit, Optional<Value> a, Optional<Value> b) {}

    /** The value is text: JavaScript's numbers end at 53 bits. */
    record Value(String value, boolean saturated) {}

    public static LinkDetailJson of(Link link, LinkReport report, Observation now) {
        List<Count> counters = CounterCatalogue.onFabric().stream()
                .map(counter -> new Count(
                        counter.specName(),
                        counter.unit().label,
                        valueOf(counter, link.a().end(), now),
                        valueOf(counter, link.b().end(), now)))
                .toList();

        return new LinkDetailJson(
                LinkJson.of(link, false),
                Causes.of(List.of(link), report).stream()
                        .map(cause -> FindingJson.of(cause, false))
                        .toList(),
                counters);
    }

    private static Optional<Value> valueOf(Counter counter, LinkEnd end, Observation now) {
        return now.part(FabricSnapshot.class).flatMap(sweep -> {
            int row = sweep.topology().rowOf(end.id());
            PortCounters all = sweep.counters();
            return row >= 0 && all.has(row, counter)
                    ? Optional.of(
                            new Value(counter.scaled(all.get(row, counter)).toString(), all.isSaturated(row, counter)))
                    : Optional.empty();
        });
    }
}
