package io.rdmawatch.health.node;

import io.rdmawatch.health.Poll;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.counter.CounterDelta;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.health.HostPortState.Baseline;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.health.PortRole;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.history.Count;
import io.rdmawatch.model.history.PollRecords;
import io.rdmawatch.model.history.PollRecords.Counted;
import io.rdmawatch.model.history.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a poll of this host adds to the history: its findings, and the errors that its rails counted. */
final class PortRecords {
    private PortRecords() {}

    static PollRecords of(Poll poll, NodeState before, NodeState after, boolean rebooted) {
        var span = new Span(poll.time().minusMillis(after.clock() - before.clock()), poll.time());
        var counts = new ArrayList<Counted>();
        var findings = new ArrayList<>(after.verdict().allFindings());
        after.ports().forEach((key, port) -> {
            HostPortState earlier = before.ports().get(key);
            if (earlier != null && port.role().isRail()) {
                countsOf(poll, earlier, port, after.verdict())
                        .forEach(count -> counts.add(new Counted(port.subject(), count)));
            }
            // A port that is back is still held against the node, which says nothing of this time.
            findings.removeIf(finding -> finding.subject().equals(port.subject())
                    && (!port.role().isRail()
                            || (port.up() && finding.kind().isAnyOf(FindingKind.PORT_DOWN, FindingKind.DEVICE_GONE))));
        });
        if (rebooted) {
            findings.add(
                    Finding.of(FindingKind.HOST_OFF, new Subject.Node(), Health.DEGRADED, "the machine was rebooted")
                            .withSince(poll.time()));
        }
        return new PollRecords(Optional.of(span), findings, counts, List.of());
    }

    private static List<Count> countsOf(Poll poll, HostPortState earlier, HostPortState port, Verdict verdict) {
        var counts = new ArrayList<Count>();
        port.counters().forEach((key, now) -> {
            Baseline last = earlier.counters().get(key);
            if (last == null || last.value() == now.value()) {
                return;
            }
            CounterCatalogue.byKey(key, port.role() == PortRole.EFA).ifPresent(counter -> {
                Count.Kind kind = Count.Kind.of(counter);
                long amount = CounterDelta.between(last.value(), now.value()).increase();
                if (kind == Count.Kind.LINK_DOWN || kind == Count.Kind.LINK_ERROR) {
                    poll.counted(port.signals(), counter, port.label(), counter.file())
                            .ifPresent(counts::add);
                } else if (last.current()
                        && amount > 0
                        && (kind == Count.Kind.TRANSPORT
                                || verdict.allFindings().stream()
                                        .anyMatch(finding -> finding.counter().equals(counter.file())))) {
                    counts.add(Count.of(kind, port.label(), counter.file(), amount, poll.since(last.readAt())));
                }
            });
        });
        return counts;
    }
}
