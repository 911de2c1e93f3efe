package io.rdmawatch.health.fabric;

import io.rdmawatch.health.CounterChange;
import io.rdmawatch.model.fabric.FabricCounter;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.PortCounters;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counters of one port at one moment. */
final class PortTotals {
    /** Damage on this very link. */
    static final List<FabricCounter> DAMAGE = List.of(
            FabricCounter.SYMBOL_ERRORS,
            FabricCounter.RECEIVE_ERRORS,
            FabricCounter.FEC_UNCORRECTABLE_BLOCKS,
            FabricCounter.LINK_ERROR_RECOVERIES,
            FabricCounter.LOCAL_LINK_INTEGRITY_ERRORS,
            FabricCounter.EXCESSIVE_BUFFER_OVERRUNS);

    /** Those that tell of a fault of the link. */
    static final List<FabricCounter> ERRORS =
            Stream.concat(DAMAGE.stream(), Stream.of(FabricCounter.LINK_DOWNED)).toList();

    final Instant at;
    private final PortCounters counters;
    private final int row;

    private PortTotals(Instant at, PortCounters counters, int row) {
        this.at = at;
        this.counters = counters;
        this.row = row;
    }

    /** Null if the port was not read. */
    static @Nullable PortTotals of(FabricSnapshot snapshot, int row) {
        return row >= 0 && snapshot.counters().hasAny(row)
                ? new PortTotals(snapshot.takenAt(), snapshot.counters(), row)
                : null;
    }

    /** A copy that does not keep its whole sweep in memory, for a port that later sweeps miss. */
    PortTotals detached() {
        return new PortTotals(at, counters.only(row), 0);
    }

    boolean has(FabricCounter counter) {
        return counters.has(row, counter);
    }

    boolean isSaturated(FabricCounter counter) {
        return counters.isSaturated(row, counter);
    }

    /** 0 if it was not read. */
    long value(FabricCounter counter) {
        return has(counter) ? counters.get(row, counter) : 0;
    }

    /** 0 unless both readings have it and it was not cleared between them. */
    long riseSince(PortTotals before, FabricCounter counter) {
        return has(counter) && before.has(counter)
                ? CounterChange.between(before.value(counter), value(counter)).amount()
                : 0;
    }

    /** Traffic only falls when the device restarts, or when somebody clears its counters. */
    boolean wasResetSince(PortTotals before) {
        FabricCounter traffic = FabricCounter.TRANSMIT_DATA;
        return has(traffic) && before.has(traffic) && Long.compareUnsigned(value(traffic), before.value(traffic)) < 0;
    }

    Map<FabricCounter, Long> errorsAboveZero() {
        var errors = new EnumMap<FabricCounter, Long>(FabricCounter.class);
        ERRORS.stream().filter(counter -> value(counter) != 0).forEach(counter -> errors.put(counter, value(counter)));
        return errors;
    }
}
