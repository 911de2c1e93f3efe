package io.rdmawatch.sim.fabric;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.PortState;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterClass;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.fabric.PortId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A simulated port. Its counters are functions of time, so that an idle simulation costs nothing. */
public final class SimPort {
    public static final LinkRate FULL_RATE = new LinkRate(4, LinkSpeed.NDR);

    private static final double WAVE_SECONDS = 90;
    private static final double WORDS_PER_PACKET = 1030;
    private static final double PACKETS_PER_MULTICAST = 1e7;

    public final SimDevice device;
    public final int number;

    /** The best that it supports and has enabled. */
    public LinkRate best = FULL_RATE;

    private final SimTime time;
    private Map<Counter, Ramp> ramps = Map.of();
    private double clearedAt;
    private double wordsSentPerSecond;
    private double wordsReceivedPerSecond;
    private double phase;

    @Nullable
    SimPort peer;

    LinkRate rate = FULL_RATE;
    PortState stateWhenLinked = PortState.ACTIVE;

    private @Nullable SimReceiver receiver;

    SimPort(SimDevice device, int number, SimTime time) {
        this.device = device;
        this.number = number;
        this.time = time;
    }

    public PortId id() {
        return new PortId(device.guid, number);
    }

    /** The far end of its cable, which must be plugged in. */
    public SimPort farEnd() {
        return requireNonNull(peer);
    }

    /** Made when first needed, since most simulations read no register. */
    public SimReceiver receiver() {
        if (receiver == null) {
            receiver = new SimReceiver(this, time);
        }
        return receiver;
    }

    /** Since its counters were cleared. */
    double secondsCounted() {
        return time.seconds() - clearedAt;
    }

    public boolean isLinked() {
        return peer != null;
    }

    /** Sets the link's width and speed, at both ends. */
    public void trainTo(LinkRate trained) {
        rate = trained;
        farEnd().rate = trained;
    }

    /** Leaves the link up, but not brought into service by a subnet manager. */
    public void holdInInitialize() {
        stateWhenLinked = PortState.INITIALIZE;
        farEnd().stateWhenLinked = PortState.INITIALIZE;
    }

    /** Raises an error counter once. */
    public void add(Counter counter, long count) {
        Ramp ramp = rampOf(counter);
        put(counter, new Ramp(ramp.total() + count, ramp.since(), ramp.perSecond()));
    }

    /** Makes an error counter increase from now on. */
    public void raise(Counter counter, double perSecond) {
        put(counter, new Ramp(rampOf(counter).at(time.seconds()), time.seconds(), perSecond));
    }

    /** Makes an error counter one that has always increased. */
    void raiseSinceZero(Counter counter, double perSecond) {
        put(counter, new Ramp(0, 0, perSecond));
    }

    /** Zeroes the counters, as a reboot does. What was increasing goes on increasing. */
    public void clearCounters() {
        clearedAt = time.seconds();
        List.copyOf(ramps.keySet())
                .forEach(counter ->
                        put(counter, new Ramp(0, clearedAt, rampOf(counter).perSecond())));
    }

    /** Loads the link around a share of its rate in each direction, in waves like the steps of a training job. */
    void carry(double shareOut, double shareIn, double wavePhase) {
        SimPort far = farEnd();
        double wordsPerSecond = rate.dataBytesPerSecond() / 4;
        wordsSentPerSecond = shareOut * wordsPerSecond;
        wordsReceivedPerSecond = shareIn * wordsPerSecond;
        far.wordsSentPerSecond = wordsReceivedPerSecond;
        far.wordsReceivedPerSecond = wordsSentPerSecond;
        phase = wavePhase;
        far.phase = wavePhase;
    }

    /** The counters at this moment. */
    public ToLongFunction<Counter> counts() {
        double now = time.seconds();
        double busySeconds = wave(now) - wave(clearedAt);
        double sent = wordsSentPerSecond * busySeconds;
        double received = wordsReceivedPerSecond * busySeconds;
        return counter -> counter.counterClass() != CounterClass.TRAFFIC
                ? rampedAt(counter, now)
                : switch (counter.specName()) {
                    case "PortXmitData" -> (long) sent;
                    case "PortRcvData" -> (long) received;
                    case "PortXmitPkts" -> packets(sent);
                    case "PortRcvPkts" -> packets(received);
                    case "PortUnicastXmitPkts" -> packets(sent) - multicasts(sent);
                    case "PortUnicastRcvPkts" -> packets(received) - multicasts(received);
                    case "PortMulticastXmitPkts" -> multicasts(sent);
                    case "PortMulticastRcvPkts" -> multicasts(received);
                    default -> rampedAt(counter, now);
                };
    }

    private long rampedAt(Counter counter, double now) {
        return ramps.isEmpty() ? 0 : (long) rampOf(counter).at(now);
    }

    /** The integral of a load that swings by 40 % around its mean. */
    private double wave(double seconds) {
        double radiansPerSecond = 2 * Math.PI / WAVE_SECONDS;
        return seconds + 0.4 * Math.sin(seconds * radiansPerSecond + phase) / radiansPerSecond;
    }

    private static long packets(double words) {
        return (long) (words / WORDS_PER_PACKET);
    }

    private static long multicasts(double words) {
        return (long) (packets(words) / PACKETS_PER_MULTICAST);
    }

    private Ramp rampOf(Counter counter) {
        return ramps.getOrDefault(counter, Ramp.NONE);
    }

    private void put(Counter counter, Ramp ramp) {
        if (ramps.isEmpty()) {
            ramps = new HashMap<>();
        }
        ramps.put(counter, ramp);
    }
}
