package io.rdmawatch.model.cable;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * All that is known of one end of a cable.
 *
 * @param readAt when its module was read
 * @param history the modules that this port has had, and the other ports that its module has been in; latest first
 * @param problem why something is absent
 */
public record CableEnd(
        @JsonUnwrapped CablePort port,
        Optional<Transceiver> module,
        Optional<Instant> readAt,
        Optional<SignalQuality> signal,
        Optional<LinkDownReason> lastLinkDown,
        Optional<DeviceFirmware> firmware,
        List<Installation> history,
        Optional<String> problem) {

    /** Of the switch or adapter. The PSID names the board that a firmware image is for. */
    public record DeviceFirmware(String version, String psid) {}

    public CableEnd {
        history = List.copyOf(history);
    }

    /** An end that could not be read, and why. */
    public static CableEnd unread(CablePort port, Optional<String> problem) {
        return new CableEnd(
                port,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of(),
                problem);
    }

    /** Empty if it is not known. */
    public String serialNumber() {
        return module.map(Transceiver::serialNumber).orElse("");
    }
}
