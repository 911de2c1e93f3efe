package io.rdmawatch.app;

import io.rdmawatch.agent.SteadyClock;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.source.fabric.registers.AccessRegisters;
import io.rdmawatch.source.fabric.sweep.NativeFabric;
import java.time.Duration;
import java.util.Optional;

/**
 * What is read from NVIDIA's access registers.
 *
 * @param cableInterval empty if cables are not read
 * @param cablesMayDrain whether their data alone may make a link unhealthy
 * @param switchSensors whether they, and not ibswinfo, give the switches' hardware
 */
public record RegisterSettings(Optional<Duration> cableInterval, boolean cablesMayDrain, boolean switchSensors) {
    public static final RegisterSettings NONE = new RegisterSettings(Optional.empty(), false, false);

    public boolean readsAny() {
        return cableInterval.isPresent() || switchSensors;
    }

    /** The registers by way of the port that a fabric source has. */
    public static AccessRegisters beside(Source<FabricSnapshot> fabric) {
        if (fabric instanceof NativeFabric ours) {
            return new AccessRegisters(ours.port(), SteadyClock.SYSTEM);
        }
        throw new MisuseException(
                "cables and switch sensors are read only by the native backend; install libibumad, and leave out --fabric.backend commands");
    }
}
