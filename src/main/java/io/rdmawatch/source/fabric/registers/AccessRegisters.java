package io.rdmawatch.source.fabric.registers;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.source.mad.Batch;
import io.rdmawatch.source.mad.MadSession;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The way to the fabric's registers, for all who read them. Their rounds take turns, so no device ever has two queries outstanding. */
public final class AccessRegisters {
    private static final Duration REMEMBERED_FOR = Duration.ofDays(1);

    private final MadSession port;
    private final InstantSource steadyClock;
    private final Map<Long, DeviceMemory> memories = new HashMap<>();

    /** What one device is asked in a round. */
    interface Errand {
        void ask();

        /** The device has responded to all of it, and is the one that was meant. */
        default void confirmed() {}
    }

    /** The visits, in the order of the devices. */
    record Round<E extends Errand>(List<Visit> visits, List<E> errands, long madsSent) {}

    public AccessRegisters(MadSession port, InstantSource steadyClock) {
        this.port = port;
        this.steadyClock = steadyClock;
    }

    Instant now() {
        return steadyClock.instant();
    }

    /** Sweeps and discoveries go first, so this may take long. */
    synchronized <E extends Errand> Round<E> visit(List<FabricDevice> devices, Function<Visit, E> errandOf) {
        Instant now = now();
        memories.values()
                .removeIf(memory -> memory.learntAt.plus(REMEMBERED_FOR).isBefore(now));
        Batch batch = Batch.background();
        var visits = new ArrayList<Visit>();
        var errands = new ArrayList<E>();
        for (FabricDevice device : devices) {
            int ports = device.ports().size();
            DeviceMemory memory = memories.compute(
                    device.guid(),
                    (_, known) -> known != null && known.portCount == ports ? known : new DeviceMemory(ports, now));
            var visit = new Visit(device, requireNonNull(memory), batch);
            E errand = errandOf.apply(visit);
            visit.start(now, errand::ask, errand::confirmed);
            visits.add(visit);
            errands.add(errand);
        }
        port.whenIdle(batch);
        return new Round<>(visits, errands, batch.sent());
    }
}
