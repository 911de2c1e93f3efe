package io.rdmawatch.output.prometheus;

import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.Incident;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import java.util.List;
import java.util.stream.Stream;

/** The fabric's findings as series that alerts can use as they are. */
public final class LinkMetrics {
    private static final Family LINKS =
            Family.gauge("rdmawatch_fabric_links", "Links that this agent judges, by their health.");
    private static final Family LINK_FINDING = Family.gauge(
            "rdmawatch_link_finding", "1 for each thing that is wrong with a link, with both of its ends.");
    private static final Family FABRIC_FINDING = Family.gauge(
            "rdmawatch_fabric_finding", "1 for each thing that is wrong with a switch, a host or the subnet.");
    private static final Family LINK_HOST =
            Family.gauge("rdmawatch_link_finding_host", "1 for the host at the end of each link that has a finding.");
    private static final Family INCIDENT = Family.gauge(
            "rdmawatch_fabric_incident",
            "How many hosts, switches or links were lost together, for each common cause.");
    private static final Family MEMBER = Family.gauge(
            "rdmawatch_fabric_incident_member", "1 for each lost link or device that an incident stands for.");
    private static final Family HIT = Family.gauge(
            "rdmawatch_fabric_host_finding",
            "1 for each finding that takes a host out of service, as the fabric sees it.");
    private static final Family JUDGED_AT =
            Family.gauge("rdmawatch_fabric_judged_timestamp_seconds", "The time of the sweep behind the findings.");

    private LinkMetrics() {}

    public static void write(LinkReport report, MetricWriter out) {
        out.begin(JUDGED_AT);
        out.count(Labels.NONE, report.time().getEpochSecond());
        writeTotals(report.totals(), out);
        // An unread link is counted in the totals, and the finding that says why is among the others.
        List<Link> found = report.links().stream()
                .takeWhile(link -> !link.findings().isEmpty())
                .filter(link -> link.health() != Health.UNKNOWN && !link.isSilenced())
                .toList();
        List<Finding> others = report.findings().stream()
                .filter(finding -> !finding.isSilenced())
                .toList();
        out.begin(LINK_FINDING);
        found.forEach(link -> write(link, out));
        writeHostsOf(found, out);
        writeIncidents(Incident.in(report), out);
        writeDraining(Stream.concat(found.stream().flatMap(link -> link.findings().stream()), others.stream()), out);
        out.begin(FABRIC_FINDING);
        for (Finding each : others) {
            out.count(
                    Labels.of(
                            "kind",
                            each.kind().wireName(),
                            "health",
                            each.health().wireName(),
                            "id",
                            each.subject().id(),
                            "name",
                            each.subject().title()),
                    1);
        }
    }

    private static void writeTotals(LinkReport.Totals totals, MetricWriter out) {
        out.begin(LINKS);
        out.count(
                Labels.of("health", Health.HEALTHY.wireName()),
                (long) totals.links()
                        - totals.degraded()
                        - totals.unhealthy()
                        - totals.unknown()
                        - totals.silenced().orElse(0));
        out.count(Labels.of("health", Health.UNKNOWN.wireName()), totals.unknown());
        out.count(Labels.of("health", Health.DEGRADED.wireName()), totals.degraded());
        out.count(Labels.of("health", Health.UNHEALTHY.wireName()), totals.unhealthy());
    }

    private static void writeHostsOf(List<Link> found, MetricWriter out) {
        out.begin(LINK_HOST);
        found.stream()
                .map(link -> link.a().end())
                .filter(end -> !end.host().isEmpty())
                .forEach(end -> out.count(
                        Labels.of(
                                "a_guid",
                                Guid.text(end.guid()),
                                "a_port",
                                Integer.toString(end.port()),
                                "host",
                                Hostlist.key(end.host())),
                        1));
    }

    private static void writeDraining(Stream<Finding> findings, MetricWriter out) {
        out.begin(HIT);
        findings.filter(Finding::drains)
                .flatMap(finding -> finding.subject().hosts().stream()
                        .map(host -> List.of(
                                "host",
                                Hostlist.key(host),
                                "kind",
                                finding.kind().wireName(),
                                "name",
                                finding.subject().title(),
                                "incident",
                                finding.context()
                                        .cause()
                                        .map(cause -> cause.kind().wireName())
                                        .orElse(""))))
                .distinct()
                .forEach(pairs -> out.count(Labels.of(pairs.toArray(String[]::new)), 1));
    }

    private static void writeIncidents(List<Incident> incidents, MetricWriter out) {
        out.begin(INCIDENT);
        for (Incident each : incidents) {
            Finding finding = each.finding();
            out.count(
                    Labels.of(
                            "kind",
                            finding.kind().wireName(),
                            "health",
                            finding.health().wireName(),
                            "switch",
                            each.cause().device(),
                            "since",
                            finding.since().toString(),
                            "hosts",
                            Hostlist.brief(each.hosts())),
                    each.members().size());
        }
        out.begin(MEMBER);
        incidents.stream()
                .flatMap(each -> each.members().stream())
                .map(Finding::subject)
                .forEach(subject -> {
                    LinkEnd first = subject.ends().getFirst();
                    out.count(
                            Labels.of(
                                    "id",
                                    subject.id(),
                                    "a_guid",
                                    Guid.text(first.guid()),
                                    "a_port",
                                    Integer.toString(first.port())),
                            1);
                });
    }

    private static void write(Link link, MetricWriter out) {
        LinkEnd a = link.a().end();
        LinkEnd b = link.b().end();
        for (Finding finding : link.findings()) {
            out.count(
                    Labels.of(
                            "kind",
                            finding.kind().wireName(),
                            "health",
                            finding.health().wireName(),
                            "a_name",
                            a.name(),
                            "a_guid",
                            Guid.text(a.guid()),
                            "a_port",
                            Integer.toString(a.port()),
                            "b_name",
                            b.name(),
                            "b_guid",
                            Guid.text(b.guid()),
                            "b_port",
                            Integer.toString(b.port())),
                    1);
        }
    }
}
