package io.rdmawatch.report.explain;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.Suspect;
import io.rdmawatch.model.history.Span;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Hosts and rails that send much less than their peers. The ranks of one job move about the same data, so a large gap is a lead, if no proof. */
final class Laggards {
    private static final int MIN_PEERS = 4;
    private static final double MAX_SHARE = 0.25;
    private static final double MIN_BYTES_PER_SECOND = 1e8;

    private Laggards() {}

    /** {@code at} is the time of the rates. A rail is compared with the same rail of the other hosts. */
    static List<Suspect> among(List<Evidence.Rate> rates, Instant at) {
        var found = new ArrayList<Suspect>();
        Map<String, Double> totals = rates.stream()
                .collect(Collectors.groupingBy(
                        Evidence.Rate::host, TreeMap::new, Collectors.summingDouble(Evidence.Rate::bytesPerSecond)));
        add(totals, "", at, found);
        Set<String> slowHosts = found.stream().map(Suspect::id).collect(Collectors.toSet());
        rates.stream()
                .filter(rate -> !slowHosts.contains(rate.host()))
                .collect(Collectors.groupingBy(
                        Evidence.Rate::port,
                        TreeMap::new,
                        Collectors.toMap(
                                Evidence.Rate::host, Evidence.Rate::bytesPerSecond, Double::sum, TreeMap::new)))
                .forEach((rail, byHost) -> add(byHost, rail, at, found));
        return found;
    }

    private static void add(Map<String, Double> byHost, String rail, Instant at, List<Suspect> found) {
        double median = byHost.values().stream()
                .sorted()
                .skip(byHost.size() / 2)
                .findFirst()
                .orElse(0.0);
        byHost.forEach((host, rate) -> {
            if (byHost.size() >= MIN_PEERS && median >= MIN_BYTES_PER_SECOND && rate < median * MAX_SHARE) {
                String name = (host + " " + rail).strip();
                found.add(new Suspect(
                        name,
                        name,
                        Suspect.Effect.COMPETES,
                        "little_traffic",
                        List.of(host),
                        OptionalInt.empty(),
                        List.of(),
                        List.of(String.format(
                                Locale.ROOT,
                                "It sends %.1f Gb/s, where the median of %s is %.1f Gb/s.",
                                rate * 8e-9,
                                rail.isEmpty() ? "the hosts" : "this rail on the other hosts",
                                median * 8e-9)),
                        new Span(at, at),
                        "In the latest poll, at " + Wording.time(at) + ".",
                        rail.isEmpty()
                                ? "Look at this host's processes and GPUs: the others may be waiting for it."
                                : "Check that the job uses this adapter (NCCL_IB_HCA), and its GPU and PCIe link."));
            }
        });
    }
}
