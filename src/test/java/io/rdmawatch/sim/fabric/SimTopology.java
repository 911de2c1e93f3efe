package io.rdmawatch.sim.fabric;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.PortState;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.fabric.DeviceReading;
import io.rdmawatch.model.fabric.Discovery;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.LinkAbilities;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.fabric.NodeDetails;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortCounters;
import io.rdmawatch.model.fabric.SubnetManager;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.fabric.Topology;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a sweep of a simulated fabric would find, without the time that its MADs take. */
public final class SimTopology {
    private SimTopology() {}

    /** Devices without a link are not found. */
    public static FabricSnapshot of(SimFabric fabric) {
        return FabricSnapshot.unread(discover(fabric, Instant.EPOCH, _ -> LinkAbilities.UNKNOWN));
    }

    /** With what ports support, and the counters of modern devices that all respond. */
    public static FabricSnapshot withCounters(SimFabric fabric, SweepScope scope) {
        var abilities = new HashMap<LinkRate, LinkAbilities>();
        Discovery discovery = discover(
                fabric, fabric.time().instant(), port -> abilities.computeIfAbsent(port.best, SimTopology::upTo));
        Topology topology = discovery.topology();
        var widths = new LinkedHashMap<Counter, Integer>();
        SimDevice.MODERN_COUNTERS.fields().stream()
                .filter(field ->
                        scope.wants(NodeKind.SWITCH, field.counter().onFabric().group()))
                .forEach(field ->
                        widths.putIfAbsent(field.counter(), field.position().bits()));
        var counters = new PortCounters.Builder(topology.rows());
        fabric.devices().stream()
                .flatMap(device -> device.ports.stream())
                .filter(SimPort::isLinked)
                .forEach(port -> {
                    int row = topology.rowOf(port.id());
                    ToLongFunction<Counter> counts = port.counts();
                    widths.forEach((counter, bits) -> counters.set(
                            row,
                            counter,
                            Math.min(
                                    counts.applyAsLong(counter), bits == Long.SIZE ? Long.MAX_VALUE : (1L << bits) - 1),
                            bits));
                });
        return new FabricSnapshot(
                discovery.at(),
                Duration.ZERO,
                scope,
                discovery,
                counters.build(),
                Collections.nCopies(topology.devices().size(), new DeviceReading(Attempt.ok(Duration.ZERO), null)),
                new SubnetManager.Master(fabric.manager().guid, fabric.manager().lid()),
                OptionalLong.empty());
    }

    private static LinkAbilities upTo(LinkRate best) {
        return new LinkAbilities(
                Stream.of(1, 2, 4).filter(lanes -> lanes <= best.lanes()).collect(Collectors.toSet()),
                EnumSet.range(LinkSpeed.SDR, best.speed()));
    }

    private static Discovery discover(SimFabric fabric, Instant time, Function<SimPort, LinkAbilities> abilities) {
        List<FabricDevice> devices = fabric.devices().stream()
                .filter(device -> device.ports.stream().anyMatch(SimPort::isLinked))
                .map(device -> new FabricDevice(
                        device.kind,
                        device.guid,
                        device.guid,
                        device.lid(),
                        device.name,
                        device.ports.stream()
                                .map(port -> found(port, abilities.apply(port)))
                                .toList(),
                        false,
                        new NodeDetails(device.systemGuid, device.deviceId, 0)))
                .toList();
        return new Discovery(new Topology(devices, List.of()), time, Duration.ZERO, 0, 0, "");
    }

    private static FabricPort found(SimPort port, LinkAbilities abilities) {
        return port.isLinked()
                ? new FabricPort(
                        port.number,
                        port.stateWhenLinked,
                        PhysicalState.LINK_UP,
                        port.rate,
                        abilities,
                        port.farEnd().id())
                : new FabricPort(port.number, PortState.DOWN, PhysicalState.POLLING, null, abilities, null);
    }
}
