package io.rdmawatch.health.node;

import io.rdmawatch.health.CounterWindow;
import io.rdmawatch.health.Limit;
import io.rdmawatch.health.SignalJudge;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.EthernetCatalogue;
import io.rdmawatch.model.counter.Symptom;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.health.Increase;
import io.rdmawatch.model.health.SignalState;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.NetInterface;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** What a RoCE port's pauses, discards and transport counters say. None of it speaks against the cable, so none is worse than degraded. */
record RoceRules(NodePoll poll, HostPortState state, HostPort port) {
    /** Holds a finding for each counter that has just increased, and is past its symptom's limit. */
    void judge(List<Counter> counters, SignalJudge signals) {
        for (Counter counter : counters) {
            Limit limit = Limit.ofRoce(counter.symptom()).orElse(null);
            List<Increase> all = signals.increasesOf(counter);
            long now = poll.shared().clock();
            if (limit == null
                    || all.isEmpty()
                    || all.getLast().to() != now
                    || poll.rules().thresholds().names(counter.file())) {
                continue;
            }
            // Bad frames are excused from the cable's account just where they belong on the path's.
            ToLongFunction<Increase> amount =
                    counter.symptom() == Symptom.BAD_FRAME ? Increase::excused : Increase::unexcused;
            if (amount.applyAsLong(all.getLast()) > 0
                    && CounterWindow.total(all, amount, limit.window(), now) >= limit.count()) {
                List<Increase> recent = CounterWindow.within(all, limit.window(), now);
                finding(
                                counter,
                                (long) recent.stream()
                                        .mapToDouble(amount::applyAsLong)
                                        .sum(),
                                Duration.ofMillis(
                                        Math.max(1, now - recent.getFirst().from())))
                        .ifPresent(signals::hold);
            }
        }
    }

    private Optional<SignalState.Held> finding(Counter counter, long amount, Duration span) {
        String when = " " + Wording.duration(span) + ", last at "
                + Wording.timeOfDay(poll.shared().time());
        String evidence = counter.label() + " increased by " + Wording.count(amount) + " in" + when;
        String share = Math.min(100, Math.round(amount / 10.0 / span.toMillis())) + " % of" + when + " ("
                + counter.label() + ")";
        return switch (counter.symptom()) {
            case PAUSING -> held(FindingKind.PAUSING_SWITCH, counter, "this port paused its switch for " + share);
            case PAUSE_STORM ->
                held(FindingKind.PAUSING_SWITCH, counter, "this port caused a pause storm: " + evidence);
            case PAUSED -> held(FindingKind.PATH_CONGESTED, counter, "the switch paused this port for " + share);
            case CONGESTION_NOTICE ->
                held(FindingKind.PATH_CONGESTED, counter, "the path is heavily congested: " + evidence);
            case OUT_OF_SEQUENCE, TIMEOUT, BAD_PACKET ->
                held(FindingKind.PATH_ERRORS, counter, evidence + ", which points to the network path or a peer");
            case BAD_FRAME ->
                held(FindingKind.PATH_ERRORS, counter, evidence + ", which no errors of this link explain");
            case BUFFER_OVERFLOW ->
                isLossless(counter)
                        ? held(
                                FindingKind.LOSSLESS_DISCARDS,
                                counter,
                                "frames of a lossless priority were dropped: " + evidence)
                        : Optional.empty();
            case NONE -> Optional.empty();
        };
    }

    private boolean isLossless(Counter counter) {
        int priority =
                EthernetCatalogue.row(counter.file()).orElseThrow().priority().orElse(-1);
        return port.network()
                .ownerOf(counter)
                .flatMap(NetInterface::qos)
                .filter(qos -> qos.lossless().contains(priority))
                .isPresent();
    }

    private Optional<SignalState.Held> held(FindingKind kind, Counter counter, String text) {
        return Optional.of(poll.held(state, kind, Health.DEGRADED, counter.file(), text));
    }
}
