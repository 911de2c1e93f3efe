package io.rdmawatch.output.cloudwatch;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** An EFA port counter under Container Insights' name. Each constant is its sysfs file in upper case. */
enum EfaMetric {
    RX_BYTES(true),
    TX_BYTES(true),
    RX_DROPS(true),
    RDMA_READ_BYTES(true),
    RDMA_WRITE_BYTES(true),
    RDMA_WRITE_RECV_BYTES(true),
    RETRANS_BYTES(true),
    RETRANS_PKTS(true),
    RETRANS_TIMEOUT_EVENTS(true),
    IMPAIRED_REMOTE_CONN_EVENTS(true),
    UNRESPONSIVE_REMOTE_EVENTS(true),
    RX_PKTS(false),
    TX_PKTS(false),
    SEND_BYTES(false),
    SEND_WRS(false),
    RECV_BYTES(false),
    RECV_WRS(false),
    RDMA_READ_WRS(false),
    RDMA_READ_WR_ERR(false),
    RDMA_READ_RESP_BYTES(false),
    RDMA_WRITE_WRS(false),
    RDMA_WRITE_WR_ERR(false);

    final String file = name().toLowerCase(Locale.ROOT);

    /** Whether AWS's own agent sends it. */
    private final boolean standard;

    EfaMetric(boolean standard) {
        this.standard = standard;
    }

    static List<EfaMetric> chosen(boolean all) {
        return Stream.of(values()).filter(metric -> all || metric.standard).toList();
    }

    String nameAt(Level level) {
        return level.word() + "_efa_" + (this == RX_DROPS ? "rx_dropped" : file);
    }

    /** Also for increases, as AWS has it: an alarm that names a unit sees no other. */
    String unit() {
        return file.endsWith("_bytes") ? "Bytes/Second" : "Count/Second";
    }
}
