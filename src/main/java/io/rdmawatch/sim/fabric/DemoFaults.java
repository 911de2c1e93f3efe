package io.rdmawatch.sim.fabric;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.NodeKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The faults of the demo, placed by the seed. */
public final class DemoFaults {
    private DemoFaults() {}

    /** A noisy cable, a flapping link, a link at half width, a switch that gives no counters, a dirty lane and a hot module. */
    public static void inject(SimFabric fabric, long seed) {
        var random = new Random(seed);
        List<SimDevice> switches = fabric.devices().stream()
                .filter(device -> device.kind == NodeKind.SWITCH)
                .toList();
        SimDevice unresponsive = switches.getLast();
        unresponsive.unresponsiveTo = SimDevice.Unresponsive.PERFORMANCE;

        List<SimPort> hostLinks = linksOf(switches, NodeKind.ADAPTER, unresponsive, random);
        List<SimPort> trunks = linksOf(switches, NodeKind.SWITCH, unresponsive, random);
        hostLinks.removeIf(port -> port.farEnd().device.equals(fabric.local()));
        if (!hostLinks.isEmpty()) {
            SimPort noisy = hostLinks.removeLast();
            noisy.raiseSinceZero(Counters.SYMBOL_ERRORS, 140);
            noisy.raiseSinceZero(Counters.RECEIVE_ERRORS, 13);
            noisy.raiseSinceZero(Counters.named("PortLocalPhysicalErrors"), 13);
            noisy.raiseSinceZero(Counters.FEC_CORRECTED_BLOCKS, 40_000);
            IntStream.range(0, SimReceiver.LANES)
                    .forEach(lane -> noisy.receiver().setRawBer(lane, 1e-7));
            noisy.raiseSinceZero(Counters.named("PortFECUncorrectableBlockCtr"), 13);
        }
        if (!hostLinks.isEmpty()) {
            SimPort narrow = hostLinks.removeLast();
            narrow.trainTo(new LinkRate(2, SimPort.FULL_RATE.speed()));
            narrow.carry(0.6, 0.6, 0);
        }
        if (!trunks.isEmpty()) {
            SimPort flapping = trunks.getLast();
            flapping.raiseSinceZero(Counters.LINK_DOWNED, 0.3);
            flapping.farEnd().raiseSinceZero(Counters.LINK_DOWNED, 0.3);
        }
        if (!hostLinks.isEmpty()) {
            hostLinks.removeLast().farEnd().receiver().soil(2, 5.5, 8e-6);
        }
        if (!hostLinks.isEmpty()) {
            requireNonNull(hostLinks.removeLast().farEnd().receiver().module).celsius = 83.5;
        }
    }

    /** Makes a share of the devices, never the local one, give no counters. */
    public static void makeUnresponsive(SimFabric fabric, double share, long seed) {
        var others =
                new ArrayList<>(fabric.devices().subList(1, fabric.devices().size()));
        Collections.shuffle(others, new Random(seed));
        others.subList(0, (int) Math.round(others.size() * share))
                .forEach(device -> device.unresponsiveTo = SimDevice.Unresponsive.PERFORMANCE);
    }

    private static List<SimPort> linksOf(List<SimDevice> switches, NodeKind farKind, SimDevice avoided, Random random) {
        List<SimPort> ports = switches.stream()
                .flatMap(device -> device.ports.stream())
                .filter(port -> port.isLinked() && port.farEnd().device.kind == farKind)
                .filter(port ->
                        !port.device.equals(avoided) && !port.farEnd().device.equals(avoided))
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(ports, random);
        return ports;
    }
}
