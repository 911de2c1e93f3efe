package io.rdmawatch.model.host;

import io.rdmawatch.model.cable.Transceiver;
import java.time.Instant;
import java.util.Optional;

/** The module of one network interface, or else why it was not read. */
public record ModuleReading(Instant readAt, Optional<Transceiver> transceiver, Optional<String> problem) {
    public static final String NEEDS_CAPABILITY = "reading a module needs CAP_NET_ADMIN";

    public static final String CAPABILITY_FIX =
            "use sudo, the unit's drop-in examples/modules.conf, or the chart's node.readModules";

    public static ModuleReading of(Instant time, Transceiver transceiver) {
        return new ModuleReading(time, Optional.of(transceiver), Optional.empty());
    }

    public static ModuleReading unread(Instant time, String problem) {
        return new ModuleReading(time, Optional.empty(), Optional.of(problem));
    }

    public boolean lacksCapability() {
        return problem.equals(Optional.of(NEEDS_CAPABILITY));
    }
}
