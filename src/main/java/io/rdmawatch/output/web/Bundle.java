package io.rdmawatch.output.web;

import com.fasterxml.jackson.annotation.JsonValue;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.output.json.Values;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Links that the map draws as one. It is filled while a {@link FabricMap} is made, and only read after that. */
public final class Bundle {
    private static final Comparator<Link> BEST_FIRST =
            Comparator.comparing(Bundle::countedHealth).thenComparing(Link::isSilenced);

    private final int[] byHealth = new int[Health.values().length];
    private int silenced;
    private double load = Double.NaN;
    private @Nullable Link worst;

    Bundle() {}

    void add(Link link) {
        if (link.isSilenced()) {
            silenced++;
        } else {
            byHealth[link.health().ordinal()]++;
        }
        load = larger(load, link.load().orElse(Double.NaN));
        if (worst == null || BEST_FIRST.compare(link, worst) > 0) {
            worst = link;
        }
    }

    int links() {
        return IntStream.of(byHealth).sum() + silenced;
    }

    boolean isDark() {
        return byHealth[Health.UNKNOWN.ordinal()] == links();
    }

    Health health() {
        return worst == null ? Health.HEALTHY : countedHealth(worst);
    }

    boolean hasSilenced() {
        return silenced > 0;
    }

    /** That of its busiest link; NaN if none is known. */
    double load() {
        return load;
    }

    record Totals(
            int links,
            Health health,
            int unhealthy,
            int degraded,
            int unknown,
            @Nullable Integer silenced,
            @Nullable Number load,
            @Nullable String worstLink) {}

    @JsonValue
    Totals totals() {
        String worstLink = worst != null && (health() != Health.HEALTHY || hasSilenced()) ? worst.id() : null;
        return new Totals(
                links(),
                health(),
                count(Health.UNHEALTHY),
                count(Health.DEGRADED),
                count(Health.UNKNOWN),
                hasSilenced() ? silenced : null,
                Values.rounded(load),
                worstLink);
    }

    private static Health countedHealth(Link link) {
        return link.isSilenced() ? Health.HEALTHY : link.health();
    }

    private int count(Health level) {
        return byHealth[level.ordinal()];
    }

    private static double larger(double one, double other) {
        return Double.isNaN(one) || other > one ? other : one;
    }
}
