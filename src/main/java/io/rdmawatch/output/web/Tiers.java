package io.rdmawatch.output.web;

import io.rdmawatch.model.cabling.Levels;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** Where each switch stands on the map. */
final class Tiers {
    /**
     * @param tier 0 for a leaf, else the hops to the nearest one
     * @param pod the same for the switches of one tier that are joined without the tiers above; leaves go with their spines
     */
    record Place(int tier, int pod) {}

    private Tiers() {}

    /** Pods are numbered in the order of {@code neighbours}, which has a key for each switch. */
    static Map<Long, Place> of(Map<Long, Set<Long>> neighbours, ToIntFunction<Long> adapters) {
        Map<Long, Integer> tiers = Levels.of(neighbours, adapters);
        var places = new HashMap<Long, Place>();
        int top = tiers.values().stream().max(Integer::compare).orElse(0);
        // Above the third level there is no telling what the shape is, and all the rest counts as one.
        for (int maximum : new int[] {1, 2, Math.max(top, 3)}) {
            var seen = new HashSet<Long>();
            Predicate<Long> isBelow = guid -> tiers.getOrDefault(guid, 0) <= maximum;
            int pod = 0;
            for (long start : neighbours.keySet()) {
                if (isBelow.test(start) && !seen.contains(start)) {
                    for (long guid :
                            Levels.walk(List.of(start), neighbours, isBelow).keySet()) {
                        seen.add(guid);
                        places.putIfAbsent(guid, new Place(tiers.getOrDefault(guid, 0), pod));
                    }
                    pod++;
                }
            }
        }
        return places;
    }
}
