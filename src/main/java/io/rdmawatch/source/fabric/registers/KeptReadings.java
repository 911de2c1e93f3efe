package io.rdmawatch.source.fabric.registers;

import io.rdmawatch.model.cable.CableEnd;
import io.rdmawatch.model.cable.CableSurvey;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is kept of a device's cables between rounds, also while it does not respond. */
final class KeptReadings {
    CableEnd.@Nullable DeviceFirmware firmware;
    Map<Integer, PortErrand.Result> ports = Map.of();
    CableSurvey.Access access = CableSurvey.Access.UNRESPONSIVE;
    String problem = "";

    /** Empty if it is not known. */
    String serialNumberIn(int port) {
        PortErrand.Result result = ports.get(port);
        return result == null ? "" : result.reading().serialNumber();
    }

    /** Tells each port the serial number at the other end of its link. */
    void face(IntFunction<String> farSerialNumber) {
        var told = new HashMap<>(ports);
        told.replaceAll((port, result) -> result.facing(farSerialNumber.apply(port)));
        ports = Map.copyOf(told);
    }

    /** Nothing old is passed off as new: a device that failed its last visit shows no reading. */
    CableSurvey.Device shown() {
        return access == CableSurvey.Access.READ
                ? new CableSurvey.Device(
                        access,
                        problem,
                        firmware,
                        ports.entrySet().stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey,
                                        each -> each.getValue().reading())))
                : CableSurvey.Device.unread(access, problem);
    }
}
