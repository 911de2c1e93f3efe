package io.rdmawatch.model.fabric;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What an unmanaged switch says of its chassis. A value that it did not give is empty or null, never zero.
 *
 * @param fanRpm by fan number
 */
public record SwitchHardware(
        Identity identity,
        @Nullable Duration uptime,
        @Nullable Double celsius,
        List<PowerSupply> powerSupplies,
        String fanStatus,
        Map<Integer, Double> fanRpm) {
    public static final SwitchHardware UNKNOWN =
            new SwitchHardware(Identity.UNKNOWN, null, null, List.of(), "", Map.of());

    public static final String OK = "OK";
    public static final String ERROR = "ERROR";

    public record Identity(String partNumber, String serialNumber, String psid, String firmware) {
        public static final Identity UNKNOWN = new Identity("", "", "", "");
    }

    /** Each status is {@link #OK} or {@link #ERROR}, or else it is not known. */
    public record PowerSupply(
            int number,
            String status,
            String dcStatus,
            String fanStatus,
            @Nullable Double watts) {}

    public SwitchHardware {
        powerSupplies = List.copyOf(powerSupplies);
        fanRpm = Collections.unmodifiableSortedMap(new TreeMap<>(fanRpm));
    }
}
