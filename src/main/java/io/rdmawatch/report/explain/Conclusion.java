package io.rdmawatch.report.explain;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.Explanation;
import io.rdmawatch.model.explain.Explanation.Outcome;
import io.rdmawatch.model.explain.JobLog;
import io.rdmawatch.model.explain.LoggedError;
import io.rdmawatch.model.explain.Suspect;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.history.Count;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.links.Hostlist;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds the evidence up to an answer. */
final class Conclusion {
    private static final int MAX_SYMPTOMS = 8;

    private Conclusion() {}

    /** {@code problems} say which agents could not be asked. */
    static Explanation of(Case asked, List<Evidence> evidence, List<String> problems, Instant now) {
        List<Evidence.OfFabric> fabrics =
                evidence.stream().flatMap(each -> each.fabric().stream()).toList();
        var hosts = new LinkedHashSet<>(asked.hosts());
        fabrics.forEach(fabric -> hosts.addAll(fabric.peers().values()));
        Set<String> keys = Hostlist.keys(hosts);
        var once = new HashSet<String>();
        List<Evidence.OfNode> nodes = evidence.stream()
                .flatMap(each -> each.node().stream())
                .filter(node -> keys.contains(Hostlist.key(node.host())) && once.add(Hostlist.key(node.host())))
                .toList();
        Instant end = Stream.concat(
                        fabrics.stream().map(Evidence.OfFabric::history),
                        nodes.stream().map(Evidence.OfNode::history))
                .map(history -> history.window().to())
                .min(Comparator.naturalOrder())
                .orElse(now);
        var window = new Span(asked.since(), asked.until().orElse(end));
        var pointers = new LogPointers(asked, evidence);
        var suspects = new ArrayList<>(Suspects.in(asked, window, pointers, fabrics, nodes));
        // The hosts of a job that has failed may by now be doing anything.
        if (asked.failedAt().isEmpty() && asked.log().errors().isEmpty()) {
            suspects.addAll(Laggards.among(ratesIn(fabrics, nodes), suspects, window.to()));
        }
        var unwatched = new ArrayList<>(problems);
        unwatched.addAll(BlindSpots.in(asked, fabrics, nodes));
        Outcome outcome =
                !suspects.isEmpty() ? Outcome.SUSPECTS : unwatched.isEmpty() ? Outcome.CLEAR : Outcome.NOT_WATCHED;
        Health health = suspects.stream()
                .map(suspect -> suspect.effect().health)
                .reduce(Health::worse)
                .orElse(unwatched.isEmpty() ? Health.HEALTHY : Health.UNKNOWN);
        return new Explanation(
                outcome,
                health,
                summary(asked, suspects, unwatched.isEmpty(), pointers),
                evidence.stream().anyMatch(Evidence::simulated),
                asked.job().map(Job::label),
                List.copyOf(hosts),
                window,
                suspects,
                symptoms(asked.log(), nodes),
                unwatched,
                Stream.concat(
                                evidence.stream().flatMap(each -> each.notes().stream()),
                                notes(asked, fabrics, outcome).stream())
                        .distinct()
                        .toList());
    }

    private static List<Evidence.Rate> ratesIn(List<Evidence.OfFabric> fabrics, List<Evidence.OfNode> nodes) {
        return fabrics.isEmpty()
                ? nodes.stream().flatMap(node -> node.traffic().stream()).toList()
                : fabrics.stream().flatMap(fabric -> fabric.traffic().stream()).toList();
    }

    private static String summary(Case asked, List<Suspect> suspects, boolean watched, LogPointers pointers) {
        if (!suspects.isEmpty() && suspects.getFirst().effect().canFailAJob()) {
            return "The likeliest cause is " + suspects.getFirst().name() + ".";
        }
        if (!suspects.isEmpty()) {
            return "Nothing was found that breaks a connection" + (watched ? "" : ", though not all was watched")
                    + ". What follows can slow a job.";
        }
        if (!watched) {
            return "Nothing was found, but the network is not cleared: that time or those hosts were not all watched.";
        }
        boolean ofSoftware =
                !asked.log().errors(LoggedError.Kind.NOT_THE_NETWORK).isEmpty()
                        && asked.log().errors(LoggedError.Kind.NO_RESPONSE).isEmpty();
        return "The network was watched and shows nothing. "
                + (ofSoftware
                        ? "The log's errors are those of memory access or of a peer's software."
                        : "If a connection failed, the peer process probably died: look for "
                                + pointers.commonHost()
                                        .map(host -> "the cause on " + host
                                                + ", which every failed connection has as an end.")
                                        .orElse("the rank that exited first."));
    }

    private static List<String> symptoms(JobLog log, List<Evidence.OfNode> nodes) {
        var symptoms = new ArrayList<String>();
        log.errors().stream()
                .collect(Collectors.groupingBy(
                        LoggedError::detail,
                        LinkedHashMap::new,
                        Collectors.mapping(LoggedError::host, Collectors.toSet())))
                .forEach((detail, hosts) -> {
                    List<String> named =
                            hosts.stream().filter(host -> !host.isEmpty()).toList();
                    symptoms.add(
                            "The log has " + detail + (named.isEmpty() ? "." : " on " + Hostlist.brief(named) + "."));
                });
        var hostsByCounter = new TreeMap<String, List<String>>();
        var sums = new HashMap<String, Count>();
        nodes.forEach(node -> node.history().troubles().stream()
                .flatMap(trouble -> trouble.counts(Count.Kind.TRANSPORT).stream())
                .filter(Count::timed)
                .forEach(count -> {
                    hostsByCounter
                            .computeIfAbsent(count.counter(), _ -> new ArrayList<>())
                            .add(node.host());
                    sums.merge(count.counter(), count, Count::plus);
                }));
        hostsByCounter.forEach((counter, hosts) -> {
            Count sum = requireNonNull(sums.get(counter));
            symptoms.add(counter + " increased by " + Wording.count(sum.amount()) + " on " + Hostlist.brief(hosts)
                    + ", " + sum.span() + ".");
        });
        return symptoms.stream().limit(MAX_SYMPTOMS).toList();
    }

    private static List<String> notes(Case asked, List<Evidence.OfFabric> fabrics, Outcome outcome) {
        var notes = new ArrayList<>(asked.notes());
        boolean partial = BlindSpots.isPartial(asked, fabrics);
        int elsewhere = fabrics.stream().mapToInt(Evidence.OfFabric::elsewhere).sum();
        if (fabrics.stream().allMatch(fabric -> fabric.hosts().isEmpty())) {
            notes.add(
                    "No sweeper knows these hosts, so only their own ports can be seen, and no link between switches.");
        } else if (partial) {
            notes.add(
                    "The log does not name every host, so every uplink of the named hosts' switches was taken as a path. --job or --hosts gives the rest.");
        } else if (elsewhere > 0 && outcome == Outcome.CLEAR) {
            notes.add(
                    "Off these hosts' paths, " + Wording.count(elsewhere, "link")
                            + " had faults. Only traffic between different rails or to other hosts, such as storage, could cross them.");
        }
        if (fabrics.stream()
                .flatMap(fabric -> fabric.history().troubles().stream())
                .flatMap(trouble -> trouble.counts().stream())
                .anyMatch(count -> !count.timed())) {
            notes.add(
                    "Some of these links counted errors at an unknown time while nobody watched; 'links --since' lists them.");
        }
        return notes;
    }
}
