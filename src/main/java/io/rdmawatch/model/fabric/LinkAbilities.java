package io.rdmawatch.model.fabric;

import java.util.Comparator;
import java.util.Optional;
import java.util.Set;

/** The lane counts and speeds that a port both supports and has enabled. Empty where the source cannot tell. */
public record LinkAbilities(Set<Integer> lanes, Set<LinkSpeed> speeds) {
    public static final LinkAbilities UNKNOWN = new LinkAbilities(Set.of(), Set.of());

    public LinkAbilities {
        lanes = Set.copyOf(lanes);
        speeds = Set.copyOf(speeds);
    }

    /** The best rate that a link between this port and the other could train to. */
    public Optional<LinkRate> bestWith(LinkAbilities other) {
        Optional<Integer> widest = lanes.stream().filter(other.lanes::contains).max(Comparator.naturalOrder());
        Optional<LinkSpeed> fastest =
                speeds.stream().filter(other.speeds::contains).max(Comparator.naturalOrder());
        return widest.flatMap(width -> fastest.map(speed -> new LinkRate(width, speed)));
    }
}
