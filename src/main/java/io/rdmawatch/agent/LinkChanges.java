package io.rdmawatch.agent;

import io.rdmawatch.health.Judgement;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.links.LinkSelector;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** What an operator can say of a sweeper's links. Each gives the number of links, and throws {@link OperatorException} on a stale report. */
public record LinkChanges(Monitor<FabricState, LinkReport> monitor) {
    /** For links that were taken away on purpose. Their findings end without a word of recovery. */
    public int forget(LinkSelector selector) throws InterruptedException {
        return change(
                selector::matches, FabricState::without, "forgotten", "an operator made the agent forget this link");
    }

    /** Ends the hold on what these hosts' links have counted. A fault that is still there is found again. */
    public int repaired(List<String> hosts) throws InterruptedException {
        Set<String> keys = Hostlist.keys(hosts);
        return change(
                link -> link.isBad() && link.subject().touches(keys),
                FabricState::repaired,
                "repaired",
                "an operator reported a repair");
    }

    private int change(
            Predicate<Link> wanted,
            BiFunction<FabricState, Predicate<Cable>, FabricState> change,
            String kind,
            String text)
            throws InterruptedException {
        var chosen = new HashSet<PortId>();
        if (monitor.latest().isPresent()) {
            monitor.change(state -> {
                LinkReport report = monitor.latest().orElseThrow();
                if (report.stale()) {
                    throw new OperatorException("the report is stale, so nothing was changed", "see the agent's log");
                }
                List<Link> links = report.links().stream().filter(wanted).toList();
                links.forEach(link -> chosen.add(link.a().end().id()));
                Instant now = Instant.now();
                return new Judgement<>(
                        change.apply(state, cable -> chosen.contains(cable.a().id())),
                        report,
                        links.stream()
                                .map(link -> new Event(
                                        now, link.subject(), kind, Severity.INFO, link.title() + ": " + text + "."))
                                .toList());
            });
        }
        return chosen.size();
    }
}
