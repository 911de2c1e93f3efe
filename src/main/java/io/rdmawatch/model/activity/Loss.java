package io.rdmawatch.model.activity;

import io.rdmawatch.model.host.HostCounter;
import java.util.Optional;

/** The three totals that sum up a port's trouble, whatever its driver. A counter adds to at most one. */
public enum Loss {
    /** EFA counts packets; other drivers count the events that start a retransmission. */
    RETRANSMITTED,
    DROPPED,
    ERRORS;

    public static Optional<Loss> of(HostCounter counter) {
        return switch (counter.file()) {
            case "retrans_pkts",
                    "roce_adp_retrans",
                    "local_ack_timeout_err",
                    "packet_seq_err",
                    "implied_nak_seq_err",
                    "to_retransmits",
                    "tcpRetransSegs",
                    "RcResend" -> Optional.of(RETRANSMITTED);
            case "rx_drops",
                    "port_xmit_discards",
                    "port_rcv_discards",
                    "out_of_buffer",
                    "rx_roce_discards",
                    "oos_drop_count",
                    "hw_bps_limit_drop_cnt",
                    "hw_pps_limit_drop_cnt" -> Optional.of(DROPPED);
            default -> counter.counterClass().isError() ? Optional.of(ERRORS) : Optional.empty();
        };
    }
}
