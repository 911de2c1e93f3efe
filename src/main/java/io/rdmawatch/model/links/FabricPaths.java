package io.rdmawatch.model.links;

import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.finding.Subject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The shortest paths between hosts, from the cables alone. GPU fabrics route adaptively, so any of them may carry a
 * job's packets, and forwarding tables would say no more. For one thread at a time.
 */
public final class FabricPaths {
    private final Map<Long, Integer> switches = new HashMap<>();
    private final List<int[]> trunks = new ArrayList<>();
    private final Map<String, Set<Integer>> leavesByHost = new HashMap<>();
    private final Map<Integer, short[]> distances = new HashMap<>();
    private final int[][] neighbours;

    public FabricPaths(List<Cable> cables) {
        for (Cable cable : cables) {
            if (cable.b().kind() == NodeKind.SWITCH && cable.a().kind() == NodeKind.SWITCH) {
                trunks.add(new int[] {number(cable.a()), number(cable.b())});
            } else {
                addHost(cable.a(), cable.b());
                addHost(cable.b(), cable.a());
            }
        }
        List<Set<Integer>> around = Stream.<Set<Integer>>generate(HashSet::new)
                .limit(switches.size())
                .toList();
        for (int[] trunk : trunks) {
            around.get(trunk[0]).add(trunk[1]);
            around.get(trunk[1]).add(trunk[0]);
        }
        neighbours = around.stream()
                .map(set -> set.stream().mapToInt(Integer::intValue).toArray())
                .toArray(int[][]::new);
    }

    /** Whether it is a link between switches, or a switch, and so may be on the paths of hosts that it does not touch. */
    public static boolean isOfSwitches(Subject subject) {
        return !subject.ends().isEmpty() && subject.ends().stream().allMatch(end -> end.kind() == NodeKind.SWITCH);
    }

    public boolean knows(String host) {
        return leavesByHost.containsKey(Hostlist.key(host));
    }

    /** From each adapter to the nearest adapters of each other host: where there are rails, traffic keeps to its own. */
    public Between between(Collection<String> hosts) {
        List<Set<Integer>> groups = hosts.stream()
                .map(host -> leavesByHost.getOrDefault(Hostlist.key(host), Set.of()))
                .distinct()
                .toList();
        var ends = new TreeMap<Integer, BitSet>();
        for (Set<Integer> group : groups) {
            for (int from : group) {
                short[] hops = hopsFrom(from);
                BitSet targets = ends.computeIfAbsent(from, _ -> new BitSet());
                for (Set<Integer> other : groups) {
                    int nearest = other.stream().mapToInt(to -> hops[to]).min().orElse(0);
                    other.stream()
                            .filter(to -> hops[to] == nearest && nearest > 0 && nearest < Short.MAX_VALUE)
                            .forEach(targets::set);
                }
            }
        }
        return new Between(ends);
    }

    /** The paths between some hosts. */
    public final class Between {
        private final Map<Integer, BitSet> ends;

        private Between(Map<Integer, BitSet> ends) {
            this.ends = ends;
        }

        public boolean cross(Subject subject) {
            return pathOver(subject).isPresent();
        }

        /** Whether it is one of the hosts' own switches, or a link from one to another switch. */
        public boolean startAt(Subject subject) {
            return isOfSwitches(subject)
                    && subject.ends().stream().anyMatch(end -> ends.containsKey(switches.getOrDefault(end.guid(), -1)));
        }

        /** How many links share the traffic at this link's hop of a path, itself included; empty unless it is a link on one. */
        public OptionalInt alternativesTo(Subject subject) {
            return pathOver(subject).filter(_ -> subject instanceof Subject.Link).stream()
                    .mapToInt(path -> (int) trunks.stream()
                            .filter(trunk -> path.sharesHop(trunk[0], trunk[1]) || path.sharesHop(trunk[1], trunk[0]))
                            .count())
                    .findFirst();
        }

        private Optional<Hop> pathOver(Subject subject) {
            int[] at = subject.ends().stream()
                    .mapToInt(end -> switches.getOrDefault(end.guid(), -1))
                    .toArray();
            if (!isOfSwitches(subject) || IntStream.of(at).anyMatch(number -> number < 0)) {
                return Optional.empty();
            }
            return pathOver(at[0], at[at.length - 1]).or(() -> pathOver(at[at.length - 1], at[0]));
        }

        private Optional<Hop> pathOver(int near, int far) {
            short[] toNear = hopsFrom(near);
            short[] toFar = hopsFrom(far);
            for (Map.Entry<Integer, BitSet> each : ends.entrySet()) {
                int from = each.getKey();
                if (toFar[from] == toNear[from] + toNear[far]) {
                    short[] hops = hopsFrom(from);
                    OptionalInt to = each.getValue().stream()
                            .filter(leaf -> hops[far] + toFar[leaf] == hops[leaf])
                            .findFirst();
                    if (to.isPresent()) {
                        return Optional.of(new Hop(hops, hopsFrom(to.getAsInt()), hops[near], toFar[to.getAsInt()]));
                    }
                }
            }
            return Optional.empty();
        }
    }

    /** One step of the paths between two leaves: so many hops after the first, and so many before the last. */
    private static final class Hop {
        private final short[] fromStart;
        private final short[] toEnd;
        private final int after;
        private final int before;

        Hop(short[] fromStart, short[] toEnd, int after, int before) {
            this.fromStart = fromStart;
            this.toEnd = toEnd;
            this.after = after;
            this.before = before;
        }

        boolean sharesHop(int near, int far) {
            return fromStart[near] == after && toEnd[far] == before;
        }
    }

    private void addHost(LinkEnd adapter, LinkEnd leaf) {
        if (!adapter.host().isEmpty() && leaf.kind() == NodeKind.SWITCH) {
            leavesByHost
                    .computeIfAbsent(Hostlist.key(adapter.host()), _ -> new HashSet<>())
                    .add(number(leaf));
        } else if (!adapter.host().isEmpty()) {
            leavesByHost.putIfAbsent(Hostlist.key(adapter.host()), new HashSet<>());
        }
    }

    private int number(LinkEnd end) {
        return switches.computeIfAbsent(end.guid(), _ -> switches.size());
    }

    /** In arrays, since a large job asks for hundreds of these. {@link Short#MAX_VALUE} where there is no way. */
    private short[] hopsFrom(int start) {
        return distances.computeIfAbsent(start, _ -> {
            var hops = new short[neighbours.length];
            Arrays.fill(hops, Short.MAX_VALUE);
            hops[start] = 0;
            var queue = new int[neighbours.length];
            queue[0] = start;
            for (int head = 0, tail = 1; head < tail; head++) {
                for (int next : neighbours[queue[head]]) {
                    if (hops[next] == Short.MAX_VALUE) {
                        hops[next] = (short) (hops[queue[head]] + 1);
                        queue[tail++] = next;
                    }
                }
            }
            return hops;
        });
    }
}
