package io.rdmawatch.model.cabling;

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

/** Finds the levels of a tree of switches from its cables alone, since names follow no rule. */
public final class Levels {
    /** A switch whose neighbour has so many times its adapters is a spine that carries a few service nodes. */
    private static final int LEAF_RATIO = 4;

    private final Map<Long, Set<Long>> neighbours;
    private final ToIntFunction<Long> adapters;

    private Levels(Map<Long, Set<Long>> neighbours, ToIntFunction<Long> adapters) {
        this.neighbours = neighbours;
        this.adapters = adapters;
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

    private Map<Long, Integer> find() {
        Set<Long> busy = neighbours.keySet().stream().filter(this::isBusyLeaf).collect(Collectors.toSet());
        List<Long> leaves = neighbours.keySet().stream()
                .filter(guid -> busy.contains(guid) || isCabledLikeOneOf(busy, guid))
                .toList();
        Map<Long, Integer> levels = walk(leaves, neighbours, _ -> true);
        List<Long> pulledDown = levels.keySet().stream()
                .filter(guid -> isPulledDown(guid, levels))
                .toList();
        pulledDown.forEach(guid -> levels.merge(guid, 1, Integer::sum));
        return levels;
    }

    private boolean isBusyLeaf(long guid) {
        int own = adapters.applyAsInt(guid);
        IntSummaryStatistics others = around(guid).stream().mapToInt(adapters).summaryStatistics();
        return own > 0
                && others.getMax() < own * LEAF_RATIO
                && (others.getCount() < 2 || own * 3 >= others.getAverage() * 2);
    }

    /** A leaf with few hosts or none has the spines of a busy one. */
    private boolean isCabledLikeOneOf(Set<Long> busy, long guid) {
        List<Long> spines =
                around(guid).stream().filter(other -> !busy.contains(other)).toList();
        var shared = new HashMap<Long, Integer>();
        spines.forEach(spine ->
                around(spine).stream().filter(busy::contains).forEach(leaf -> shared.merge(leaf, 1, Integer::sum)));
        int most = shared.values().stream().max(Integer::compare).orElse(0);
        return most * 4 >= spines.size() * 3 && most > around(guid).size() - spines.size();
    }

    /** One stray cable from a leaf brings a core switch as near to the leaves as the spines that it serves. */
    private boolean isPulledDown(long guid, Map<Long, Integer> levels) {
        int level = levels.getOrDefault(guid, 0);
        long beside = around(guid).stream()
                .filter(other -> levels.getOrDefault(other, 0) == level)
                .count();
        return level > 0 && beside * 3 >= around(guid).size() * 2L;
    }

    private Set<Long> around(long guid) {
        return neighbours.getOrDefault(guid, Set.of());
    }
}
