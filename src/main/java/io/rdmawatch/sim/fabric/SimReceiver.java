package io.rdmawatch.sim.fabric;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.fabric.NodeKind;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The physical layer of a simulated port: its module, its bit errors and why it last went down. */
public final class SimReceiver {
    static final int LANES = 4;

    /** Null for an empty cage. On a switch, an odd port and the next share one. */
    public @Nullable SimModule module;

    /** Low-latency Reed-Solomon with retransmission. */
    public int fec = 14;

    /** The firmware's code, given once the link has gone down. */
    public int linkDownReason = 2;

    private final SimPort port;
    private final SimTime time;
    private final Ramp[] laneErrors = new Ramp[LANES];
    private Ramp effectiveErrors = Ramp.NONE;

    SimReceiver(SimPort port, SimTime time) {
        this.port = port;
        this.time = time;
        long seed = port.device.guid * 256 + port.number;
        module = port.device.kind != NodeKind.SWITCH
                ? new SimModule("SIM-400G-SR4", seed)
                : port.number % 2 == 0
                        ? port.device.port(port.number - 1).receiver().module
                        : port.isLinked()
                                        || (port.device.hasPort(port.number + 1)
                                                && port.device
                                                        .port(port.number + 1)
                                                        .isLinked())
                                ? new SimModule("SIM-2X400G-SR4", seed)
                                : null;
        var random = new SplittableRandom(~seed);
        double usual = Math.pow(10, random.nextDouble(-10, -7.5));
        Arrays.setAll(laneErrors, _ -> new Ramp(0, 0, usual * random.nextDouble(0.5, 1.5) * laneBitsPerSecond()));
    }

    /** The module's lane for one of the port's. */
    public int moduleLane(int lane) {
        return port.device.kind == NodeKind.SWITCH && port.number % 2 == 0 ? LANES + lane : lane;
    }

    /** Takes light from one lane, which from now on has this raw BER. */
    public void soil(int lane, double decibels, double rawBer) {
        int[] light = requireNonNull(module).receiveMicrowatts;
        light[moduleLane(lane)] = (int) (light[moduleLane(lane)] / Math.pow(10, decibels / 10));
        setRawBer(lane, rawBer);
    }

    public void setRawBer(int lane, double rawBer) {
        laneErrors[lane] = new Ramp(laneErrors[lane].at(time.seconds()), time.seconds(), rawBer * laneBitsPerSecond());
    }

    /** Makes errors get past FEC from now on, and be retransmitted. Those that jobs feel are the port's symbol errors. */
    public void setEffectiveBer(double ber) {
        effectiveErrors = new Ramp(effectiveErrors.at(time.seconds()), time.seconds(), ber * bitsPerSecond());
    }

    double bitsPerSecond() {
        return port.rate.signalBytesPerSecond() * 8;
    }

    long laneErrors(int lane) {
        return (long) laneErrors[lane].at(time.seconds());
    }

    long effectiveErrors() {
        return (long) effectiveErrors.at(time.seconds());
    }

    double worstRawBer() {
        return Arrays.stream(laneErrors).mapToDouble(Ramp::perSecond).max().orElseThrow() / laneBitsPerSecond();
    }

    private double laneBitsPerSecond() {
        return bitsPerSecond() / port.rate.lanes();
    }
}
