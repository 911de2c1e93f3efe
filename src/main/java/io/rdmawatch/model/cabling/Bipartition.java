package io.rdmawatch.model.cabling;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Each cable of a tree joins an even level to an odd one. This tells the two sides by the vote of each switch's neighbours, the clearest
 * vote first, so that a stray cable moves no switch to another level.
 */
final class Bipartition {
    /** A positive margin is for the odd side. */
    private record Vote(long guid, int margin) {}

    private final Map<Long, Set<Long>> neighbours;
    private final Map<Long, Boolean> isOdd = new HashMap<>();
    private final Map<Long, Vote> votes = new HashMap<>();
    private final NavigableSet<Vote> clearestFirst = new TreeSet<>(
            Comparator.comparingInt((Vote vote) -> -Math.abs(vote.margin)).thenComparingLong(Vote::guid));

    private Bipartition(Map<Long, Set<Long>> neighbours) {
        this.neighbours = neighbours;
    }

    /** For each switch that can be reached from the leaves, its neighbours on the other side. */
    static Map<Long, Set<Long>> cablesAcross(Map<Long, Set<Long>> neighbours, Set<Long> leaves) {
        var sides = new Bipartition(neighbours);
        leaves.forEach(leaf -> sides.isOdd.put(leaf, false));
        leaves.forEach(leaf -> sides.letVote(leaf, false));
        while (!sides.clearestFirst.isEmpty()) {
            Vote vote = sides.clearestFirst.removeFirst();
            sides.isOdd.put(vote.guid, vote.margin >= 0);
            sides.letVote(vote.guid, vote.margin >= 0);
        }
        var across = new HashMap<Long, Set<Long>>();
        sides.isOdd.forEach((guid, odd) -> across.put(
                guid,
                neighbours.getOrDefault(guid, Set.of()).stream()
                        .filter(other -> !odd.equals(sides.isOdd.get(other)))
                        .collect(Collectors.toSet())));
        return across;
    }

    private void letVote(long voter, boolean odd) {
        for (long guid : neighbours.getOrDefault(voter, Set.of())) {
            if (!isOdd.containsKey(guid)) {
                Vote before = votes.getOrDefault(guid, new Vote(guid, 0));
                var after = new Vote(guid, before.margin + (odd ? -1 : 1));
                clearestFirst.remove(before);
                clearestFirst.add(after);
                votes.put(guid, after);
            }
        }
    }
}
