package io.rdmawatch.model.links;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.fabric.Naming;
import io.rdmawatch.model.finding.Assessment;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The fabric, judged.
 *
 * @param span the time that its rates cover; zero after the first sweep, when no counter can have increased
 * @param totals of all the links that were judged, also where {@code links} has been narrowed to a page or to the bad ones
 * @param findings those that are not about one link, worst first
 * @param links the bad ones first, and among those the worst
 * @param notes what limits the report, and is no fault
 */
public record LinkReport(
        Instant time,
        Duration span,
        Totals totals,
        List<Finding> findings,
        List<Link> links,
        List<String> notes,
        boolean stale)
        implements Assessment<LinkReport> {
    private static final Comparator<Link> WORST_FIRST = (one, other) -> {
        if (one.findings().isEmpty() || other.findings().isEmpty()) {
            return Boolean.compare(one.findings().isEmpty(), other.findings().isEmpty());
        }
        return one.isBad() != other.isBad()
                ? Boolean.compare(other.isBad(), one.isBad())
                : Finding.WORST_FIRST.compare(
                        one.findings().getFirst(), other.findings().getFirst());
    };

    /** A link whose findings are silenced counts under {@code silenced} alone. */
    public record Totals(
            int links,
            int unhealthy,
            int degraded,
            int unknown,
            int withOldErrors,
            OptionalInt withoutCable,
            OptionalInt silenced) {}

    public LinkReport {
        findings = List.copyOf(findings);
        links = List.copyOf(links);
        notes = List.copyOf(notes);
    }

    /** Sorts and counts. Links of equal rank keep their order. */
    public static LinkReport of(
            Instant time, Duration span, List<Finding> findings, List<Link> links, List<String> notes, boolean stale) {
        var totals = new Totals(
                links.size(),
                count(links, link -> link.health() == Health.UNHEALTHY && !link.isSilenced()),
                count(links, link -> link.health() == Health.DEGRADED && !link.isSilenced()),
                count(links, link -> link.health() == Health.UNKNOWN && !link.isSilenced()),
                count(links, Link::hasOnlyOldErrors),
                OptionalInt.of(count(links, link -> link.cable().isInternal())),
                OptionalInt.of(count(links, Link::isSilenced)));
        return new LinkReport(
                time,
                span,
                totals,
                findings.stream().sorted(Finding.WORST_FIRST).toList(),
                links.stream().sorted(WORST_FIRST).toList(),
                notes,
                stale);
    }

    /** The report on a fabric that could not be read. */
    public static LinkReport failed(Instant time, String problem) {
        return of(
                time,
                Duration.ZERO,
                List.of(notChecked(new Subject.Subnet(List.of()), problem).withSince(time)),
                List.of(),
                List.of(),
                false);
    }

    public static Finding notChecked(Subject subject, String why) {
        return Finding.of(FindingKind.NOT_CHECKED, subject, Health.UNKNOWN, why);
    }

    /** Links that are unknown for a reason that has a finding, such as an unresponsive switch, count at that finding's level. */
    @Override
    public Health health() {
        Health ofLinks =
                totals.unhealthy() > 0 ? Health.UNHEALTHY : totals.degraded() > 0 ? Health.DEGRADED : Health.HEALTHY;
        Health worst = findings.isEmpty() || findings.getFirst().isSilenced()
                ? ofLinks
                : ofLinks.worse(findings.getFirst().health());
        return worst == Health.HEALTHY && totals.unknown() > 0 ? Health.UNKNOWN : worst;
    }

    /** Every link is unknown, and nothing drains. A link that was bad says what it had. */
    @Override
    public LinkReport asStale(String why) {
        String action = "Look at the agent's log for a sweep that hangs or fails. This is not a link fault.";
        Finding stale = notChecked(new Subject.Subnet(List.of()), "The report is stale: " + why + ".")
                .withAction(action)
                .withSince(time);
        List<Link> unknown = links.stream()
                .map(link -> new Link(
                        link.a(),
                        link.b(),
                        Link.State.UNKNOWN,
                        link.rate(),
                        link.isBad()
                                ? List.of(stale.withSubject(link.subject())
                                        .withText("When last judged: "
                                                + link.findings().getFirst().text()))
                                : List.of()))
                .toList();
        return of(time, span, List.of(stale), unknown, List.of(), true);
    }

    public LinkReport withLinks(List<Link> some) {
        return new LinkReport(time, span, totals, findings, some, notes, stale);
    }

    public LinkReport withNotes(List<String> others) {
        return new LinkReport(time, span, totals, findings, links, others, stale);
    }

    /** For a change that leaves each finding its rank. */
    public LinkReport withEachFinding(UnaryOperator<Finding> change) {
        return new LinkReport(
                time,
                span,
                totals,
                findings.stream().map(change).toList(),
                links.stream()
                        .map(link -> link.findings().isEmpty()
                                ? link
                                : new Link(
                                        link.a(),
                                        link.b(),
                                        link.state(),
                                        link.rate(),
                                        link.findings().stream().map(change).toList()))
                        .toList(),
                notes,
                stale);
    }

    /** Those of its links, and then the others. */
    public Stream<Finding> allFindings() {
        return Stream.concat(links.stream().flatMap(link -> link.findings().stream()), findings.stream());
    }

    public LinkReport withoutQuietLinks() {
        return withLinks(
                links.stream().filter(link -> !link.findings().isEmpty()).toList());
    }

    /** The links of these hosts, and what touches them or the whole subnet. A host with no link here was not checked. */
    public LinkReport forHosts(Collection<String> names) {
        Set<String> wanted = Hostlist.keys(names);
        Predicate<String> isWanted = host -> wanted.contains(Hostlist.key(host));
        List<Link> kept = links.stream()
                .filter(link -> link.subject().hosts().stream().anyMatch(isWanted))
                .toList();
        var touching = new ArrayList<Finding>();
        for (Finding finding : findings) {
            List<String> hosts =
                    finding.subject().hosts().stream().filter(isWanted).toList();
            if (finding.subject() instanceof Subject.Subnet) {
                touching.add(finding.withSubject(new Subject.Subnet(hosts)));
            } else if (!hosts.isEmpty()) {
                touching.add(
                        finding.subject() instanceof Subject.Device device
                                ? finding.withSubject(new Subject.Device(device.end(), hosts))
                                : finding);
            }
        }
        Set<String> seen = kept.stream()
                .flatMap(link -> link.subject().hosts().stream())
                .map(Hostlist::key)
                .collect(Collectors.toSet());
        List<String> missing = names.stream()
                .filter(name -> !seen.contains(Hostlist.key(name)))
                .toList();
        if (!missing.isEmpty() && !links.isEmpty()) {
            touching.add(notChecked(
                            new Subject.Subnet(missing),
                            "No link that was judged leads to " + Hostlist.brief(missing) + ".")
                    .withAction(
                            "Check that the host is on and cabled to this fabric, and that its adapters' names start with the host's name.")
                    .withSince(time));
        }
        return of(
                time,
                span,
                touching,
                kept,
                Stream.concat(onPathsOf(names).stream(), notes.stream()).toList(),
                stale);
    }

    /** A note if links between switches are bad on the paths between these hosts. It needs a report with every link. */
    public List<String> onPathsOf(Collection<String> hosts) {
        List<Link> bad = links.stream()
                .filter(link -> link.isBad() && FabricPaths.isOfSwitches(link.subject()))
                .toList();
        if (bad.isEmpty()) {
            return List.of();
        }
        FabricPaths.Between between =
                new FabricPaths(links.stream().map(Link::cable).toList()).between(hosts);
        List<String> crossed = bad.stream()
                .filter(link -> between.cross(link.subject()))
                .map(link ->
                        link.title() + " (" + link.findings().getFirst().kind().wireName() + ")")
                .toList();
        return crossed.isEmpty()
                ? List.of()
                : List.of("On the paths between these hosts, " + Wording.count(crossed.size(), "link")
                        + " between switches " + (crossed.size() == 1 ? "is" : "are") + " bad: " + Wording.list(crossed)
                        + ". Their traffic may cross " + (crossed.size() == 1 ? "it." : "them."));
    }

    /** The hosts that firm evidence says should run no job. */
    public List<String> hostsToDrain() {
        return allFindings()
                .filter(Finding::drains)
                .flatMap(finding -> finding.subject().hosts().stream())
                .filter(Naming::isHost)
                .distinct()
                .toList();
    }

    private static int count(List<Link> links, Predicate<Link> counts) {
        return (int) links.stream().filter(counts).count();
    }
}
