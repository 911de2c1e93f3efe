package io.rdmawatch.sim.fabric;

import io.rdmawatch.model.fabric.NodeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Builds a non-blocking fat tree with traffic on every link: two levels up to 2,048 adapters, and three above. */
public final class FatTree {
    /** What three levels of 64-port switches can join within a subnet's 49,151 LIDs. */
    public static final int MAX_ADAPTERS = 45_000;

    private final SimFabric fabric;
    private final SplittableRandom random;

    /** Half of a switch's ports: so many go down, and so many up. */
    private final int half;

    private FatTree(SimTime time, int adapters, long seed) {
        fabric = new SimFabric(time);
        random = new SplittableRandom(seed);
        half = adapters <= 128 ? 8 : adapters <= 512 ? 16 : 32;
    }

    /** Hosts named node001 and so on. Every host's first adapter is plugged into the next free port, then every second one. */
    public static SimFabric build(int hosts, int adaptersPerHost, long seed, SimTime time) {
        var tree = new FatTree(time, hosts * adaptersPerHost, seed);
        var adapters = new ArrayList<SimPort>();
        for (int rail = 0; rail < adaptersPerHost; rail++) {
            for (int host = 1; host <= hosts; host++) {
                adapters.add(tree.fabric
                        .add(NodeKind.ADAPTER, numbered("node", host, Math.max(hosts, 100)) + " mlx5_" + rail, 1)
                        .port(1));
            }
        }
        tree.joinAll(adapters);
        return tree.fabric;
    }

    /**
     * A GPU cluster with hosts named gpu001 and so on. They form groups, and adapter k of every host of a group goes to
     * the group's leaf k: with four rails, leaf01 to leaf04 serve the first group.
     */
    public static SimFabric railOptimised(int hosts, int rails, long seed, SimTime time) {
        var tree = new FatTree(time, hosts * rails, seed);
        var adapters = new ArrayList<SimPort>();
        for (int i = 0; i < hosts * rails; i++) {
            String name = numbered("gpu", i / rails + 1, Math.max(hosts, 100)) + " mlx5_" + i % rails;
            adapters.add(tree.fabric.add(NodeKind.ADAPTER, name, 1).port(1));
        }
        List<SimDevice> leaves = tree.switches("leaf", Math.ceilDiv(hosts, tree.half) * rails);
        for (int i = 0; i < adapters.size(); i++) {
            int host = i / rails;
            tree.cable(
                    adapters.get(i),
                    leaves.get(host / tree.half * rails + i % rails).port(host % tree.half + 1));
        }
        // A power of two, so that every leaf has as many cables to one spine as to another.
        tree.joinLeaves(leaves, Math.max(1, Integer.highestOneBit(leaves.size() - 1)));
        return tree.fabric;
    }

    private void joinAll(List<SimPort> adapters) {
        List<SimDevice> leaves = switches("leaf", Math.ceilDiv(adapters.size(), half));
        for (int i = 0; i < adapters.size(); i++) {
            cable(adapters.get(i), leaves.get(i / half).port(i % half + 1));
        }
        joinLeaves(leaves, Math.ceilDiv(leaves.size(), 2));
    }

    private void joinLeaves(List<SimDevice> leaves, int spinesOfTwoLevels) {
        if (leaves.size() <= 2 * half) {
            spread(leaves, switches("spine", spinesOfTwoLevels));
            return;
        }
        List<SimDevice> spines = switches("spine", Math.ceilDiv(leaves.size(), half) * half);
        for (int first = 0; first < leaves.size(); first += half) {
            spread(leaves.subList(first, Math.min(first + half, leaves.size())), spines.subList(first, first + half));
        }
        spread(spines, switches("core", spines.size() / 2));
    }

    /** Deals the upper half of each lower switch's ports out to the upper switches in turn. */
    private void spread(List<SimDevice> lower, List<SimDevice> upper) {
        for (int i = 0; i < lower.size() * half; i++) {
            cable(
                    lower.get(i / half).port(half + i % half + 1),
                    upper.get(i % upper.size()).port(i / upper.size() + 1));
        }
    }

    private List<SimDevice> switches(String role, int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> fabric.add(NodeKind.SWITCH, numbered(role, number, Math.max(count, 10)), 2 * half))
                .toList();
    }

    private void cable(SimPort one, SimPort other) {
        fabric.plug(one, other);
        // The ranks of a job send about as much as each other.
        double out = one.device.kind == NodeKind.ADAPTER ? random.nextDouble(0.35, 0.6) : random.nextDouble(0.05, 0.65);
        one.carry(out, random.nextDouble(0.05, 0.65), random.nextDouble(1.5));
    }

    private static String numbered(String role, int number, int maxValue) {
        String digits = Integer.toString(number);
        return role + "0".repeat(Integer.toString(maxValue).length() - digits.length()) + digits;
    }
}
