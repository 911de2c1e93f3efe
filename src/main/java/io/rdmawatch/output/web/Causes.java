package io.rdmawatch.output.web;

import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Why links are unknown: a link that went dark with a switch or a host has no fault of its own. */
final class Causes {
    private Causes() {}

    /** Findings about a device or the subnet, worst first. */
    static List<Finding> of(List<Link> links, LinkReport report) {
        Set<Finding> causes = Collections.newSetFromMap(new IdentityHashMap<>());
        links.stream()
                .filter(link -> link.health() == Health.UNKNOWN)
                .forEach(link -> causes.addAll(nearest(link, report)));
        return report.findings().stream().filter(causes::contains).toList();
    }

    /** Those about a device at its ends, or else those that name its host, or else those about the whole subnet. */
    private static List<Finding> nearest(Link link, LinkReport report) {
        List<String> hosts = link.subject().hosts();
        return Stream.<Predicate<Subject>>of(
                        subject -> subject.device()
                                .filter(device -> isAtAnEnd(device, link))
                                .isPresent(),
                        subject -> hosts.stream().anyMatch(subject.hosts()::contains),
                        subject -> subject instanceof Subject.Subnet)
                .map(explains -> report.findings().stream()
                        .filter(finding -> hides(finding) && explains.test(finding.subject()))
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static boolean hides(Finding finding) {
        return finding.kind()
                .isAnyOf(
                        FindingKind.SWITCH_GONE,
                        FindingKind.HOST_OFF,
                        FindingKind.UNRESPONSIVE,
                        FindingKind.NOT_CHECKED,
                        FindingKind.NO_SUBNET_MANAGER,
                        FindingKind.DUPLICATE_GUID,
                        FindingKind.DUPLICATE_LID);
    }

    private static boolean isAtAnEnd(LinkEnd device, Link link) {
        return link.ends().stream()
                .anyMatch(end -> end.guid() == device.guid() && (device.port() == 0 || device.port() == end.port()));
    }
}
