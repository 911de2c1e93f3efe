package io.rdmawatch.health.link;

import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.links.Cable;

/** Links that have no cable: to a switch's SHARP aggregation node, and between the chips of one switch or director. */
final class InternalLinks {
    private InternalLinks() {}

    /** With advice about the switch in place of advice about a cable. */
    static Finding advise(Finding finding, Cable link) {
        if (!link.isInternal()
                || !finding.kind()
                        .isAnyOf(
                                FindingKind.LINK_GONE,
                                FindingKind.FLAPPING,
                                FindingKind.LINK_WENT_DOWN,
                                FindingKind.PHYSICAL_ERRORS,
                                FindingKind.THRESHOLD,
                                FindingKind.FEC_CORRECTIONS,
                                FindingKind.HIGH_BER,
                                FindingKind.NARROW,
                                FindingKind.SLOW,
                                FindingKind.MOVED)) {
            return finding;
        }
        return finding.withAction(
                link.a().isAggregationNode()
                        ? "This link is inside " + link.b().shortName() + " and has no cable. "
                                + ofAggregationNode(link.b())
                        : "This link is inside one switch, between " + link.a().shortName() + " and "
                                + link.b().shortName()
                                + ", and has no cable. Look at the switch's log. If the fault goes on, reseat those modules of a director, or have the switch replaced.");
    }

    static String ofAggregationNode(LinkEnd itsSwitch) {
        return "Only SHARP uses the aggregation node. Restart " + itsSwitch.shortName()
                + " at the next chance, and have it replaced if the fault returns.";
    }
}
