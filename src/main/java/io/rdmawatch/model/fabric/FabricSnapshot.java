package io.rdmawatch.model.fabric;

import io.rdmawatch.model.counter.Counters;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;

/**
 * One sweep. If discovery failed it has no devices, and {@code discovery} says why.
 *
 * @param took the time for the counters, without discovery
 * @param readings one for each of the topology's devices, in its order
 * @param madsSent how many the sweep sent; empty where other programs sent them
 */
public record FabricSnapshot(
        Instant takenAt,
        Duration took,
        SweepScope scope,
        Discovery discovery,
        PortCounters counters,
        List<DeviceReading> readings,
        SubnetManager subnetManager,
        OptionalLong madsSent) {

    public static final String SOURCE = "fabric";

    public FabricSnapshot {
        readings = List.copyOf(readings);
        if (readings.size() != discovery.topology().devices().size()) {
            throw new IllegalArgumentException("a snapshot needs one reading for each device");
        }
    }

    /** The snapshot of a fabric that could not be discovered. */
    public static FabricSnapshot undiscovered(SweepScope scope, Discovery failure) {
        return new FabricSnapshot(
                failure.at(),
                Duration.ZERO,
                scope,
                failure,
                new PortCounters.Builder(0).build(),
                List.of(),
                new SubnetManager.Unknown(),
                OptionalLong.empty());
    }

    /** The snapshot of a topology whose counters nobody read. */
    public static FabricSnapshot unread(Discovery discovery) {
        return new FabricSnapshot(
                discovery.at(),
                Duration.ZERO,
                SweepScope.of(),
                discovery,
                new PortCounters.Builder(discovery.topology().rows()).build(),
                Collections.nCopies(discovery.topology().devices().size(), DeviceReading.NOT_ASKED),
                new SubnetManager.Unknown(),
                OptionalLong.empty());
    }

    /** Whether a link went down since an earlier sweep. A cleared counter counts too, since a reboot clears it. */
    public boolean showsLinkDownSince(FabricSnapshot before) {
        Topology topology = topology();
        boolean sameRows = before.topology().equals(topology);
        for (int row = 0; row < topology.rows(); row++) {
            int earlier = sameRows ? row : before.topology().rowOf(topology.idAt(row));
            if (earlier >= 0
                    && counters.has(row, Counters.LINK_DOWNED)
                    && before.counters().has(earlier, Counters.LINK_DOWNED)
                    && counters.get(row, Counters.LINK_DOWNED)
                            != before.counters().get(earlier, Counters.LINK_DOWNED)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the topology was discovered for this very sweep, and so cannot be out of date. */
    public boolean isFreshlyDiscovered() {
        return !discovery.at().plus(discovery.took()).plusSeconds(1).isBefore(takenAt);
    }

    public Topology topology() {
        return discovery.topology();
    }
}
