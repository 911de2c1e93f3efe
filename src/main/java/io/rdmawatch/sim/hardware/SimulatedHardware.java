package io.rdmawatch.sim.hardware;

import static io.rdmawatch.model.fabric.SwitchHardware.ERROR;
import static io.rdmawatch.model.fabric.SwitchHardware.OK;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.HardwareProbe;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.SwitchHardware;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimFabric;
import io.rdmawatch.sim.fabric.SimPort;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Power supplies, fans and temperatures that follow from the seed, each switch's GUID and the time. If faulty, one switch has lost the
 * mains on one power supply, and a switch that discovery cannot reach does not respond.
 */
public final class SimulatedHardware implements HardwareProbe {

    private static final int FANS = 6;
    private static final double SECONDS_A_CYCLE = 900;

    private final long seed;
    private final boolean faulty;
    private final InstantSource clock;
    private final Instant start;

    public SimulatedHardware(long seed, boolean faulty, InstantSource clock) {
        this.seed = seed;
        this.faulty = faulty;
        this.clock = clock;
        this.start = clock.instant();
    }

    @Override
    public List<HardwareSurvey.Entry> read(List<FabricDevice> switches) {
        Optional<Long> unplugged = unpluggedOf(
                switches.stream().filter(device -> !device.remembered()).map(FabricDevice::guid));
        return switches.stream()
                .map(device -> entry(device, unplugged.equals(Optional.of(device.guid()))))
                .toList();
    }

    /** Makes the switches' registers give the same. */
    public void installIn(SimFabric fabric) {
        List<SimDevice> switches = fabric.devices().stream()
                .filter(device -> device.kind == NodeKind.SWITCH)
                .toList();
        Optional<Long> unplugged = unpluggedOf(switches.stream().map(device -> device.guid));
        for (SimDevice device : switches) {
            device.firmware().chassis = () -> hardware(
                    device.guid,
                    device.ports.size(),
                    device.ports.stream().filter(SimPort::isLinked).count(),
                    unplugged.equals(Optional.of(device.guid)));
        }
    }

    private Optional<Long> unpluggedOf(Stream<Long> switches) {
        return switches.filter(_ -> faulty)
                .min(Comparator.comparingLong(guid -> randomFor(guid).nextLong()));
    }

    private HardwareSurvey.Entry entry(FabricDevice device, boolean unplugged) {
        Instant now = clock.instant();
        return device.remembered()
                ? new HardwareSurvey.Entry(
                        device.guid(),
                        device.name(),
                        now,
                        Attempt.timedOut(Duration.ZERO, "no response"),
                        SwitchHardware.UNKNOWN)
                : new HardwareSurvey.Entry(
                        device.guid(),
                        device.name(),
                        now,
                        Attempt.ok(Duration.ZERO),
                        hardware(
                                device.guid(),
                                device.ports().size(),
                                device.ports().stream()
                                        .filter(FabricPort::isLinked)
                                        .count(),
                                unplugged));
    }

    private SwitchHardware hardware(long guid, int ports, long links, boolean unplugged) {
        Duration elapsed = Duration.between(start, clock.instant());
        SplittableRandom random = randomFor(guid);
        double warmth = Math.sin(2 * Math.PI * (random.nextDouble() + (double) elapsed.toSeconds() / SECONDS_A_CYCLE));
        double watts = Math.rint(120 + 6 * links + 10 * warmth);
        var fans = new HashMap<Integer, Double>();
        for (int fan = 1; fan <= FANS; fan++) {
            fans.put(fan, Math.rint(random.nextInt(5800, 6600) + 250 * warmth));
        }
        double share = Math.rint(watts / 2);
        return new SwitchHardware(
                new SwitchHardware.Identity(
                        "SIM-SWITCH-" + ports,
                        "SIM" + random.nextInt(10_000_000, 100_000_000),
                        "SIM_0000000001",
                        "31.2012.1024"),
                Duration.ofMinutes(random.nextInt(10_000, 400_000)).plusSeconds(elapsed.toSeconds()),
                Math.rint(random.nextInt(44, 56) + 3 * warmth),
                List.of(
                        new SwitchHardware.PowerSupply(0, OK, OK, OK, unplugged ? watts : watts - share),
                        unplugged
                                ? new SwitchHardware.PowerSupply(1, OK, ERROR, OK, null)
                                : new SwitchHardware.PowerSupply(1, OK, OK, OK, share)),
                OK,
                fans);
    }

    private SplittableRandom randomFor(long guid) {
        return new SplittableRandom(new SplittableRandom(seed).nextLong() ^ guid);
    }
}
