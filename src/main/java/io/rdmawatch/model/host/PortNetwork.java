package io.rdmawatch.model.host;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.counter.Counter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What is read of a port once a poll, and never in a scrape.
 *
 * @param gids of a RoCE port, as far as this network namespace has their interfaces
 * @param hidden whether its interface is in another network namespace than this process
 */
public record PortNetwork(List<NetInterface> interfaces, List<Gid> gids, boolean hidden) {
    public static final PortNetwork NONE = new PortNetwork(List.of(), List.of(), false);

    public static final String HIDDEN_FIX =
            "in a container, use the host's network (the chart's node.hostNetwork, or --network host)";

    public PortNetwork {
        interfaces = List.copyOf(interfaces);
        gids = List.copyOf(gids);
    }

    /** One sentence on what cannot be seen of this host; empty if all can. */
    public static Optional<String> hiddenIn(HostSnapshot host) {
        var ports = new ArrayList<String>();
        for (HostDevice device : host.devices()) {
            device.ports().stream()
                    .filter(port -> port.network().hidden())
                    .forEach(port -> ports.add(device.label(port)));
        }
        return ports.isEmpty()
                ? Optional.empty()
                : Optional.of("pause, FEC and module data of " + Wording.list(ports) + " cannot be seen, since "
                        + (ports.size() == 1 ? "its interface is" : "their interfaces are")
                        + " in another network namespace");
    }

    /** The GID that a job would use: the first routable one, and IPv4 before IPv6, as NCCL chooses. */
    public Optional<Gid> routableGid() {
        return gids.stream().filter(Gid::isRoutable).min(Comparator.comparing(gid -> !gid.isIpv4()));
    }

    /** The members of a bond that a finding's text names, or else all interfaces. */
    public List<NetInterface> concernedBy(String text) {
        Set<String> members =
                concerned(interfaces.stream().map(NetInterface::memberName).toList(), text);
        return interfaces.stream()
                .filter(each -> members.contains(each.memberName()))
                .toList();
    }

    /** The same among {@link NetInterface#memberName}s. */
    public static Set<String> concerned(Collection<String> members, String text) {
        var named = new HashSet<>(List.of(text.split("[ ,;:()]+", -1)));
        named.retainAll(members);
        named.remove("");
        return named.isEmpty() ? Set.copyOf(members) : named;
    }

    /** The interface that counts this. */
    public Optional<NetInterface> ownerOf(Counter counter) {
        String member = counter.member();
        return interfaces.stream()
                .filter(each -> each.memberName().equals(member))
                .findFirst();
    }
}
