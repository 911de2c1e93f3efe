package io.rdmawatch.sim.fabric;

import io.rdmawatch.model.fabric.SwitchHardware;
import io.rdmawatch.source.mad.Register;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** How a simulated device treats access registers. Its fields are the knobs. */
public final class SimFirmware {
    public static final int NO_SUCH_REGISTER = 0x0014;

    public enum Support {
        FULL,
        /** It has the vendor class, but reads registers only with Set. */
        WITHOUT_GET,
        /** As with a VS_Key. */
        UNRESPONSIVE
    }

    public Support support = Support.FULL;
    public Set<Register> refused = Set.of();

    /** Older firmware gives whole dBm whatever is asked. */
    public boolean givesMicrowatts = true;

    /** Else it takes an InfiniBand port number for one of its own. */
    public boolean knowsIbPorts = true;

    public List<Integer> version = List.of(28, 39, 1002);
    public String psid = "SIM_0000000002";

    /** What a switch says of its chassis, its firmware included. */
    public Supplier<SwitchHardware> chassis = () -> SwitchHardware.UNKNOWN;
}
