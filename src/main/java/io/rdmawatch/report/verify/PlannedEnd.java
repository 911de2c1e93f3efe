package io.rdmawatch.report.verify;

import io.rdmawatch.model.cabling.Termination;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.PortId;
import java.util.Optional;

/**
 * One end of a planned cable, looked up on the fabric.
 *
 * @param id made up for a port that is not on the fabric
 * @param box as {@link Faults#boxOf} gives it; for a device that is not there, from its name
 * @param device its name without the adapter's, and with a director's module
 * @param isHost a guess for a device that is not there
 */
record PlannedEnd(
        Termination written,
        State state,
        PortId id,
        Optional<LinkEnd> found,
        String box,
        String device,
        String port,
        boolean isHost) {
    enum State {
        PRESENT,
        NO_DEVICE,
        /** Its host is on the fabric. */
        NO_ADAPTER,
        /** The fabric knows no port by such a name, as with {@code ib0} or {@code eth0}. */
        FOREIGN_NAME,
        /** Several ports go by that name. */
        AMBIGUOUS,
        /** The switch is there, and the label fits none of its ports. */
        NO_SUCH_PORT
    }

    boolean is(State other) {
        return state == other;
    }
}
