package io.rdmawatch.health.link;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.cable.CableHistory;
import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.cable.Installation;
import io.rdmawatch.model.cable.PortReading;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.LinkEnd;
import java.util.Optional;

/** What the registers last said of the ends of links, and the history of their serial numbers. */
record CableFacts(CableContext context, Optional<CableSurvey> survey, FabricSnapshot sweep) {
    /** Empty unless cables are read. */
    static Optional<CableFacts> in(Observation now) {
        return now.part(CableContext.class)
                .map(context -> new CableFacts(
                        context,
                        now.part(CableSurvey.class),
                        now.part(FabricSnapshot.class).orElseThrow()));
    }

    CableHistory history() {
        return context.history();
    }

    Optional<PortReading> reading(LinkEnd end) {
        return survey.flatMap(read -> read.port(end.id()));
    }

    /** The same, but only if the port was read after its link last went down or came up. */
    Optional<PortReading> currentReading(LinkEnd end) {
        int row = sweep.topology().rowOf(end.id());
        return reading(end)
                .filter(port -> row >= 0 && !PortReading.LinkMark.of(sweep, row).differsFrom(port.link()));
    }

    Optional<Transceiver> module(LinkEnd end) {
        return reading(end).map(PortReading::module);
    }

    /** The last one read, also while the port does not respond. Empty text for an empty cage. */
    String serialNumber(LinkEnd end) {
        return reading(end)
                .map(PortReading::serialNumber)
                .filter(read -> !read.isEmpty())
                .or(() -> history().current(end.id()).map(Installation::serialNumber))
                .orElse("");
    }

    boolean isOnePiece(LinkEnd end) {
        return module(end).filter(module -> module.kind().isOnePiece()).isPresent();
    }

    /** For a sentence: {@code module MT2301FT01234 (MMA4Z00-NS) in leaf01 port 7}. */
    String partIn(LinkEnd end) {
        return module(end).map(Transceiver::title).orElse("the module") + " in " + end;
    }
}
