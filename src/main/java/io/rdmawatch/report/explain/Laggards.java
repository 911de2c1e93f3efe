package io.rdmawatch.report.explain;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.Suspect;
import io.rdmawatch.model.history.Span;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hosts and rails that send much less than their peers. The ranks of one job move about the same data, so a large gap is a lead, if no proof. */
final class Laggards {
    private static final int MIN_PEERS = 4;
    private static final double MAX_SHARE = 0.25;
    private static final double MIN_BYTES_PER_SECOND = 1e8;

    private Laggards() {}

    /** {@code at} is the time of the rates. What is {@code named} already is not named again, since its fault explains its traffic. */
    static List<Suspect> among(List<Evidence.Rate> rates, List<Suspect> named, Instant at) {
        List<Suspect> hosts = behind(byHost(rates), "", MIN_BYTES_PER_SECOND, at);
        Set<String> slowHosts = hosts.stream().map(Suspect::id).collect(Collectors.toSet());
        Map<String, Map<String, Double>> rails = rates.stream()
                .filter(rate -> !slowHosts.contains(rate.host()))
                .collect(Collectors.groupingBy(
                        Evidence.Rate::port,
                        TreeMap::new,
                        Collectors.collectingAndThen(Collectors.toList(), Laggards::byHost)));
        // A port that carries far less than the rails is for storage, which hosts do not use in step.
        double busiest =
                rails.values().stream().mapToDouble(Laggards::medianOf).max().orElse(0);
        double minMedian = Math.max(MIN_BYTES_PER_SECOND, busiest * MAX_SHARE);
        return Stream.concat(
                        hosts.stream()
                                .filter(host -> named.stream()
                                        .noneMatch(each -> each.hosts().contains(host.id()))),
                        rails.entrySet().stream()
                                .flatMap(rail -> behind(rail.getValue(), rail.getKey(), minMedian, at).stream())
                                .filter(rail -> named.stream()
                                        .noneMatch(each -> (each.name() + " ").startsWith(rail.name() + " "))))
                .toList();
    }

    private static Map<String, Double> byHost(List<Evidence.Rate> rates) {
        return rates.stream()
                .collect(Collectors.toMap(
                        Evidence.Rate::host, Evidence.Rate::bytesPerSecond, Double::sum, TreeMap::new));
    }

    private static double medianOf(Map<String, Double> byHost) {
        return byHost.values().stream()
                .sorted()
                .skip(byHost.size() / 2)
                .findFirst()
                .orElse(0.0);
    }

    /** {@code rail} is empty for hosts as a whole. */
    private static List<Suspect> behind(Map<String, Double> byHost, String rail, double minMedian, Instant at) {
        double median = medianOf(byHost);
        return byHost.size() < MIN_PEERS || median < minMedian
                ? List.of()
                : byHost.entrySet().stream()
                        .filter(host -> host.getValue() < median * MAX_SHARE)
                        .map(host -> suspect(host.getKey(), rail, host.getValue(), median, at))
                        .toList();
    }

    private static Suspect suspect(String host, String rail, double rate, double median, Instant at) {
        return new Suspect(
                (host + " " + rail).strip(),
                (host + " " + rail.replaceFirst("/(\\d+)$", " port $1")).strip(),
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
                "In the latest poll alone, at " + Wording.time(at) + ".",
                rail.isEmpty()
                        ? "Ask again. If it stays, look at this host's processes and GPUs: the others may be waiting for it."
                        : "Ask again. If it stays, check that the job uses this adapter (NCCL_IB_HCA), and its GPU and PCIe link.");
    }
}
