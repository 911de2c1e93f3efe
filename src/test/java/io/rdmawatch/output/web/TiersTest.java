package io.rdmawatch.output.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.output.web.Tiers.Place;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TiersTest {
    private final Map<Long, Set<Long>> neighbours = new LinkedHashMap<>();

    @Test
    void aThreeLevelTreeFallsIntoPodsUnderOneCore() {
        join(10, 1, 2);
        join(20, 3, 4);
        join(100, 10, 20);
        join(101, 10, 20);
        Map<Long, Place> places = Tiers.of(neighbours, guid -> guid < 10 ? 32 : 0);
        assertThat(Stream.of(1L, 2L, 10L, 3L, 20L, 100L, 101L).map(places::get))
                .containsExactly(
                        new Place(0, 0),
                        new Place(0, 0),
                        new Place(1, 0),
                        new Place(0, 1),
                        new Place(1, 1),
                        new Place(2, 0),
                        new Place(2, 0));
    }

    @Test
    void aSpineWithAServiceNodeStaysASpineAndANearlyEmptyLeafALeaf() {
        join(10, 1, 2);
        Map<Long, Place> places = Tiers.of(neighbours, Map.of(1L, 32, 2L, 1, 10L, 2)::get);
        assertThat(Stream.of(1L, 2L, 10L).map(guid -> places.get(guid).tier())).containsExactly(0, 0, 1);
    }

    @Test
    void aRingIsOneTierAndAFabricWithoutAdaptersStillHasPlaces() {
        join(1, 2, 3);
        join(4, 2, 3);
        assertThat(Tiers.of(neighbours, _ -> 8).values()).hasSize(4).containsOnly(new Place(0, 0));
        assertThat(Tiers.of(neighbours, _ -> 0).values()).hasSize(4).containsOnly(new Place(0, 0));
    }

    private void join(long one, long... others) {
        for (long other : others) {
            neighbours.computeIfAbsent(one, _ -> new HashSet<>()).add(other);
            neighbours.computeIfAbsent(other, _ -> new HashSet<>()).add(one);
        }
    }
}
