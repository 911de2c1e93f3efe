package io.rdmawatch.model.links;

import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.finding.Subject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A link that has been seen. An adapter's end comes first, and otherwise the lower GUID.
 *
 * @param bestRate the best that it has been seen to run at
 */
public record Cable(LinkEnd a, LinkEnd b, @Nullable LinkRate bestRate) {
    public static Cable between(LinkEnd one, LinkEnd other, @Nullable LinkRate rate) {
        int order = one.kind() == other.kind()
                ? one.id().compareTo(other.id())
                : one.kind().compareTo(other.kind());
        return order <= 0 ? new Cable(one, other, rate) : new Cable(other, one, rate);
    }

    /** Each link once. Where twins with one GUID give a port two links, the first counts. */
    public static List<Cable> allIn(Topology topology) {
        var cables = new ArrayList<Cable>();
        Set<PortId> cabled = HashSet.newHashSet(topology.rows());
        for (FabricDevice device : topology.devices()) {
            for (FabricPort port : device.ports()) {
                PortId peer = port.peer();
                int far = peer == null ? -1 : topology.indexOf(peer.guid());
                if (peer != null && far >= 0 && !cabled.contains(peer) && cabled.add(device.idOf(port))) {
                    cabled.add(peer);
                    cables.add(between(
                            topology.end(device, port.number()),
                            topology.end(topology.devices().get(far), peer.port()),
                            port.rate()));
                }
            }
        }
        return cables;
    }

    public List<LinkEnd> ends() {
        return List.of(a, b);
    }

    /** Whether it runs inside one switch or director, and so is no real cable. */
    public boolean isInternal() {
        String chassis = a.naming().chassis();
        return a.isAggregationNode()
                || b.isAggregationNode()
                || (a.guid() != b.guid()
                        && !chassis.isEmpty()
                        && chassis.equals(b.naming().chassis()));
    }

    public Subject subject() {
        return new Subject.Link(a, b);
    }
}
