package io.rdmawatch.model.counter;

import java.util.List;

/** The rows that code names. Any other counter needs no constant. */
public final class Counters {
    public static final Counter TRANSMIT_DATA = named("PortXmitData");
    public static final Counter RECEIVE_DATA = named("PortRcvData");
    public static final Counter SYMBOL_ERRORS = named("SymbolErrorCounter");
    public static final Counter LINK_DOWNED = named("LinkDownedCounter");
    public static final Counter RECEIVE_ERRORS = named("PortRcvErrors");
    public static final Counter REMOTE_PHYSICAL_ERRORS = named("PortRcvRemotePhysicalErrors");
    public static final Counter TRANSMIT_DISCARDS = named("PortXmitDiscards");
    public static final Counter TRANSMIT_WAIT = named("PortXmitWait");
    public static final Counter QP1_DROPPED = named("QP1Dropped");
    public static final Counter FEC_CORRECTED_BLOCKS = named("PortFECCorrectableBlockCtr");
    public static final Counter CARRIER_DOWN =
            CounterCatalogue.describe(CounterFolder.NETDEV, "carrier_down_count", false);
    public static final Counter EFA_NO_COMPLETION =
            CounterCatalogue.describe(CounterFolder.DEVICE, "no_completion_cmds", true);

    /** The errors of a link that MADs give. */
    public static final List<Counter> LINK_ERRORS =
            CounterCatalogue.onFabric().stream().filter(Counter::isLinkError).toList();

    private Counters() {}

    /** A fabric counter that must be in the catalogue. */
    public static Counter named(String specName) {
        return CounterCatalogue.bySpecName(specName).orElseThrow(() -> new IllegalArgumentException(specName));
    }
}
