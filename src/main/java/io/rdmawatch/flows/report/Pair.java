package io.rdmawatch.flows.report;

import io.rdmawatch.flows.count.Volume;
import java.util.Comparator;

/** What one party sent to another. */
record Pair(Party src, Party dst, Volume volume) {
    static final Comparator<Pair> LARGEST_FIRST = Comparator.comparing(Pair::volume, Volume.LARGEST_FIRST)
            .thenComparing(pair -> pair.src().name())
            .thenComparing(pair -> pair.dst().name());
}
