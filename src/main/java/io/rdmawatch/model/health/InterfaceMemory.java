package io.rdmawatch.model.health;

import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.Neighbor;
import io.rdmawatch.model.host.NetInterface;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the rules remember of a port's network interfaces.
 *
 * @param neighbors by {@link NetInterface#memberName}, in order
 */
public record InterfaceMemory(Map<String, Neighbor> neighbors, boolean ipoibWasUp) {
    public static final InterfaceMemory NONE = new InterfaceMemory(Map.of(), false);

    public InterfaceMemory {
        neighbors = neighbors.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(neighbors));
    }

    /** With this reading. A switch port is remembered for as long as its interface is the port's. */
    public InterfaceMemory after(HostPort port) {
        List<NetInterface> interfaces = port.network().interfaces();
        var known = new HashMap<String, Neighbor>();
        neighbors.forEach((member, neighbor) -> {
            if (interfaces.isEmpty()
                    || interfaces.stream().anyMatch(each -> each.memberName().equals(member))) {
                known.put(member, neighbor.remembered());
            }
        });
        boolean up = false;
        for (NetInterface each : interfaces) {
            each.neighbor().ifPresent(neighbor -> known.put(each.memberName(), neighbor));
            up |= each.link().orElse(false);
        }
        return new InterfaceMemory(known, port.address().isInfiniBand() && (ipoibWasUp || up));
    }
}
