package io.rdmawatch.model.links;

import io.rdmawatch.model.health.Health;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The fabric, judged.
 *
 * @param span the time between the two latest readings; zero after the first, when no counter can have risen
 * @param totals of all the links that were judged, also where {@code links} has been narrowed to a page or to the bad ones
 * @param findings worst first
 * @param links worst first
 */
public record LinkReport(Instant time, Duration span, Totals totals, List<FabricFinding> findings, List<Link> links) {
    private static final Comparator<Link> WORST_FIRST =
            (one, other) -> one.findings().isEmpty() || other.findings().isEmpty()
                    ? Boolean.compare(one.findings().isEmpty(), other.findings().isEmpty())
                    : LinkFinding.WORST_FIRST.compare(
                            one.findings().getFirst(), other.findings().getFirst());

    public record Totals(int links, int unhealthy, int degraded, int unknown, int withOldErrors) {}

    public LinkReport {
        findings = List.copyOf(findings);
        links = List.copyOf(links);
    }

    /** Sorts and counts. Links of equal rank keep their order. */
    public static LinkReport of(Instant time, Duration span, List<FabricFinding> findings, List<Link> links) {
        var totals = new Totals(
                links.size(),
                count(links, link -> link.health() == Health.UNHEALTHY),
                count(links, link -> link.health() == Health.DEGRADED),
                count(links, link -> link.health() == Health.UNKNOWN),
                count(links, Link::hasOnlyOldErrors));
        return new LinkReport(
                time,
                span,
                totals,
                findings.stream()
                        .sorted(Comparator.comparing(FabricFinding::finding, LinkFinding.WORST_FIRST))
                        .toList(),
                links.stream().sorted(WORST_FIRST).toList());
    }

    /** The report on a fabric that could not be read. */
    public static LinkReport notChecked(Instant time, String problem) {
        LinkFinding finding = LinkFinding.of(
                LinkFindingKind.NOT_CHECKED,
                Health.UNKNOWN,
                problem,
                "Cure the cause that is named; it says nothing about the links.");
        return of(time, Duration.ZERO, List.of(FabricFinding.ofSubnet(finding.seenSince(time))), List.of());
    }

    public Health health() {
        Health ofLinks =
                totals.unhealthy() > 0 ? Health.UNHEALTHY : totals.degraded() > 0 ? Health.DEGRADED : Health.HEALTHY;
        Health worst = findings.isEmpty()
                ? ofLinks
                : ofLinks.worse(findings.getFirst().finding().health());
        return worst == Health.HEALTHY && totals.unknown() > 0 ? Health.UNKNOWN : worst;
    }

    public LinkReport withLinks(List<Link> some) {
        return new LinkReport(time, span, totals, findings, some);
    }

    public LinkReport withoutQuietLinks() {
        return withLinks(
                links.stream().filter(link -> !link.findings().isEmpty()).toList());
    }

    /** The links of these hosts, and what touches them or the whole subnet. A host with no link here was not checked. */
    public LinkReport forHosts(Collection<String> names) {
        Set<String> wanted = names.stream().map(LinkReport::key).collect(Collectors.toSet());
        Predicate<String> isWanted = host -> wanted.contains(key(host));
        List<Link> kept = links.stream()
                .filter(link -> link.hosts().stream().anyMatch(isWanted))
                .toList();
        var touching = new ArrayList<FabricFinding>();
        for (FabricFinding each : findings) {
            List<String> hosts = each.hosts().stream().filter(isWanted).toList();
            if (each.subject() == null || !hosts.isEmpty()) {
                touching.add(new FabricFinding(each.subject(), hosts, each.finding()));
            }
        }
        Set<String> seen = kept.stream()
                .flatMap(link -> link.hosts().stream())
                .map(LinkReport::key)
                .collect(Collectors.toSet());
        List<String> missing =
                names.stream().filter(name -> !seen.contains(key(name))).toList();
        if (!missing.isEmpty() && !links.isEmpty()) {
            LinkFinding finding = LinkFinding.of(
                    LinkFindingKind.NOT_CHECKED,
                    Health.UNKNOWN,
                    "No link that was judged leads to " + Hostlist.format(missing) + ".",
                    "Check that the host is on and cabled to this fabric, and that its adapters' names start with the host's name.");
            touching.add(new FabricFinding(null, missing, finding.seenSince(time)));
        }
        return of(time, span, touching, kept);
    }

    /** The hosts that firm evidence says should run no job. */
    public List<String> hostsToDrain() {
        return Stream.concat(
                        links.stream()
                                .filter(link -> link.findings().stream().anyMatch(LinkFinding::drains))
                                .flatMap(link -> link.hosts().stream()),
                        findings.stream()
                                .filter(each -> each.finding().drains())
                                .flatMap(each -> each.hosts().stream()))
                .distinct()
                .toList();
    }

    private static String key(String host) {
        return host.split("\\.", 2)[0].toLowerCase(Locale.ROOT);
    }

    private static int count(List<Link> links, Predicate<Link> counts) {
        return (int) links.stream().filter(counts).count();
    }
}
