package io.rdmawatch.health.link;

import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.history.Count;
import io.rdmawatch.model.history.PollRecords;
import io.rdmawatch.model.history.PollRecords.Counted;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.links.LinkReport;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a sweep adds to the history: its findings, and the errors that it counted. */
final class LinkRecords {
    /** A busy fabric has congestion everywhere, and the worst of it is what slows a job. */
    private static final int MAX_CONGESTED = 100;

    private LinkRecords() {}

    static PollRecords of(FabricPoll poll, Duration sinceLastSweep, List<CableView> cables, LinkReport report) {
        Instant time = poll.shared().time();
        var span = new Span(time.minus(sinceLastSweep), time);
        var counts = new ArrayList<Counted>();
        for (CableView cable : cables) {
            for (EndView end : cable.ends()) {
                if (end.countersChanged()) {
                    poll.followed()
                            .forEach(counter -> poll.shared()
                                    .counted(
                                            end.state().signals(),
                                            counter,
                                            end.end().toString(),
                                            counter.specName())
                                    .filter(count -> count.kind() != Count.Kind.TRANSPORT
                                            || poll.thresholds().names(counter.file()))
                                    .ifPresent(count -> counts.add(new Counted(cable.subject(), count))));
                }
            }
        }
        List<Finding> ofLinks = report.withoutQuietLinks().links().stream()
                .flatMap(link -> link.findings().stream())
                .toList();
        ofLinks.stream()
                .filter(finding -> finding.kind().equals(FindingKind.CONGESTION))
                .limit(MAX_CONGESTED)
                .forEach(finding -> counts.add(new Counted(
                        finding.subject(),
                        Count.of(
                                Count.Kind.CONGESTION,
                                "The link",
                                "",
                                Math.max(1, sinceLastSweep.toSeconds()),
                                span))));
        // An unread link has a finding about its device, and there may be thousands of them.
        List<Finding> findings = Stream.concat(
                        report.findings().stream(),
                        ofLinks.stream().filter(finding -> finding.health() != Health.UNKNOWN))
                .filter(finding -> finding.health() != Health.HEALTHY)
                .toList();
        return new PollRecords(Optional.of(span), findings, counts, List.of());
    }
}
