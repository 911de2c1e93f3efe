package io.rdmawatch.output.web;

import io.rdmawatch.model.NameOrder;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Link;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Narrows and orders a list of links, which comes worst first. */
public record LinkQuery(
        Search search, Set<Health> levels, Optional<Boolean> silenced, Optional<Order> order, boolean reversed) {
    static final Comparator<LinkEnd> BY_NAME =
            Comparator.comparing(LinkEnd::name, NameOrder::compare).thenComparing(LinkEnd::id);

    /** Names ascend; all else has the worst or the largest first. */
    public enum Order {
        HEALTH,
        A,
        B,
        RATE,
        LOAD,
        ERRORS
    }

    public List<Link> select(List<Link> links) {
        List<Link> kept = links.stream()
                .filter(link -> levels.contains(link.health()))
                .filter(link ->
                        silenced.map(wanted -> wanted == link.isSilenced()).orElse(true))
                .filter(link -> search.matches(link.a().end())
                        || search.matches(link.b().end()))
                .toList();
        List<Link> sorted = order.map(wanted -> sorted(kept, wanted)).orElse(kept);
        return reversed ? sorted.reversed() : sorted;
    }

    private static List<Link> sorted(List<Link> kept, Order order) {
        return switch (order) {
            // A link that went dark with a switch has no finding, so the report leaves it among the healthy ones.
            case HEALTH ->
                kept.stream()
                        .sorted(Comparator.comparing(link -> link.health() == Health.HEALTHY))
                        .toList();
            case A -> byName(kept, Link::a);
            case B -> byName(kept, Link::b);
            case RATE ->
                largestFirst(
                        kept, link -> link.rate() == null ? -1 : link.rate().dataBytesPerSecond());
            case LOAD -> largestFirst(kept, link -> link.load().orElse(Double.NaN));
            case ERRORS -> largestFirst(kept, Link::errorsSinceCleared);
        };
    }

    private static List<Link> byName(List<Link> links, Function<Link, Link.Side> side) {
        return links.stream()
                .sorted(Comparator.comparing(link -> side.apply(link).end(), BY_NAME))
                .toList();
    }

    private static List<Link> largestFirst(List<Link> links, ToDoubleFunction<Link> measure) {
        record Measured(Link link, double value) {}
        // Negated and not reversed, so that NaN, which is not known, stays last.
        return links.stream()
                .map(link -> new Measured(link, -measure.applyAsDouble(link)))
                .sorted(Comparator.comparingDouble(Measured::value))
                .map(Measured::link)
                .toList();
    }
}
