package io.rdmawatch.output.web;

import com.fasterxml.jackson.annotation.JsonValue;
import io.rdmawatch.model.finding.CommonCause;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.links.Incident;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.links.LinksJson.FindingJson;
import io.rdmawatch.model.links.LinksJson.LinkJson;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A link with findings, a finding about a device or the subnet, or an incident, in the one list that holds them all. */
public record Ranked(Finding worst, Optional<Link> link, Optional<Incident> incident) {
    private static final int MAX_MEMBERS_NAMED = 20;

    record IncidentJson(String title, FindingJson finding, int size, List<Subject> members) {}

    /** Worst first. A link that is only unread is left to the finding that says why, and with {@code grouped} a loss to its incident. */
    public static List<Ranked> in(LinkReport report, boolean grouped) {
        List<Incident> incidents = grouped ? Incident.in(report) : List.of();
        Set<CommonCause> told = incidents.stream().map(Incident::cause).collect(Collectors.toSet());
        Stream<Ranked> links = report.links().stream()
                .takeWhile(link -> !link.findings().isEmpty())
                .filter(link -> link.health() != Health.UNKNOWN)
                .map(link -> new Ranked(link.findings().getFirst(), Optional.of(link), Optional.empty()));
        Stream<Ranked> alone = Stream.concat(
                        report.findings().stream().map(each -> new Ranked(each, Optional.empty(), Optional.empty())),
                        links)
                .filter(each ->
                        each.worst.context().cause().filter(told::contains).isEmpty());
        return Stream.concat(
                        incidents.stream().map(each -> new Ranked(each.finding(), Optional.empty(), Optional.of(each))),
                        alone)
                .sorted(Comparator.comparing(Ranked::worst, Finding.WORST_FIRST))
                .toList();
    }

    @JsonValue
    Map<String, Record> json() {
        if (link.isPresent()) {
            return Map.of("link", LinkJson.of(link.get(), false));
        }
        FindingJson finding = FindingJson.of(worst, false);
        if (incident.isEmpty()) {
            return Map.of("finding", finding);
        }
        List<Finding> members = incident.get().members();
        return Map.of(
                "incident",
                new IncidentJson(
                        incident.get().title(),
                        finding,
                        members.size(),
                        members.stream()
                                .limit(MAX_MEMBERS_NAMED)
                                .map(Finding::subject)
                                .toList()));
    }
}
