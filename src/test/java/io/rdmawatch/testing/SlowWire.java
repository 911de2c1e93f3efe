package io.rdmawatch.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.sim.fabric.SimTransport;
import io.rdmawatch.source.mad.Field;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Transport;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A wire on which chosen MADs are late or lost. Like the kernel, it gives a request back after its timeout, and drops a later reply. */
public final class SlowWire implements Transport {
    public static final Duration LOST = Duration.ofDays(1);

    /** Asked once for each MAD. */
    public Function<Query, Duration> delay = _ -> Duration.ZERO;

    /** The maximum of the MADs that were really on their way, by class and by route. */
    public final Map<Object, Long> maxUnderWay = new HashMap<>();

    private final SimRig rig;
    private final Queue<Held> held = new PriorityQueue<>(Comparator.comparingLong(Held::due));

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Held(long due, Query query, Arrival arrival, byte[] mad) {}

    private final SimTransport fabric;

    /** Goes under a {@link Tap} that the rig has already. */
    public SlowWire(SimRig rig) {
        this.rig = rig;
        fabric = new SimTransport(rig.fabric, Duration.ZERO, 0, 1);
        UnaryOperator<Transport> above = rig.wire;
        rig.wire = _ -> above.apply(this);
    }

    @Override
    public void send(Query query, int transactionId, Duration timeout) {
        byte[] mad = new byte[Field.MAD_BYTES];
        fabric.send(query, transactionId, timeout);
        assertThat(fabric.receive(mad, 0)).isEqualTo(Arrival.REPLY);
        Duration roundTrip = delay.apply(query).plusNanos(50_000);
        held.add(
                roundTrip.compareTo(timeout) < 0
                        ? new Held(nanoTime() + roundTrip.toNanos(), query, Arrival.REPLY, mad)
                        : new Held(nanoTime() + timeout.toNanos(), query, Arrival.NO_RESPONSE, mad));
        for (Function<Query, Object> key : List.<Function<Query, Object>>of(Query::managementClass, Query::route)) {
            long underWay = held.stream()
                    .filter(each -> each.arrival() == Arrival.REPLY
                            && key.apply(each.query()).equals(key.apply(query)))
                    .count();
            maxUnderWay.merge(key.apply(query), underWay, Math::max);
        }
    }

    @Override
    public Arrival receive(byte[] mad, long waitNanos) {
        long wait = held.isEmpty() ? Long.MAX_VALUE : held.element().due() - nanoTime();
        rig.time.sleep(Math.clamp(wait, 0, waitNanos));
        if (wait > waitNanos) {
            return Arrival.NOTHING;
        }
        Held next = held.remove();
        System.arraycopy(next.mad(), 0, mad, 0, mad.length);
        return next.arrival();
    }

    @Override
    public long nanoTime() {
        return rig.time.nanos();
    }

    @Override
    public void close() {
        held.clear();
    }
}
