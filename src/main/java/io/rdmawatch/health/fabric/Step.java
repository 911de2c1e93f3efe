package io.rdmawatch.health.fabric;

import io.rdmawatch.model.fabric.FabricCounter;
import io.rdmawatch.model.health.Rise;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** What one port's counters did between its last two readings. */
record Step(PortTotals before, PortTotals after) {
    /** Null without two readings in order of time, as after a step of the clock. */
    static @Nullable Step between(@Nullable PortTotals before, @Nullable PortTotals after) {
        return before == null || after == null || after.at.toEpochMilli() <= before.at.toEpochMilli()
                ? null
                : new Step(before, after);
    }

    long rise(FabricCounter counter) {
        return after.riseSince(before, counter);
    }

    boolean anyRose(List<FabricCounter> counters) {
        for (FabricCounter counter : counters) {
            if (rise(counter) > 0) {
                return true;
            }
        }
        return false;
    }

    Rise asRise(FabricCounter counter) {
        return new Rise(before.at.toEpochMilli(), after.at.toEpochMilli(), before.value(counter), rise(counter), false);
    }

    Duration time() {
        return Duration.between(before.at, after.at);
    }

    double perSecond(FabricCounter counter) {
        return rise(counter) * 1e9 / time().toNanos();
    }

    boolean isReset() {
        return after.wasResetSince(before);
    }

    OptionalDouble sentBytesPerSecond() {
        FabricCounter data = FabricCounter.TRANSMIT_DATA;
        boolean counted = before.has(data) && after.has(data) && !after.isSaturated(data) && !isReset();
        return counted ? OptionalDouble.of(perSecond(data) * data.scale) : OptionalDouble.empty();
    }
}
