package io.rdmawatch.model.cable;

import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import java.util.Optional;

/**
 * Where one end of a cable is plugged in.
 *
 * @param name a device of the fabric, one of this host's devices, or a switch as LLDP names it
 * @param port 0 where only the label is known
 * @param guid only on an InfiniBand fabric
 * @param label on the front panel; for a host's own port, its interface
 */
public record CablePort(String name, int port, Optional<String> guid, Optional<String> label, Optional<String> host) {
    public static CablePort of(LinkEnd end) {
        return new CablePort(
                end.shortName(),
                end.port(),
                Optional.of(Guid.text(end.guid())),
                Optional.of(end.label()).filter(label -> !label.isEmpty()),
                Optional.of(end.host()).filter(host -> !host.isEmpty()));
    }

    /** {@code GUID/PORT} on the fabric, and else {@code NAME/PORT}. */
    public String id() {
        return guid.orElse(name) + "/" + numberOrLabel();
    }

    /** For a table, and as an operator would type it: {@code leaf01/7}. */
    public String brief() {
        return name + "/" + numberOrLabel();
    }

    @Override
    public String toString() {
        return name + " port " + numberOrLabel();
    }

    public String numberOrLabel() {
        return port == 0 ? label.orElse("?") : Integer.toString(port);
    }
}
