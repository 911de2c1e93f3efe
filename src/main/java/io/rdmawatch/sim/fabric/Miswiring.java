package io.rdmawatch.sim.fabric;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.Naming;
import io.rdmawatch.model.fabric.NodeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The installers' mistakes in a rail-optimised fabric, placed by the seed. They raise no error, so only {@code verify} finds them. */
public final class Miswiring {
    private Miswiring() {}

    /** A host with two rails crossed, a host that lacks one, and a leaf that lacks an uplink. Links with other faults are left alone. */
    public static void inject(SimFabric fabric, long seed) {
        var random = new Random(seed);
        List<List<SimPort>> hosts = Majority.groupBy(
                        fabric.devices().stream()
                                .filter(device -> device.kind == NodeKind.ADAPTER)
                                .map(device -> device.port(1))
                                .toList(),
                        port -> Naming.of(NodeKind.ADAPTER, port.device.name).host())
                .values()
                .stream()
                .skip(1)
                .filter(ports -> ports.stream().allMatch(Miswiring::isSound))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(hosts, random);
        if (hosts.size() < 3) {
            return;
        }
        swap(fabric, hosts.get(0).get(0), hosts.get(0).get(1));
        fabric.unplug(hosts.get(1).getLast());
        List<SimPort> uplinks = hosts.get(2).getFirst().farEnd().device.ports.stream()
                .filter(port -> isSound(port) && port.farEnd().device.kind == NodeKind.SWITCH)
                .toList();
        if (uplinks.size() > 1) {
            fabric.unplug(uplinks.get(random.nextInt(uplinks.size())));
        }
    }

    /** Exchanges the plugs in two ports. */
    public static void swap(SimFabric fabric, SimPort one, SimPort other) {
        SimPort far = one.farEnd();
        fabric.plug(one, other.farEnd());
        fabric.plug(other, far);
    }

    private static boolean isSound(SimPort port) {
        return port.isLinked()
                && port.rate.equals(SimPort.FULL_RATE)
                && port.farEnd().device.unresponsiveTo == SimDevice.Unresponsive.NONE
                && Stream.of(Counters.SYMBOL_ERRORS, Counters.LINK_DOWNED)
                        .allMatch(counter -> port.farEnd().counts().applyAsLong(counter) == 0);
    }
}
