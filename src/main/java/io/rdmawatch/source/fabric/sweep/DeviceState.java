package io.rdmawatch.source.fabric.sweep;

import io.rdmawatch.source.mad.Attribute;
import io.rdmawatch.source.mad.RoundTrips;
import io.rdmawatch.source.mad.Route;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What earlier sweeps learnt about a device at one LID. */
final class DeviceState {
    /** One miss may be lost MADs. Left out for it, a sound device would seem to miss the next sweep too. */
    private static final int MISSES_TO_LEAVE_OUT = 2;

    final Route.ByLid route;

    @Nullable
    CounterPlan plan;

    /** Optional attributes that it refused, and that it is not asked for again. */
    final Set<Attribute> unsupported = EnumSet.noneOf(Attribute.class);

    /** Of its performance agent and its subnet agent, which are different parts of the firmware. */
    final RoundTrips counterTimes = new RoundTrips();

    final RoundTrips identityTimes = new RoundTrips();

    /** Only a whole reading shows how slow a device can be: counters may take far longer than its first reply. */
    boolean wasRead;

    /** The sweeps and probes in a row that it did not respond to. */
    private int misses;

    DeviceState(Route.ByLid route) {
        this.route = route;
    }

    void noteResponse() {
        misses = 0;
    }

    void noteMiss() {
        misses = Math.min(misses + 1, MISSES_TO_LEAVE_OUT);
        wasRead = false;
    }

    boolean needsProbe() {
        return misses > 0;
    }

    /** It is left out of sweeps until it responds to a probe. */
    boolean isUnresponsive() {
        return misses == MISSES_TO_LEAVE_OUT;
    }
}
