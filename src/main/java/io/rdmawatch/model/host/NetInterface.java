package io.rdmawatch.model.host;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * The physical network interface of a port, or one member of its bond. Its statistics are among the port's counters.
 *
 * @param link empty if it is not known
 * @param downReason why it has no link, where the driver says so
 * @param problem why the kernel gave no statistics
 */
public record NetInterface(
        String name,
        boolean member,
        Optional<Boolean> link,
        OptionalInt mtu,
        Optional<String> downReason,
        Optional<Qos> qos,
        Optional<Neighbor> neighbor,
        Optional<String> problem) {

    /** What {@link Counter#member} is for its counters. */
    public String memberName() {
        return member ? name : "";
    }

    public boolean isDown() {
        return !link.orElse(true);
    }

    public NetInterface withNeighbor(Optional<Neighbor> far) {
        return new NetInterface(name, member, link, mtu, downReason, qos, far, problem);
    }
}
