package io.rdmawatch.report.verify;

import io.rdmawatch.model.cabling.CablingComparison.Ends;
import io.rdmawatch.model.cabling.Plan;
import java.util.List;
import java.util.stream.Stream;

/** A row of the plan, looked up on the fabric. A host's end comes first. */
record PlannedCable(Plan.Row row, PlannedEnd a, PlannedEnd b) {
    static PlannedCable of(Plan.Row row, PlannedEnd one, PlannedEnd other) {
        return other.isHost() && !one.isHost() ? new PlannedCable(row, other, one) : new PlannedCable(row, one, other);
    }

    List<PlannedEnd> ends() {
        return List.of(a, b);
    }

    Ends ports() {
        return new Ends(a.id(), b.id());
    }

    PlannedEnd opposite(PlannedEnd end) {
        return end.id().equals(a.id()) ? b : a;
    }

    boolean has(PlannedEnd.State state) {
        return a.is(state) || b.is(state);
    }

    Stream<String> hosts() {
        return ends().stream().filter(PlannedEnd::isHost).map(PlannedEnd::device);
    }
}
