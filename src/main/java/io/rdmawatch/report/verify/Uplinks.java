package io.rdmawatch.report.verify;

import io.rdmawatch.model.Majority;
import io.rdmawatch.model.cabling.Neighbourhoods;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.cabling.Wiring.Switch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A switch's cables to the level above, beside those of its peers.
 *
 * @param usual how many cables a clear majority of its peers have; 0 without one
 * @param lacking for each switch above, how many cables fewer it has than they do
 * @param surplus the same for more cables
 * @param uneven whether its cables are spread worse than theirs
 */
record Uplinks(
        Switch of, int count, int usual, Map<Long, Integer> lacking, Map<Long, Integer> surplus, boolean uneven) {
    private record Spread(Switch of, Map<Long, Integer> cables) {
        int total() {
            return cables.values().stream().mapToInt(Integer::intValue).sum();
        }

        int to(long guid) {
            return cables.getOrDefault(guid, 0);
        }

        int range(Collection<Long> uppers) {
            IntSummaryStatistics counts = uppers.stream().mapToInt(this::to).summaryStatistics();
            return uppers.isEmpty() ? 0 : counts.getMax() - counts.getMin();
        }
    }

    /** Peers share the switches above them. Where those are too few to vote, the whole level does. */
    static List<Uplinks> ofLevel(List<Switch> level, Wiring wiring) {
        List<Spread> all = level.stream().map(each -> spreadOf(each, wiring)).toList();
        int usualOnLevel = Majority.clear(all, Spread::total).orElse(0);
        var uplinks = new ArrayList<Uplinks>();
        for (List<Spread> peers : Neighbourhoods.of(all, spread -> spread.cables.keySet())) {
            int usual = peers.size() <= Majority.MIN_PEERS
                    ? usualOnLevel
                    : Majority.clear(peers, Spread::total).orElse(0);
            var usualTo = new LinkedHashMap<Long, Integer>();
            List<Long> uppers = peers.stream()
                    .flatMap(spread -> spread.cables.keySet().stream())
                    .distinct()
                    .toList();
            uppers.forEach(upper ->
                    Majority.clear(peers, spread -> spread.to(upper)).ifPresent(count -> usualTo.put(upper, count)));
            List<Long> common = uppers.stream()
                    .filter(upper -> Majority.isClear(
                            peers.stream()
                                    .filter(spread -> spread.to(upper) > 0)
                                    .count(),
                            peers.size()))
                    .toList();
            // Counts that do not divide evenly differ by one by design.
            int allowed = Majority.clear(peers, spread -> spread.range(common))
                    .map(range -> Math.max(1, range))
                    .orElse(Integer.MAX_VALUE);
            boolean sameUppers =
                    Majority.clear(peers, spread -> spread.cables.keySet()).isPresent();
            for (Spread spread : peers) {
                boolean uneven = spread.range(common) > allowed
                        || (sameUppers && !spread.cables.keySet().containsAll(common));
                uplinks.add(new Uplinks(
                        spread.of,
                        spread.total(),
                        usual,
                        differences(spread, usualTo, -1),
                        differences(spread, usualTo, 1),
                        uneven));
            }
        }
        return uplinks;
    }

    private static Spread spreadOf(Switch lower, Wiring wiring) {
        var cables = new LinkedHashMap<Long, Integer>();
        lower.trunks().stream()
                .map(link -> link.b().guid())
                .filter(far -> wiring.switchOf(far).orElseThrow().level() == lower.level() + 1)
                .forEach(far -> cables.merge(far, 1, Integer::sum));
        return new Spread(lower, cables);
    }

    private static Map<Long, Integer> differences(Spread spread, Map<Long, Integer> usualTo, int sign) {
        var differences = new LinkedHashMap<Long, Integer>();
        usualTo.forEach((upper, usual) -> {
            int difference = sign * (spread.to(upper) - usual);
            if (difference > 0) {
                differences.put(upper, difference);
            }
        });
        return differences;
    }

    /** The cables from hosts and from the level below. */
    int downlinks() {
        return of.hostCables().size() + of.trunks().size() - count;
    }
}
