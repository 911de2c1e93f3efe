package io.rdmawatch.model.cabling;

import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.links.Cable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The one comparison of two sets of links, by the ports that they join: an earlier state with a later one, or a plan with a fabric.
 * Within each set, a port has at most one link.
 *
 * @param <E> an expected link
 * @param <F> a link that was found
 */
public final class CablingComparison<E, F> {
    /** The two ports of a link, in either order. */
    public record Ends(PortId a, PortId b) {
        public static Ends of(Cable cable) {
            return new Ends(cable.a().id(), cable.b().id());
        }

        public PortId opposite(PortId end) {
            return end.equals(a) ? b : a;
        }
    }

    /** Links that differ and share ports. Where they are as many, and use the same ports, cables have exchanged ends. */
    public record Change<E, F>(List<E> expected, List<F> found, boolean isExchange) {}

    private final List<E> expected;
    private final List<F> found;
    private final Function<E, Ends> expectedEnds;
    private final Function<F, Ends> foundEnds;
    private final Map<PortId, E> expectedAt;
    private final Map<PortId, F> foundAt;

    public CablingComparison(
            List<E> expected, Function<E, Ends> expectedEnds, List<F> found, Function<F, Ends> foundEnds) {
        this.expected = expected;
        this.found = found;
        this.expectedEnds = expectedEnds;
        this.foundEnds = foundEnds;
        expectedAt = byPort(expected, expectedEnds);
        foundAt = byPort(found, foundEnds);
    }

    public Optional<E> expectedAt(PortId port) {
        return Optional.ofNullable(expectedAt.get(port));
    }

    public Optional<F> foundAt(PortId port) {
        return Optional.ofNullable(foundAt.get(port));
    }

    /** The expected link between the same two ports. */
    public Optional<E> same(F link) {
        Ends ends = foundEnds.apply(link);
        return expectedAt(ends.a())
                .filter(each -> expectedEnds.apply(each).opposite(ends.a()).equals(ends.b()));
    }

    /** The expected links at its ports. */
    public List<E> atEndsOf(F link) {
        Ends ends = foundEnds.apply(link);
        return Stream.of(ends.a(), ends.b())
                .flatMap(port -> expectedAt(port).stream())
                .toList();
    }

    /** Whether neither of its ports has a link. */
    public boolean isVacant(E link) {
        Ends ends = expectedEnds.apply(link);
        return !foundAt.containsKey(ends.a()) && !foundAt.containsKey(ends.b());
    }

    /** Every link that is not in both sets, once, in the order of the expected links and then of the found ones. */
    public List<Change<E, F>> changes() {
        var changes = new ArrayList<Change<E, F>>();
        var visited = new HashSet<PortId>();
        Stream.concat(expected.stream().map(expectedEnds), found.stream().map(foundEnds))
                .map(Ends::a)
                .filter(this::differs)
                .forEach(port -> {
                    if (visited.add(port)) {
                        changes.add(chainFrom(port, visited));
                    }
                });
        return changes;
    }

    private boolean differs(PortId port) {
        return foundAt(port).flatMap(this::same).isEmpty();
    }

    private Change<E, F> chainFrom(PortId start, Set<PortId> visited) {
        var gone = new ArrayList<E>();
        var came = new ArrayList<F>();
        var pending = new ArrayDeque<>(List.of(start));
        int ports = 0;
        for (; !pending.isEmpty(); ports++) {
            PortId port = pending.remove();
            Stream.concat(
                            follow(port, expectedAt(port), expectedEnds, gone),
                            follow(port, foundAt(port), foundEnds, came))
                    .filter(visited::add)
                    .forEach(pending::add);
        }
        return new Change<>(gone, came, gone.size() == came.size() && ports == 2 * gone.size());
    }

    /** Gives the link's far end. A link is met at both of its ends, and is added to the chain at its first. */
    private static <T> Stream<PortId> follow(PortId port, Optional<T> link, Function<T, Ends> ends, List<T> chain) {
        link.filter(each -> ends.apply(each).a().equals(port)).ifPresent(chain::add);
        return link.map(each -> ends.apply(each).opposite(port)).stream();
    }

    private static <T> Map<PortId, T> byPort(List<T> links, Function<T, Ends> ends) {
        Map<PortId, T> byPort = HashMap.newHashMap(links.size() * 2);
        for (T link : links) {
            Ends both = ends.apply(link);
            byPort.put(both.a(), link);
            byPort.put(both.b(), link);
        }
        return byPort;
    }
}
