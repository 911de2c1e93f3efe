package io.rdmawatch.bench;

import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.source.fabric.NodeNameMap;
import io.rdmawatch.source.fabric.sweep.NativeFabric;
import io.rdmawatch.source.fabric.sweep.NativeSettings;
import io.rdmawatch.source.mad.Field;
import io.rdmawatch.source.mad.MadLimits;
import io.rdmawatch.source.mad.MadSession;
import io.rdmawatch.source.mad.ManagementClass;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Transport;
import io.rdmawatch.source.mad.umad.PortChoice;
import io.rdmawatch.source.mad.umad.UmadTransport;
import io.rdmawatch.testing.Tap;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The floor under a sweep: its own MADs replayed, within the same windows, with no decoding and no output. */
public final class BareRoundTrips {
    private BareRoundTrips() {}

    /** Does a round for each line of its input, and prints the seconds. */
    public static void main(String[] args) {
        Transport port = UmadTransport.open(PortChoice.ANY, 0);
        Map<ManagementClass, List<Query>> sweep = queriesOfASweep(port);
        while (IO.readln() != null) {
            long start = System.nanoTime();
            replay(port, sweep.get(ManagementClass.SUBNET), sweep.get(ManagementClass.PERFORMANCE));
            System.out.println((System.nanoTime() - start) / 1e9);
        }
    }

    private static Map<ManagementClass, List<Query>> queriesOfASweep(Transport port) {
        var tap = new Tap(port);
        var settings = new NativeSettings(
                SweepScope.of(CounterGroup.BASE),
                Duration.ofHours(1),
                Duration.ofMinutes(1),
                true,
                () -> NodeNameMap.EMPTY);
        var fabric = new NativeFabric(new MadSession(() -> tap, MadLimits.DEFAULT), settings, InstantSource.system());
        fabric.read();
        tap.sent.clear();
        fabric.read();
        return tap.sent.stream().collect(Collectors.groupingBy(query -> query.attribute().managementClass));
    }

    private static void replay(Transport port, List<Query> subnet, List<Query> performance) {
        byte[] mad = new byte[Field.MAD_BYTES];
        Iterator<Query> subnetLeft = subnet.iterator();
        Iterator<Query> performanceLeft = performance.iterator();
        int subnetRoom = MadLimits.DEFAULT.subnetWindow();
        int performanceRoom = MadLimits.DEFAULT.performanceWindow();
        int transaction = 0;
        for (int noResponse = subnet.size() + performance.size(); noResponse > 0; noResponse--) {
            for (; subnetRoom > 0 && subnetLeft.hasNext(); subnetRoom--) {
                port.send(subnetLeft.next(), ++transaction, MadLimits.DEFAULT.timeout());
            }
            for (; performanceRoom > 0 && performanceLeft.hasNext(); performanceRoom--) {
                port.send(performanceLeft.next(), ++transaction, MadLimits.DEFAULT.timeout());
            }
            // As in a sweep, replies are left to gather for a moment before it waits for one.
            long waitNanos = 20_000;
            while (port.receive(mad, waitNanos) == Transport.Arrival.NOTHING) {
                waitNanos = MadLimits.DEFAULT.timeout().toNanos();
            }
            if (Field.CLASS.get(mad) == ManagementClass.PERFORMANCE.id) {
                performanceRoom++;
            } else {
                subnetRoom++;
            }
        }
    }
}
