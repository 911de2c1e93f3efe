package io.rdmawatch.model.links;

import io.rdmawatch.model.health.Health;
import java.time.Instant;
import java.util.Comparator;

/**
 * One thing seen on the fabric.
 *
 * @param health {@code HEALTHY} for what is worth knowing but no fault, such as congestion
 * @param text the evidence
 * @param drains whether the evidence is firm enough to take the hosts that it touches out of service
 * @param weight ranks findings of one kind; larger is worse
 * @param since when it was first seen, without a break
 */
public record LinkFinding(
        LinkFindingKind kind, Health health, String text, String action, boolean drains, double weight, Instant since) {
    public static final Comparator<LinkFinding> WORST_FIRST = Comparator.comparing(
                    LinkFinding::health, Comparator.reverseOrder())
            .thenComparing(LinkFinding::kind)
            .thenComparing(LinkFinding::weight, Comparator.reverseOrder());

    /** A finding that drains if it is unhealthy. Its time is filled in once it is known whether it is new. */
    public static LinkFinding of(LinkFindingKind kind, Health health, String text, String action) {
        return new LinkFinding(kind, health, text, action, health == Health.UNHEALTHY, 0, Instant.EPOCH);
    }

    public LinkFinding draining(boolean firm) {
        return new LinkFinding(kind, health, text, action, firm, weight, since);
    }

    public LinkFinding weighing(double amount) {
        return new LinkFinding(kind, health, text, action, drains, amount, since);
    }

    public LinkFinding seenSince(Instant time) {
        return new LinkFinding(kind, health, text, action, drains, weight, time);
    }
}
