package io.rdmawatch.model.cable;

import java.time.Instant;
import java.util.Optional;

/**
 * One module's stay in one port.
 *
 * @param port its {@link CablePort#id}
 * @param portName that port for a sentence, as it was named then
 * @param removed empty while it is taken to be there
 * @param lastFault when its link last had errors or flapped
 */
public record Installation(
        String port,
        String portName,
        String serialNumber,
        String partNumber,
        Instant firstSeen,
        Optional<Instant> removed,
        Optional<Instant> lastFault) {
    public Installation withRemoved(Optional<Instant> time) {
        return new Installation(port, portName, serialNumber, partNumber, firstSeen, time, lastFault);
    }

    public Installation withFault(Instant time) {
        return new Installation(port, portName, serialNumber, partNumber, firstSeen, removed, Optional.of(time));
    }
}
