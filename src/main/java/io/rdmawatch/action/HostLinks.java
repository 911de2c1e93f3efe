package io.rdmawatch.action;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.Naming;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A sweeper's report with every link, by host. Hosts go by their {@link Hostlist#key}. */
final class HostLinks {
    /** A host whose only link is gone may be off, and Slurm takes this long to notice that. */
    private static final Duration UNTIL_KNOWN_TO_BE_ON = Duration.ofMinutes(6);

    private static final int MAX_REASON_LENGTH = 200;

    private final Instant time;
    private final Map<String, List<Link>> links = new HashMap<>();
    private final Map<String, List<Finding>> condemned = new LinkedHashMap<>();

    HostLinks(LinkReport report) {
        time = report.time();
        report.links()
                .forEach(link -> Hostlist.keys(link.subject().hosts())
                        .forEach(host -> links.computeIfAbsent(host, _ -> new ArrayList<>())
                                .add(link)));
        report.allFindings()
                .filter(finding -> finding.drains() && !finding.kind().equals(FindingKind.HOST_OFF))
                .sorted(Finding.WORST_FIRST)
                .forEach(finding -> finding.subject().hosts().stream()
                        .filter(Naming::isHost)
                        .forEach(host -> condemned
                                .computeIfAbsent(Hostlist.key(host), _ -> new ArrayList<>())
                                .add(finding)));
    }

    /** The worst first. */
    Set<String> condemned() {
        return condemned.keySet();
    }

    String reasonFor(String host) {
        Finding worst = findingsOn(host).getFirst();
        String reason =
                SafeText.of(worst.kind().wireName() + " on " + worst.subject().title());
        return reason.substring(0, Math.min(reason.length(), MAX_REASON_LENGTH));
    }

    /** Whether all that is held against it is that none of its links is up, which is also how a host looks that is off. */
    boolean isDark(String host) {
        return of(host).stream()
                .noneMatch(link -> link.state() == Link.State.ACTIVE || link.state() == Link.State.INITIALIZE);
    }

    /** A switch that is gone is a fault whether its hosts are on or off. */
    boolean mayJustHaveBeenSwitchedOff(String host) {
        return isDark(host)
                && findingsOn(host).stream()
                        .noneMatch(finding -> !finding.kind().equals(FindingKind.LINK_GONE)
                                || finding.since().plus(UNTIL_KNOWN_TO_BE_ON).isBefore(time));
    }

    /** Whether two machines go by this name: two adapters have one description, or the host has two domains. */
    boolean isAmbiguous(String host) {
        List<LinkEnd> adapters = of(host).stream()
                .flatMap(link -> link.ends().stream())
                .filter(end -> Hostlist.key(end.host()).equals(host))
                .toList();
        return adapters.stream().map(LinkEnd::name).distinct().count()
                        < adapters.stream().map(LinkEnd::guid).distinct().count()
                || adapters.stream()
                                .map(end -> end.name().split("[ :]", 2)[0].toLowerCase(Locale.ROOT))
                                .filter(name -> name.contains("."))
                                .distinct()
                                .count()
                        > 1;
    }

    /** The links that it is drained for. */
    List<Link> blamed(String host) {
        return of(host).stream()
                .filter(link -> link.findings().stream().anyMatch(Finding::drains))
                .toList();
    }

    List<Link> of(String host) {
        return links.getOrDefault(host, List.of());
    }

    /** Why the host's links are not all up; empty if they are. */
    Optional<String> notUp(String host) {
        return of(host).isEmpty()
                ? Optional.of("the sweeper knows no link of it")
                : of(host).stream()
                        .filter(link -> link.state() != Link.State.ACTIVE)
                        .findFirst()
                        .map(link -> link.title() + " is " + link.state().wireName());
    }

    /** Why the host's links are not up and clean; empty if they are. What never drains, such as a two-lane cable, does not count. */
    Optional<String> notClean(String host) {
        return notUp(host)
                .or(() -> Stream.concat(
                                findingsOn(host).stream(), of(host).stream().flatMap(link -> link.findings().stream()))
                        .filter(finding -> finding.drains()
                                || finding.isSilenced()
                                || finding.health() == Health.UNKNOWN
                                || finding.kind()
                                        .isAnyOf(
                                                FindingKind.PHYSICAL_ERRORS,
                                                FindingKind.LINK_WENT_DOWN,
                                                FindingKind.THRESHOLD,
                                                FindingKind.SATURATED))
                        .findFirst()
                        .map(finding -> finding.kind().wireName() + " on "
                                + finding.subject().title() + ": " + finding.text()));
    }

    private List<Finding> findingsOn(String host) {
        return condemned.getOrDefault(host, List.of());
    }
}
