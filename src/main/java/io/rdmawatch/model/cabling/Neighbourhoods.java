package io.rdmawatch.model.cabling;

import io.rdmawatch.model.Majority;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Groups hosts by the leaves that they share, or switches by those above them, so that a stray cable joins no two groups. */
public final class Neighbourhoods {
    private record Group(List<Integer> members, double middle) {}

    private Neighbourhoods() {}

    /**
     * An item goes with the commonest set of switches that has at least half of its own. Between two such, it goes with the items
     * that stand nearer to it in the list, since neighbours are named alike. Groups and their items keep the list's order.
     */
    public static <T> List<List<T>> of(List<T> items, Function<T, Set<Long>> switches) {
        var groups = new ArrayList<Group>();
        var groupsAt = new HashMap<Long, List<Integer>>();
        Majority.groupBy(IntStream.range(0, items.size()).boxed().toList(), i -> switches.apply(items.get(i)))
                .entrySet()
                .stream()
                .sorted(Comparator.comparingInt(alike -> -alike.getValue().size()))
                .forEachOrdered(alike -> {
                    double middle =
                            alike.getValue().stream().mapToInt(i -> i).average().orElseThrow();
                    var shared = new TreeMap<Integer, Integer>();
                    alike.getKey()
                            .forEach(guid -> groupsAt.getOrDefault(guid, List.of())
                                    .forEach(group -> shared.merge(group, 1, Integer::sum)));
                    Optional<Integer> nearest = shared.entrySet().stream()
                            .filter(each ->
                                    each.getValue() * 2 >= alike.getKey().size())
                            .max(Map.Entry.<Integer, Integer>comparingByValue()
                                    .thenComparingDouble(each -> -Math.abs(groups.get(each.getKey()).middle - middle)))
                            .map(Map.Entry::getKey);
                    if (nearest.isPresent()) {
                        groups.get(nearest.get()).members.addAll(alike.getValue());
                    } else {
                        alike.getKey()
                                .forEach(guid -> groupsAt.computeIfAbsent(guid, _ -> new ArrayList<>())
                                        .add(groups.size()));
                        groups.add(new Group(new ArrayList<>(alike.getValue()), middle));
                    }
                });
        return groups.stream()
                .map(group -> group.members.stream().sorted().toList())
                .sorted(Comparator.comparing(List::getFirst))
                .map(members -> members.stream().map(items::get).toList())
                .toList();
    }
}
