package io.rdmawatch.model.activity;

import java.util.List;
import java.util.OptionalDouble;

/**
 * What a command did to the counters.
 *
 * @param bandwidth the bytes a second that the host offers each way, if the operator has said
 */
public record JobReport(
        List<String> command,
        int exitCode,
        HostActivity activity,
        OptionalDouble bandwidth,
        List<Remark> remarks,
        boolean simulated) {
    /** Something that the figures show. */
    public record Remark(Kind kind, List<String> ports, String text) {}

    public enum Kind {
        NOT_MEASURED,
        NO_TRAFFIC,
        NO_RDMA_OPERATIONS,
        IDLE,
        UNEVEN,
        INCOMPLETE
    }

    public JobReport {
        command = List.copyOf(command);
        remarks = List.copyOf(remarks);
    }
}
