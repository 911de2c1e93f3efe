package io.rdmawatch.model.cabling;

import io.rdmawatch.model.Majority;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the levels of a tree of switches from its cables alone, since names follow no rule. */
public final class Levels {
    /** A switch whose neighbour, or the usual leaf, has so many times its adapters may be a spine that carries a few service nodes. */
    private static final int LEAF_RATIO = 4;

    /** From a leaf over the core to a leaf of another pod. */
    private static final int HOPS_ACROSS_THE_CORE = 4;

    private record Uppers(int ofLevel, Set<Long> switches) {}

    /** Without the cables that stay within a level or skip one. */
    private final Map<Long, Set<Long>> tree;

    private final Map<Long, Integer> hops;
    private final ToIntFunction<Long> adapters;
    private final Map<Uppers, Boolean> cabledAlike = new HashMap<>();

    private Levels(Map<Long, Set<Long>> neighbours, ToIntFunction<Long> adapters) {
        this.adapters = adapters;
        Set<Long> busyLeaves = busyLeaves(neighbours, adapters);
        tree = Bipartition.cablesAcross(neighbours, busyLeaves);
        hops = walk(busyLeaves, tree, _ -> true);
    }

    /** 0 for a leaf, else the hops to the nearest one. A switch that reaches no leaf has no entry. */
    public static Map<Long, Integer> of(Map<Long, Set<Long>> neighbours, ToIntFunction<Long> adapters) {
        return new Levels(neighbours, adapters).find();
    }

    /** The hops to each switch that can be reached through those allowed. */
    public static Map<Long, Integer> walk(
            Collection<Long> starts, Map<Long, Set<Long>> neighbours, Predicate<Long> allowed) {
        var hops = new HashMap<Long, Integer>();
        starts.forEach(start -> hops.put(start, 0));
        var queue = new ArrayDeque<>(starts);
        while (!queue.isEmpty()) {
            long guid = queue.removeFirst();
            for (long next : neighbours.getOrDefault(guid, Set.of())) {
                if (allowed.test(next) && hops.putIfAbsent(next, hops.getOrDefault(guid, 0) + 1) == null) {
                    queue.addLast(next);
                }
            }
        }
        return hops;
    }

    private static Set<Long> busyLeaves(Map<Long, Set<Long>> neighbours, ToIntFunction<Long> adapters) {
        // That of the median adapter's switch.
        int[] counts = neighbours.keySet().stream()
                .mapToInt(adapters)
                .flatMap(count -> IntStream.range(0, count).map(_ -> count))
                .sorted()
                .toArray();
        int usual = counts.length == 0 ? 0 : counts[counts.length / 2];
        return neighbours.entrySet().stream()
                .filter(each -> {
                    int own = adapters.applyAsInt(each.getKey());
                    IntSummaryStatistics others =
                            each.getValue().stream().mapToInt(adapters).summaryStatistics();
                    return own * LEAF_RATIO > Math.max(usual, others.getMax())
                            && (others.getCount() < 2 || own * 3 >= others.getAverage() * 2);
                })
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private Map<Long, Integer> find() {
        Map<Long, Integer> levels =
                walk(hops.keySet().stream().filter(this::isLeaf).toList(), tree, _ -> true);
        // What has hosts and seems to be above the core is a leaf that hangs on it.
        levels.replaceAll((guid, level) -> level > 2 && !isBare(guid) ? 0 : level);
        return levels;
    }

    private boolean isLeaf(long guid) {
        int distance = hopsTo(guid);
        return distance == 0
                || (distance == 2 && isCabledLikeOneAt(0, around(guid)))
                // In a pod without hosts, the spines have the cores of the others.
                || (distance == HOPS_ACROSS_THE_CORE
                        && around(guid).stream().allMatch(spine -> isCabledLikeOneAt(1, coresOf(spine))))
                // A core switch with a management host has twins without any.
                || (distance % 2 == 0
                        && !isBare(guid)
                        && !haveOneInCommon(around(guid), other -> hopsTo(other) == distance && isBare(other)));
    }

    private boolean isCabledLikeOneAt(int level, Set<Long> uppers) {
        return cabledAlike.computeIfAbsent(
                new Uppers(level, uppers), _ -> haveOneInCommon(uppers, lower -> hopsTo(lower) == level));
    }

    /** Whether one of the wanted switches is cabled to three quarters of these. */
    private boolean haveOneInCommon(Set<Long> switches, Predicate<Long> wanted) {
        List<Long> neighbours = switches.stream()
                .flatMap(each -> around(each).stream())
                .filter(wanted)
                .toList();
        return Majority.commonest(neighbours, each -> each)
                .filter(top -> top.getValue() * 4 >= switches.size() * 3)
                .isPresent();
    }

    private Set<Long> coresOf(long spine) {
        return around(spine).stream().filter(core -> hopsTo(core) == 2).collect(Collectors.toSet());
    }

    private boolean isBare(long guid) {
        return adapters.applyAsInt(guid) == 0;
    }

    private int hopsTo(long guid) {
        return hops.getOrDefault(guid, 0);
    }

    private Set<Long> around(long guid) {
        return tree.getOrDefault(guid, Set.of());
    }
}
