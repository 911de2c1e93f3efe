package io.rdmawatch.health.link;

import io.rdmawatch.health.CounterWindow;
import io.rdmawatch.health.Poll;
import io.rdmawatch.health.SignalRules;
import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.PortState;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterDelta;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.counter.PortDelta;
import io.rdmawatch.model.counter.Traffic;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.PortCounters;
import io.rdmawatch.model.health.Increase;
import io.rdmawatch.model.links.EndState;
import io.rdmawatch.model.links.Link;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One end of a cable in this sweep.
 *
 * @param port null if discovery did not find it
 * @param reading null if this sweep did not read its error counters
 * @param delta since its last reading; null without both
 * @param countersChanged whether a followed counter differs from its last reading
 * @param rates null without two readings that traffic can be compared between
 * @param state as it was before this sweep, or after it once the cable has been judged
 */
record EndView(
        LinkEnd end,
        @Nullable FabricPort port,
        PortCounters.@Nullable Row reading,
        @Nullable PortDelta delta,
        boolean countersChanged,
        @Nullable Rates rates,
        EndState state) {
    record Rates(PortDelta delta, long millis) {}

    static EndView of(LinkEnd end, EndState before, FabricPoll poll) {
        int row = poll.sweep().topology().rowOf(end.id());
        PortCounters.Row reading = readingIn(poll.sweep(), row);
        EndState.Reading last = before.last();
        PortDelta delta = last == null || reading == null ? null : new PortDelta(last.counters(), reading);
        Rates rates =
                last == null || delta == null || last.restored() ? null : new Rates(delta, poll.clock() - last.at());
        FabricSnapshot first = poll.ratesFrom();
        PortCounters.Row atFirst =
                first == null ? null : readingIn(first, first.topology().rowOf(end.id()));
        if (atFirst != null && reading != null) {
            rates = new Rates(new PortDelta(atFirst, reading), poll.clock());
        }
        boolean changed = last != null && reading != null && reading.differsFrom(last.counters(), poll.followed());
        return new EndView(
                end, row < 0 ? null : poll.sweep().topology().portAt(row), reading, delta, changed, rates, before);
    }

    /** Whether a short look ends without two readings of it, although its link was up from the start. Only an increase shows errors. */
    boolean isUncomparedIn(FabricPoll poll) {
        FabricSnapshot first = poll.ratesFrom();
        int row = first == null || delta != null ? -1 : first.topology().rowOf(end.id());
        return first != null
                && row >= 0
                && first.topology().portAt(row).state() == PortState.ACTIVE
                && (readingIn(first, row) == null || lastReadAt() == 0);
    }

    boolean isDown() {
        return port != null && !port.isLinked() && port.physical() != PhysicalState.UNKNOWN;
    }

    boolean leadsTo(EndView other) {
        return port != null && other.end.id().equals(port.peer());
    }

    boolean waitsForManager() {
        return port != null && (port.state() == PortState.INITIALIZE || port.state() == PortState.ARMED);
    }

    boolean wasReset() {
        return delta != null && delta.wasReset();
    }

    boolean isSaturated(Counter counter) {
        return reading != null && reading.isSaturated(counter);
    }

    /** Since its last reading. */
    long linkDowns() {
        return delta == null
                ? 0
                : delta.of(Counters.LINK_DOWNED).map(CounterDelta::counted).orElse(0L);
    }

    /** When it was last read before this sweep, on the steady clock. */
    long lastReadAt() {
        return state.last() == null ? 0 : state.last().at();
    }

    /** The last hour's, if the counter has increased within the hold. */
    long recent(Counter counter, Poll poll) {
        List<Increase> all = state.signals().increasesOf(counter);
        return all.isEmpty()
                        || (all.getLast().to() != poll.clock()
                                && !poll.holds(all.getLast().to()))
                ? 0
                : CounterWindow.total(all, Increase::unexcused, SignalRules.HOUR, poll.clock());
    }

    /** Over the time that its rates cover. */
    long increase(Counter counter) {
        return rates == null ? 0 : rates.delta().increase(counter);
    }

    double perSecond(Counter counter) {
        return rates == null ? 0 : increase(counter) * 1e3 / rates.millis();
    }

    OptionalDouble sentBytesPerSecond() {
        return bytesPerSecond(Traffic.BYTES_OUT);
    }

    private OptionalDouble bytesPerSecond(Traffic direction) {
        OptionalLong bytes =
                rates == null ? OptionalLong.empty() : rates.delta().traffic(direction);
        return rates == null || bytes.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(bytes.getAsLong() * 1e3 / rates.millis());
    }

    EndView with(EndState next) {
        return new EndView(end, port, reading, delta, countersChanged, rates, next);
    }

    /** What an unread end sent is what the far end received. */
    Link.Side side(EndView far) {
        var errors = new LinkedHashMap<String, Long>();
        for (Counter counter : Counters.LINK_ERRORS) {
            long total = reading == null ? 0 : reading.value(counter).orElse(0);
            if (total != 0) {
                errors.put(counter.specName(), total);
            }
        }
        OptionalDouble sent = sentBytesPerSecond();
        return new Link.Side(end, sent.isPresent() ? sent : far.bytesPerSecond(Traffic.BYTES_IN), errors);
    }

    private static PortCounters.@Nullable Row readingIn(FabricSnapshot sweep, int row) {
        return row >= 0 && sweep.counters().has(row, Counters.LINK_DOWNED)
                ? sweep.counters().row(row)
                : null;
    }
}
