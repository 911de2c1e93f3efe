package io.rdmawatch.report.verify;

import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.fabric.Naming;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimFabric;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.testing.VirtualTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A sound fat tree whose shape follows from a seed: with and without rails, in two and three levels, partly filled, and with storage,
 * login and management hosts. It shares no code with the simulator's shapes, and its ports are taken in no order.
 */
final class RandomSite {
    enum Filling {
        FULL,
        LAST_GROUP_HALF,
        EVERY_LEAF_HALF,
        /** The last group's leaves are installed, and its hosts have not come yet. */
        LAST_GROUP_EMPTY
    }

    private static final int PORTS = 64;

    final SimFabric fabric = new SimFabric(new VirtualTime());
    final long seed;
    final Random random;
    final int rails;
    final int levels;
    final Filling filling;

    /** For each group that is as full as the others: its hosts, and for each host its adapters' ports by rail. */
    final List<List<List<SimPort>>> groups = new ArrayList<>();

    final List<SimDevice> leaves = new ArrayList<>();
    final List<SimDevice> spines = new ArrayList<>();
    final List<SimDevice> cores = new ArrayList<>();

    boolean storageOnTheCore;

    private final boolean railOptimised;
    private int hosts;

    RandomSite(long seed) {
        this.seed = seed;
        random = new Random(new SplittableRandom(seed).nextLong());
        rails = pick(List.of(1, 1, 2, 4, 8));
        railOptimised = rails > 2 || (rails == 2 && random.nextBoolean());
        levels = pick(List.of(2, 3));
        filling = pick(List.of(Filling.values()));
        int leavesOfGroup = railOptimised ? rails : 1;
        int groupsOfPod = Math.max(levels == 2 ? 4 : 1, Math.ceilDiv(random.nextInt(5, 9), leavesOfGroup));
        int pods = levels == 2 ? 1 : random.nextInt(3, 5) + (groupsOfPod == 1 ? 1 : 0);
        int spinesOfPod = random.nextInt(3, 7);
        int bundle = levels == 2 && groupsOfPod * leavesOfGroup > 16 ? 1 : random.nextInt(1, 3);
        int slots = pick(List.of(8, 12, 16, 20));
        for (int pod = 0; pod < pods; pod++) {
            List<SimDevice> above = switches("spine", spinesOfPod, spines);
            for (int group = 0; group < groupsOfPod; group++) {
                List<SimDevice> below = switches("leaf", leavesOfGroup, leaves);
                joinAll(below, above, bundle);
                fill(below, slots, pod == pods - 1 && group == groupsOfPod - 1);
            }
        }
        if (levels == 3) {
            addCores(spinesOfPod);
        }
        addServices(spines.subList(0, spinesOfPod), bundle);
    }

    boolean isRailOptimised() {
        return railOptimised;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** The adapters of a compute host of a group that is as full as the others. */
    List<SimPort> anyHost() {
        return pick(pick(groups));
    }

    SimDevice anyLeaf() {
        return pick(anyHost()).farEnd().device;
    }

    /** Its port at the lower end of a cable to one of these. */
    SimPort uplinkOf(SimDevice lower, List<SimDevice> uppers) {
        return pick(lower.ports.stream()
                .filter(port -> port.isLinked() && uppers.contains(port.farEnd().device))
                .toList());
    }

    SimPort freePort(SimDevice device) {
        var free = new ArrayList<>(device.ports);
        free.removeIf(SimPort::isLinked);
        return pick(free);
    }

    void join(SimDevice one, SimDevice other) {
        fabric.plug(freePort(one), freePort(other));
    }

    /** Moves the plug in a port to a free port of a device. */
    void move(SimPort port, SimDevice to) {
        SimPort far = port.farEnd();
        SimPort free = freePort(to);
        fabric.unplug(port);
        fabric.plug(far, free);
    }

    void switchOff(SimDevice device) {
        device.ports.forEach(fabric::unplug);
    }

    SimPort addAdapter(String name, SimDevice leaf) {
        SimDevice adapter = fabric.add(NodeKind.ADAPTER, name, 1);
        join(adapter, leaf);
        return adapter.port(1);
    }

    static String hostOf(SimPort adapter) {
        return Naming.of(NodeKind.ADAPTER, adapter.device.name).host();
    }

    @Override
    public String toString() {
        return "%d adapters a host%s, %d levels, %s, %d leaves, %d spines, %d cores"
                .formatted(
                        rails,
                        railOptimised ? " on rails" : "",
                        levels,
                        filling,
                        leaves.size(),
                        spines.size(),
                        cores.size());
    }

    private void fill(List<SimDevice> below, int slots, boolean last) {
        int count = switch (filling) {
            case FULL -> slots;
            case LAST_GROUP_HALF -> last ? random.nextInt(1, slots / 2 + 1) : slots;
            case EVERY_LEAF_HALF -> slots / 2;
            case LAST_GROUP_EMPTY -> last ? 0 : slots;
        };
        var group = new ArrayList<List<SimPort>>();
        for (int i = 0; i < count; i++) {
            String host = "gpu%04d".formatted(++hosts);
            group.add(IntStream.range(0, rails)
                    .mapToObj(rail -> addAdapter(host + " mlx5_" + rail, below.get(rail % below.size())))
                    .toList());
        }
        if (count == slots || filling == Filling.EVERY_LEAF_HALF) {
            groups.add(group);
        }
    }

    /** Either each core joins one spine of each pod, or every spine. */
    private void addCores(int spinesOfPod) {
        if (random.nextBoolean()) {
            joinAll(spines, switches("core", random.nextInt(3, 6), cores), 1);
            return;
        }
        int coresOfPlane = random.nextInt(2, 5);
        for (int plane = 0; plane < spinesOfPod; plane++) {
            int place = plane;
            joinAll(
                    IntStream.range(0, spines.size())
                            .filter(i -> i % spinesOfPod == place)
                            .mapToObj(spines::get)
                            .toList(),
                    switches("core", coresOfPlane, cores),
                    2);
        }
    }

    /** Storage is slower and has two adapters, on leaves of its own or on free ports of the others. */
    private void addServices(List<SimDevice> above, int bundle) {
        List<SimDevice> homes = leaves.subList(0, 2);
        if (random.nextBoolean()) {
            homes = switches("ioleaf", 2, new ArrayList<>());
            storageOnTheCore = levels == 3 && random.nextInt(3) == 0;
            joinAll(homes, storageOnTheCore ? cores : above, random.nextBoolean() ? bundle : 1);
        }
        for (int i = random.nextInt(storageOnTheCore ? 1 : 0, 9); i > 0; i--) {
            for (int rail = 0; rail < 2; rail++) {
                addAdapter("stor%02d mlx5_%d".formatted(i, rail), homes.get(rail))
                        .trainTo(new LinkRate(4, LinkSpeed.HDR));
            }
        }
        for (int i = random.nextInt(5); i > 0; i--) {
            addAdapter("login" + i + " mlx5_0", pick(leaves));
        }
        if (random.nextBoolean()) {
            addAdapter("ufm1 HCA-1", pick(levels == 3 && random.nextBoolean() ? cores : spines));
        }
    }

    private List<SimDevice> switches(String role, int count, List<SimDevice> ofRole) {
        for (int i = 0; i < count; i++) {
            ofRole.add(fabric.add(NodeKind.SWITCH, "%s%02d".formatted(role, ofRole.size() + 1), PORTS));
        }
        return List.copyOf(ofRole.subList(ofRole.size() - count, ofRole.size()));
    }

    private void joinAll(List<SimDevice> lower, List<SimDevice> upper, int cables) {
        for (int i = 0; i < cables; i++) {
            lower.forEach(one -> upper.forEach(other -> join(one, other)));
        }
    }
}
