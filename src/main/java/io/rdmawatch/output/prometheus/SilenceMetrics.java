package io.rdmawatch.output.prometheus;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.silence.Silence;
import io.rdmawatch.model.silence.Silences;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The silences in force. What they cover is left out of the series of findings, so that no alert has to know of them. */
public final class SilenceMetrics {
    private static final Family END =
            Family.gauge("rdmawatch_silence_end_timestamp_seconds", "When each silence that is in force ends.");
    private static final Family FINDINGS =
            Family.gauge("rdmawatch_silenced_findings", "Findings that each silence covers now.");
    private static final Family SWITCH =
            Family.gauge("rdmawatch_silenced_switch", "1 for each switch that a silence covers.");

    private static final Family HOST =
            Family.gauge("rdmawatch_silenced_host", "1 for each host that a silence on the sweeper covers.");

    private SilenceMetrics() {}

    public static void write(Observation now, MetricWriter out) {
        List<Silence> inForce = Silences.in(now).inForceAt(now.at());
        Map<String, Long> covered = inForce.isEmpty()
                ? Map.of()
                : Stream.concat(
                                now.part(Verdict.class).stream().flatMap(verdict -> verdict.silenced().stream()),
                                now.part(LinkReport.class).stream().flatMap(LinkReport::allFindings))
                        .flatMap(finding -> finding.context().silence().stream())
                        .collect(Collectors.groupingBy(Finding.Silenced::id, Collectors.counting()));
        out.begin(END);
        inForce.forEach(silence -> out.count(
                Labels.of("id", silence.id(), "covers", silence.what(), "comment", silence.comment()),
                silence.until().getEpochSecond()));
        out.begin(FINDINGS);
        inForce.forEach(silence -> out.count(Labels.of("id", silence.id()), covered.getOrDefault(silence.id(), 0L)));
        out.begin(HOST);
        inForce.stream()
                .flatMap(silence -> silence.cover().hosts().stream())
                .map(Hostlist::key)
                .distinct()
                .forEach(host -> out.count(Labels.of("host", host), 1));
        out.begin(SWITCH);
        inForce.stream()
                .flatMap(silence -> silence.cover().devices().stream())
                .distinct()
                .forEach(guid -> out.count(Labels.of("guid", guid), 1));
    }
}
