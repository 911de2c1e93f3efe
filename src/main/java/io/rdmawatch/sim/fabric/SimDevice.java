package io.rdmawatch.sim.fabric;

import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.source.mad.CounterCapabilities;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A switch, or an adapter with one port for each plane. Its fields are the knobs for injecting faults. */
public final class SimDevice {
    public static final CounterCapabilities MODERN_COUNTERS = new CounterCapabilities(
            CounterCapabilities.EXTENDED_WIDTH | CounterCapabilities.TRANSMIT_WAIT | CounterCapabilities.FEC_COUNTERS,
            CounterCapabilities.EXTENDED_ERRORS);

    public enum Unresponsive {
        NONE,
        /** It can be discovered, but gives no counters. */
        PERFORMANCE,
        /** Its management has hung. It still forwards by LID, but not along directed routes. */
        ALL
    }

    public final NodeKind kind;
    public final List<SimPort> ports;
    public String name;
    public long guid;

    /** 0 for the same as the port GUID. */
    public long nodeGuid;

    public long systemGuid;
    public int vendorId = 0x0002C9;
    public int deviceId;

    public CounterCapabilities counters = MODERN_COUNTERS;
    public Unresponsive unresponsiveTo = Unresponsive.NONE;
    int lid;
    private @Nullable SimFirmware firmware;

    SimDevice(NodeKind kind, String name, long guid, int portCount, SimTime time) {
        this.kind = kind;
        this.name = name;
        this.guid = guid;
        var all = new ArrayList<SimPort>(portCount);
        for (int number = 1; number <= portCount; number++) {
            all.add(new SimPort(this, number, time));
        }
        ports = List.copyOf(all);
    }

    public SimPort port(int number) {
        return ports.get(number - 1);
    }

    public SimFirmware firmware() {
        if (firmware == null) {
            firmware = new SimFirmware();
        }
        return firmware;
    }

    public int lid() {
        return lid;
    }

    boolean hasPort(int number) {
        return number >= 1 && number <= ports.size();
    }
}
