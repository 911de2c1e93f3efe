package io.rdmawatch.model.host;

import io.rdmawatch.model.cable.LinkDownReason;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The physical network interface of a port, or one member of its bond. Its statistics are among the port's counters.
 *
 * @param link empty if it is not known
 * @param downReason why it has no link, where the driver says so
 * @param module empty unless its driver reads modules
 * @param problem why the kernel gave no statistics
 */
public record NetInterface(
        String name,
        boolean member,
        Optional<Boolean> link,
        OptionalInt mtu,
        Optional<LinkDownReason> downReason,
        Optional<Qos> qos,
        Optional<Neighbor> neighbor,
        Optional<ModuleReading> module,
        Optional<String> problem) {

    /** What {@link Counter#member} is for its counters. */
    public String memberName() {
        return member ? name : "";
    }

    public boolean isDown() {
        return !link.orElse(true);
    }
}
