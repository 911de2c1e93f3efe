package io.rdmawatch.model.links;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.CommonCause;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;

/** Many findings with one cause, as the one finding that people and alerts get in their place. */
public record Incident(CommonCause cause, List<Finding> members) {
    /** Those of which the report has two findings or more, worst first. */
    public static List<Incident> in(LinkReport report) {
        var byCause = new LinkedHashMap<CommonCause, List<Finding>>();
        report.allFindings()
                .forEach(finding -> finding.context()
                        .cause()
                        .ifPresent(cause -> byCause.computeIfAbsent(cause, _ -> new ArrayList<>())
                                .add(finding)));
        return byCause.entrySet().stream()
                .filter(each -> each.getValue().size() > 1)
                .map(each -> new Incident(each.getKey(), each.getValue()))
                .sorted(Comparator.comparing(Incident::finding, Finding.WORST_FIRST))
                .toList();
    }

    public List<String> hosts() {
        return members.stream()
                .flatMap(member -> member.subject().hosts().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** A name for it, such as {@code 500 hosts}. */
    public String title() {
        return cause.kind().equals(FindingKind.HOSTS_LOST)
                ? Wording.count(hosts().size(), "host")
                : cause.kind().equals(FindingKind.SWITCHES_LOST)
                        ? members.size() + " switches"
                        : Wording.count(members.size(), "link") + " of " + cause.device();
    }

    public Finding finding() {
        List<String> hosts = hosts();
        String when = " together at " + Wording.time(cause.since());
        String text;
        if (cause.kind().equals(FindingKind.HOSTS_LOST)) {
            text = title() + " left the fabric" + when + ": " + Hostlist.brief(hosts) + ".";
        } else {
            String which = cause.kind().equals(FindingKind.SWITCHES_LOST)
                    ? ": "
                            + Hostlist.brief(members.stream()
                                    .flatMap(member -> member.subject().device().stream())
                                    .map(LinkEnd::shortName)
                                    .toList())
                    : "";
            text = title() + " were lost" + when + which + "."
                    + (hosts.isEmpty() ? "" : " That hits " + Hostlist.brief(hosts) + ".");
        }
        Health health =
                members.stream().map(Finding::health).reduce(Health::worse).orElseThrow();
        return Finding.of(cause.kind(), new Subject.Subnet(hosts), health, text)
                .withSince(cause.since())
                .withJobs(members.stream()
                        .flatMap(member -> member.context().jobs().stream())
                        .distinct()
                        .toList());
    }
}
