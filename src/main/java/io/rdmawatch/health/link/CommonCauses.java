package io.rdmawatch.health.link;

import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.finding.CommonCause;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.links.LinkReport;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Marks the losses that began together. Each stays a finding of its own, for the history and for programs. */
final class CommonCauses {
    /** Fewer than this are quickly read, and may well be chance. */
    private static final int MIN_MEMBERS = 4;

    /** The hosts of a rack do not all lose power, or leave the topology, in the same poll. */
    private static final Duration TOGETHER = Duration.ofMinutes(1);

    private final Map<Finding, CommonCause> causes = new HashMap<>();

    private CommonCauses() {}

    /** {@code present} says whether a device is still on the fabric. */
    static LinkReport marked(LinkReport report, LongPredicate present) {
        List<Finding> losses = report.allFindings()
                .filter(finding -> !finding.isSilenced()
                        && finding.kind().isAnyOf(FindingKind.SWITCH_GONE, FindingKind.HOST_OFF, FindingKind.LINK_GONE))
                .toList();
        if (losses.size() < MIN_MEMBERS) {
            return report;
        }
        Set<String> reachable = report.links().stream()
                .map(link -> link.a().end())
                .filter(end -> present.test(end.guid()))
                .map(LinkEnd::host)
                .collect(Collectors.toSet());
        Predicate<Finding> ofLostHost = finding -> !finding.kind().equals(FindingKind.SWITCH_GONE)
                && finding.subject().ends().stream()
                        .anyMatch(end -> !end.host().isEmpty() && !reachable.contains(end.host()));
        var found = new CommonCauses();
        found.group(
                FindingKind.SWITCHES_LOST,
                "",
                losses.stream()
                        .filter(finding -> finding.kind().equals(FindingKind.SWITCH_GONE))
                        .toList());
        found.group(
                FindingKind.HOSTS_LOST, "", losses.stream().filter(ofLostHost).toList());
        losses.stream()
                .filter(finding -> finding.kind().equals(FindingKind.LINK_GONE))
                .flatMap(finding -> finding.subject().ends().stream()
                        .filter(end -> end.kind() == NodeKind.SWITCH)
                        .map(end -> Map.entry(end.shortName(), finding)))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, TreeMap::new, Collectors.mapping(Map.Entry::getValue, Collectors.toList())))
                .entrySet()
                .stream()
                .sorted(Comparator.comparingInt(each -> -each.getValue().size()))
                .forEach(each -> found.group(FindingKind.LINKS_LOST, each.getKey(), each.getValue()));
        return report.withEachFinding(finding -> Optional.ofNullable(found.causes.get(finding))
                .map(finding::withCause)
                .orElse(finding));
    }

    private void group(FindingKind kind, String device, List<Finding> candidates) {
        List<Finding> byTime = candidates.stream()
                .filter(finding -> !causes.containsKey(finding))
                .sorted(Comparator.comparing(Finding::since))
                .toList();
        int first = 0;
        for (int next = 1; next <= byTime.size(); next++) {
            if (next == byTime.size()
                    || byTime.get(next)
                            .since()
                            .isAfter(byTime.get(next - 1).since().plus(TOGETHER))) {
                if (next - first >= MIN_MEMBERS) {
                    var cause = new CommonCause(
                            kind, device, byTime.get(first).since().truncatedTo(ChronoUnit.SECONDS));
                    byTime.subList(first, next).forEach(member -> causes.put(member, cause));
                }
                first = next;
            }
        }
    }
}
