package io.rdmawatch.health.fabric;

import io.rdmawatch.health.CounterChange;
import io.rdmawatch.model.fabric.FabricCounter;
import io.rdmawatch.model.fabric.FabricSnapshot;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counters of one port that the rules look at, at one moment. It outlives the sweep, so that a port can miss some. */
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

    private static final List<FabricCounter> KEPT = Stream.concat(
                    ERRORS.stream(),
                    Stream.of(
                            FabricCounter.TRANSMIT_DATA,
                            FabricCounter.TRANSMIT_WAIT,
                            FabricCounter.TRANSMIT_DISCARDS,
                            FabricCounter.REMOTE_PHYSICAL_ERRORS,
                            FabricCounter.FEC_CORRECTED_BLOCKS))
            .toList();

    private static final int[] PLACES =
            FabricCounter.ALL.stream().mapToInt(KEPT::indexOf).toArray();

    final Instant at;
    private final long[] values = new long[KEPT.size()];
    private int present;
    private int saturated;

    private PortTotals(FabricSnapshot snapshot, int row) {
        at = snapshot.takenAt();
        for (int i = 0; i < values.length; i++) {
            if (snapshot.counters().has(row, KEPT.get(i))) {
                values[i] = snapshot.counters().get(row, KEPT.get(i));
                present |= 1 << i;
                saturated |= snapshot.counters().isSaturated(row, KEPT.get(i)) ? 1 << i : 0;
            }
        }
    }

    /** Null if the port was not read. */
    static @Nullable PortTotals of(FabricSnapshot snapshot, int row) {
        return row >= 0 && snapshot.counters().hasAny(row) ? new PortTotals(snapshot, row) : null;
    }

    boolean has(FabricCounter counter) {
        return (present & 1 << PLACES[counter.ordinal()]) != 0;
    }

    boolean isSaturated(FabricCounter counter) {
        return (saturated & 1 << PLACES[counter.ordinal()]) != 0;
    }

    /** 0 if it was not read. */
    long value(FabricCounter counter) {
        return values[PLACES[counter.ordinal()]];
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
