package io.rdmawatch.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The votes behind every rule that compares like with like. */
public final class Majority {
    /** Fewer that agree prove nothing. */
    public static final int MIN_PEERS = 3;

    private Majority() {}

    /** The value that at least three voters and two thirds of them have. */
    public static <T, V> Optional<V> clear(Collection<T> voters, Function<T, V> vote) {
        return commonest(voters, vote)
                .filter(top -> isClear(top.getValue(), voters.size()))
                .map(Map.Entry::getKey);
    }

    public static boolean isClear(long agreeing, long all) {
        return agreeing >= MIN_PEERS && agreeing * 3 >= all * 2;
    }

    /** The commonest value, and in a tie the better. */
    public static <V> Optional<V> usual(Collection<V> values, Comparator<V> better) {
        return commonest(values.stream().sorted(better.reversed()).toList(), value -> value)
                .map(Map.Entry::getKey);
    }

    /** With its number of votes. A tie goes to the value that was voted for first. */
    public static <T, V> Optional<Map.Entry<V, Integer>> commonest(Collection<T> voters, Function<T, V> vote) {
        var counts = new LinkedHashMap<V, Integer>();
        voters.forEach(voter -> counts.merge(vote.apply(voter), 1, Integer::sum));
        return counts.entrySet().stream().max(Map.Entry.comparingByValue());
    }

    /** Keeps the order of the items, and that of the keys as they first come. */
    public static <T, K> Map<K, List<T>> groupBy(Collection<T> items, Function<T, K> key) {
        var groups = new LinkedHashMap<K, List<T>>();
        items.forEach(item ->
                groups.computeIfAbsent(key.apply(item), _ -> new ArrayList<>()).add(item));
        return groups;
    }
}
