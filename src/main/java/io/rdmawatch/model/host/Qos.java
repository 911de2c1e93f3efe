package io.rdmawatch.model.host;

import java.util.List;
import java.util.stream.Collectors;

/**
 * How an interface treats priorities.
 *
 * @param lossless the priorities that have priority flow control (PFC), in order
 * @param trustsDscp whether a packet's priority comes from its DSCP, and not from its VLAN tag (PCP)
 */
public record Qos(List<Integer> lossless, boolean trustsDscp) {
    public Qos {
        lossless = List.copyOf(lossless);
    }

    /** Such as {@code 3,4}; empty if PFC is off. */
    public String priorities() {
        return lossless.stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    /** Such as {@code PFC on priority 3}. */
    public String pfc() {
        return lossless.isEmpty()
                ? "PFC off"
                : (lossless.size() == 1 ? "PFC on priority " : "PFC on priorities ") + priorities();
    }

    public String trust() {
        return trustsDscp ? "dscp" : "pcp";
    }
}
