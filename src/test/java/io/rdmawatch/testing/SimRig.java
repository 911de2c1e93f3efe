package io.rdmawatch.testing;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.link.LinkJudge;
import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.Moment;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.sim.fabric.FatTree;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimFabric;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.sim.fabric.SimTransport;
import io.rdmawatch.source.fabric.NodeNameMap;
import io.rdmawatch.source.fabric.sweep.NativeFabric;
import io.rdmawatch.source.fabric.sweep.NativeSettings;
import io.rdmawatch.source.mad.MadLimits;
import io.rdmawatch.source.mad.MadSession;
import io.rdmawatch.source.mad.Transport;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The native backend on a simulated fat tree without faults, in virtual time. Change the fields before the first sweep. */
public final class SimRig {
    public final VirtualTime time = new VirtualTime();
    public final SimFabric fabric;
    public SweepScope scope = SweepScope.of(CounterGroup.BASE);
    public Duration discoveryInterval = Duration.ofMinutes(1);
    public NodeNameMap names = NodeNameMap.EMPTY;
    public double loss;
    public UnaryOperator<Transport> wire = UnaryOperator.identity();
    private NativeFabric source;

    public SimRig(int hosts) {
        this(hosts, 1, 1);
    }

    public SimRig(int hosts, int adaptersPerHost, long seed) {
        fabric = FatTree.build(hosts, adaptersPerHost, seed, time);
    }

    /** Without devices. The first that a test adds is the local adapter. */
    public SimRig() {
        fabric = new SimFabric(time);
    }

    private SimRig(Function<VirtualTime, SimFabric> shape) {
        fabric = shape.apply(time);
    }

    /** Hosts gpu001 and so on, whose adapter mlx5_k goes to leaf k of their group. Up to 128 adapters, a group has 8 hosts. */
    public static SimRig railOptimised(int hosts, int rails, long seed) {
        return new SimRig(time -> FatTree.railOptimised(hosts, rails, seed, time));
    }

    public NativeFabric source() {
        if (source == null) {
            var settings = new NativeSettings(scope, discoveryInterval, Duration.ofSeconds(8), true, () -> names);
            source = new NativeFabric(
                    new MadSession(
                            () -> wire.apply(new SimTransport(fabric, Duration.ofNanos(20_000), loss, 1)),
                            MadLimits.DEFAULT),
                    settings,
                    time);
        }
        return source;
    }

    public FabricSnapshot sweep() {
        return source().read();
    }

    /** Lets time pass as in a running agent, which tends its source every second. */
    public void idle(int seconds) {
        for (int second = 0; second < seconds; second++) {
            time.advance(Duration.ofSeconds(1));
            source().runMaintenance();
        }
    }

    /** A sweep, and its time on the steady clock. */
    public Observation observe() {
        FabricSnapshot sweep = sweep();
        return Observation.of(sweep, new Moment(sweep.takenAt(), "boot", Optional.of(Duration.ofNanos(time.nanos()))));
    }

    /** Judges two sweeps, knowing nothing else. */
    public static LinkReport compare(FabricSnapshot before, FabricSnapshot after) {
        FabricState first = LinkJudge.judge(HealthRules.DEFAULT, FabricState.BLANK, Observation.of(before))
                .state();
        return LinkJudge.judge(HealthRules.DEFAULT, first, Observation.of(after))
                .result();
    }

    public SimPort port(String device, int number) {
        return fabric.device(device).port(number);
    }

    public static OptionalLong value(FabricSnapshot snapshot, SimPort port, Counter counter) {
        int row = snapshot.topology().rowOf(port.id());
        return row >= 0 && snapshot.counters().has(row, counter)
                ? OptionalLong.of(snapshot.counters().get(row, counter))
                : OptionalLong.empty();
    }

    public static Attempt attempt(FabricSnapshot snapshot, SimDevice device) {
        return snapshot.readings().get(snapshot.topology().indexOf(device.guid)).base();
    }

    public static FabricPort found(FabricSnapshot snapshot, SimPort port) {
        return snapshot.topology().portAt(snapshot.topology().rowOf(port.id()));
    }

    /** The names of the devices that were not read in full. */
    public static List<String> failed(FabricSnapshot snapshot) {
        return IntStream.range(0, snapshot.readings().size())
                .filter(i -> snapshot.readings().get(i).base() != null
                        && !snapshot.readings().get(i).base().isOk())
                .mapToObj(i -> snapshot.topology().devices().get(i).name())
                .toList();
    }
}
