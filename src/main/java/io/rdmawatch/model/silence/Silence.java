package io.rdmawatch.model.silence;

import io.rdmawatch.model.finding.Finding;
import java.time.Instant;
import java.util.List;

/**
 * What an operator has said must not drain or alert, and until when.
 *
 * @param what its target in words
 */
public record Silence(String id, String what, Cover cover, Instant from, Instant until, String comment) {
    /**
     * What it covers.
     *
     * @param devices the GUIDs of switches
     * @param ports of the fabric as GUID/PORT, and of this node as DEVICE/PORT
     * @param thisNode whether it covers the own verdict of the node that stores it
     */
    public record Cover(List<String> hosts, List<String> devices, List<String> ports, boolean thisNode) {
        public static final Cover THIS_NODE = new Cover(List.of(), List.of(), List.of(), true);
    }

    public Finding.Silenced mark() {
        return new Finding.Silenced(id, until, comment);
    }

    public Silence endingAt(Instant end) {
        return new Silence(id, what, cover, from, end, comment);
    }
}
