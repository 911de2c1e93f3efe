package io.rdmawatch.model.health;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the rules remember of one port.
 *
 * @param label what findings call it
 * @param expected whether it has been seen up
 * @param up whether it was up when last read
 * @param counters by path
 */
public record PortMemory(
        String device,
        int port,
        String label,
        String guid,
        boolean expected,
        boolean up,
        Best best,
        Map<String, CounterMemory> counters,
        List<Held> held) {

    /** The best that the link and the adapter's PCIe slot have been; 0 if never seen. */
    public record Best(double gigabits, int lanes, int pcieLanes) {
        public static final Best NONE = new Best(0, 0, 0);
    }

    /** A finding that outlasts its cause, which was last seen at a time on the {@link NodeMemory#clock}. */
    public record Held(Finding finding, long lastSeen) {}

    public PortMemory {
        counters = Collections.unmodifiableMap(new LinkedHashMap<>(counters));
        held = List.copyOf(held);
    }

    public PortMemory with(boolean nowUp, Map<String, CounterMemory> newCounters, List<Held> newHeld) {
        return new PortMemory(device, port, label, guid, expected, nowUp, best, newCounters, newHeld);
    }
}
