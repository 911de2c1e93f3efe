package io.rdmawatch.model.fabric;

import java.util.List;

/** The counters of a fabric port. Values are kept as the port counts them; {@link #scale} makes bytes of data words. */
public enum FabricCounter {
    TRANSMIT_DATA(Group.BASE, "PortXmitData", "transmit_data_bytes_total", 4),
    RECEIVE_DATA(Group.BASE, "PortRcvData", "receive_data_bytes_total", 4),
    TRANSMIT_PACKETS(Group.BASE, "PortXmitPkts", "transmit_packets_total", 1),
    RECEIVE_PACKETS(Group.BASE, "PortRcvPkts", "receive_packets_total", 1),
    UNICAST_TRANSMIT_PACKETS(Group.BASE, "PortUnicastXmitPkts", "unicast_transmit_packets_total", 1),
    UNICAST_RECEIVE_PACKETS(Group.BASE, "PortUnicastRcvPkts", "unicast_receive_packets_total", 1),
    MULTICAST_TRANSMIT_PACKETS(Group.BASE, "PortMulticastXmitPkts", "multicast_transmit_packets_total", 1),
    MULTICAST_RECEIVE_PACKETS(Group.BASE, "PortMulticastRcvPkts", "multicast_receive_packets_total", 1),
    SYMBOL_ERRORS(Group.BASE, "SymbolErrorCounter", "symbol_error_total", 1),
    LINK_ERROR_RECOVERIES(Group.BASE, "LinkErrorRecoveryCounter", "link_error_recovery_total", 1),
    LINK_DOWNED(Group.BASE, "LinkDownedCounter", "link_downed_total", 1),
    RECEIVE_ERRORS(Group.BASE, "PortRcvErrors", "receive_errors_total", 1),
    REMOTE_PHYSICAL_ERRORS(Group.BASE, "PortRcvRemotePhysicalErrors", "receive_remote_physical_errors_total", 1),
    SWITCH_RELAY_ERRORS(Group.BASE, "PortRcvSwitchRelayErrors", "receive_switch_relay_errors_total", 1),
    TRANSMIT_DISCARDS(Group.BASE, "PortXmitDiscards", "transmit_discards_total", 1),
    TRANSMIT_CONSTRAINT_ERRORS(Group.BASE, "PortXmitConstraintErrors", "transmit_constraint_errors_total", 1),
    RECEIVE_CONSTRAINT_ERRORS(Group.BASE, "PortRcvConstraintErrors", "receive_constraint_errors_total", 1),
    LOCAL_LINK_INTEGRITY_ERRORS(Group.BASE, "LocalLinkIntegrityErrors", "local_link_integrity_errors_total", 1),
    EXCESSIVE_BUFFER_OVERRUNS(Group.BASE, "ExcessiveBufferOverrunErrors", "excessive_buffer_overrun_errors_total", 1),
    VL15_DROPPED(Group.BASE, "VL15Dropped", "vl15_dropped_total", 1),
    TRANSMIT_WAIT(Group.BASE, "PortXmitWait", "transmit_wait_total", 1),
    QP1_DROPPED(Group.BASE, "QP1Dropped", "qp1_dropped_total", 1),

    LOCAL_PHYSICAL_ERRORS(Group.ERROR_DETAILS, "PortLocalPhysicalErrors", "local_physical_errors_total", 1),
    MALFORMED_PACKETS(Group.ERROR_DETAILS, "PortMalformedPktErrors", "malformed_packet_errors_total", 1),
    BUFFER_OVERRUNS(Group.ERROR_DETAILS, "PortBufferOverrunErrors", "buffer_overrun_errors_total", 1),
    // infiniband_exporter's spelling, which dashboards depend on.
    DLID_MAPPING_ERRORS(Group.ERROR_DETAILS, "PortDLIDMappingErrors", "dli_mapping_errors_total", 1),
    VL_MAPPING_ERRORS(Group.ERROR_DETAILS, "PortVLMappingErrors", "vl_mapping_errors_total", 1),
    LOOPING_ERRORS(Group.ERROR_DETAILS, "PortLoopingErrors", "looping_errors_total", 1),

    FEC_CORRECTED_BLOCKS(Group.FEC, "PortFECCorrectableBlockCtr", "fec_corrected_blocks_total", 1),
    FEC_UNCORRECTABLE_BLOCKS(Group.FEC, "PortFECUncorrectableBlockCtr", "fec_uncorrectable_blocks_total", 1);

    /** Counters that are switched on and off together. */
    public enum Group {
        BASE,
        ERROR_DETAILS,
        FEC
    }

    public static final List<FabricCounter> ALL = List.of(values());

    public final Group group;

    /** The name in the InfiniBand specification and in perfquery's output. */
    public final String field;

    public final String metricSuffix;
    public final int scale;

    FabricCounter(Group group, String field, String metricSuffix, int scale) {
        this.group = group;
        this.field = field;
        this.metricSuffix = metricSuffix;
        this.scale = scale;
    }
}
