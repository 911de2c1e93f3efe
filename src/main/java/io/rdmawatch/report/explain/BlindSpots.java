package io.rdmawatch.report.explain;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.Inquiry;
import io.rdmawatch.model.history.HistoryReport;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.links.Hostlist;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/** What nobody watched of a job's hosts and time. Unread is not healthy, so any of it stands in the way of an all-clear. */
final class BlindSpots {
    private static final int MAX_LISTED = 5;

    private BlindSpots() {}

    static List<String> in(Case asked, List<Evidence.OfFabric> fabrics, List<Evidence.OfNode> nodes) {
        var spots = new LinkedHashSet<String>();
        var seen = new HashSet<String>();
        for (Evidence.OfFabric fabric : fabrics) {
            seen.addAll(Hostlist.keys(fabric.hosts()));
            // Of two sweepers of one fabric, one is enough.
            List<Evidence.OfFabric> twins = fabrics.stream()
                    .filter(other -> other.shard().equals(fabric.shard())
                            && other.hosts().equals(fabric.hosts()))
                    .toList();
            List<Span> watched = twins.stream()
                    .flatMap(twin ->
                            twin.history().window().without(twin.history().unwatched()).stream())
                    .toList();
            if (!fabric.hosts().isEmpty()) {
                fabric.history().window().without(watched).stream()
                        .limit(MAX_LISTED)
                        .forEach(gap -> spots.add("The fabric was not watched: " + gap + "."));
            }
            long shards = fabrics.stream()
                    .map(Evidence.OfFabric::shard)
                    .filter(shard -> shard.count() == fabric.shard().count())
                    .distinct()
                    .count();
            if (shards < fabric.shard().count()) {
                spots.add("Only " + shards + " of the fabric's "
                        + fabric.shard().count() + " shards responded; give --agent for each.");
            }
            spots.addAll(unread("", fabric.history()));
        }
        var hostsByGap = new LinkedHashMap<Span, List<String>>();
        for (Evidence.OfNode node : nodes) {
            if (seen.add(Hostlist.key(node.host()))) {
                node.history().unwatched().stream()
                        .reduce(Span::joined)
                        .ifPresent(gap -> hostsByGap
                                .computeIfAbsent(gap, _ -> new ArrayList<>())
                                .add(node.host()));
                spots.addAll(unread(node.host(), node.history()));
            }
        }
        if (!hostsByGap.isEmpty()) {
            spots.add("The ports of "
                    + Hostlist.brief(
                            hostsByGap.values().stream().flatMap(List::stream).toList())
                    + " were not watched for some or all of "
                    + hostsByGap.keySet().stream().reduce(Span::joined).orElseThrow() + ".");
        }
        List<String> unseen = asked.hosts().stream()
                .filter(host -> !seen.contains(Hostlist.key(host)))
                .toList();
        if (!unseen.isEmpty()) {
            spots.add("No agent that responded watches " + Hostlist.brief(unseen) + ".");
        }
        int elsewhere = fabrics.stream().mapToInt(Evidence.OfFabric::elsewhere).sum();
        if (elsewhere > 0 && isPartial(asked, fabrics)) {
            spots.add("The log does not name every host, and " + Wording.count(elsewhere, "other link")
                    + " had faults in this time; add --job or --hosts.");
        }
        return List.copyOf(spots);
    }

    static boolean isPartial(Case asked, List<Evidence.OfFabric> fabrics) {
        Inquiry inquiry = asked.inquiry();
        return inquiry.partial()
                || (asked.named().isEmpty()
                        && inquiry.peers().stream()
                                .anyMatch(guid -> fabrics.stream()
                                        .noneMatch(fabric -> fabric.peers().containsKey(guid))));
    }

    private static List<String> unread(String host, HistoryReport history) {
        List<String> all = history.troubles().stream()
                .flatMap(trouble -> trouble.findings().stream()
                        .filter(Clue::hidesErrors)
                        .limit(1)
                        .map(finding ->
                                (host.isEmpty() ? trouble.subject().title() : host) + " could not be checked from "
                                        + finding.span() + ": " + Wording.sentence(finding.text())))
                .toList();
        return all.size() <= MAX_LISTED
                ? all
                : Stream.concat(
                                all.stream().limit(MAX_LISTED),
                                Stream.of((all.size() - MAX_LISTED) + " more could not be checked."))
                        .toList();
    }
}
