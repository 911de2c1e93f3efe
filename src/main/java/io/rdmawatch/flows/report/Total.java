package io.rdmawatch.flows.report;

import io.rdmawatch.flows.count.Volume;
import java.util.Comparator;

/** All accepted traffic of one party. */
record Total(Party party, Volume sent, Volume received) {
    static final Comparator<Total> LARGEST_FIRST = Comparator.<Total>comparingDouble(
                    total -> -((double) total.sent().bytes() + total.received().bytes()))
            .thenComparing(total -> total.party().name());

    Total plus(Total other) {
        return new Total(party, sent.plus(other.sent), received.plus(other.received));
    }
}
