package io.rdmawatch.app;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.agent.SharedReading;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.HardwareProbe;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.jobs.RunningJobs;
import io.rdmawatch.sim.fabric.DemoFaults;
import io.rdmawatch.sim.fabric.FatTree;
import io.rdmawatch.sim.fabric.Miswiring;
import io.rdmawatch.sim.fabric.SimFabric;
import io.rdmawatch.sim.fabric.SimTime;
import io.rdmawatch.sim.fabric.SimTransport;
import io.rdmawatch.sim.hardware.SimulatedHardware;
import io.rdmawatch.sim.host.HostFault;
import io.rdmawatch.sim.host.SimulatedHost;
import io.rdmawatch.sim.host.SimulatedJobs;
import io.rdmawatch.sim.host.SimulatedOwners;
import io.rdmawatch.source.fabric.IbdiagConfig;
import io.rdmawatch.source.host.HostSettings;
import io.rdmawatch.source.host.HostSource;
import io.rdmawatch.source.host.InterfaceSource;
import io.rdmawatch.source.netdev.Neighbors;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The simulator, which opens no device and asks no service.
 *
 * @param hostFaults each as {@code DEVICE=FAULT}
 * @param faultsBegan also the time of the fault-free baseline: a later one would have more traffic than a dead port, which looks like a counter reset
 */
public record SimulatedCluster(
        long seed,
        int hosts,
        int rails,
        boolean faults,
        Duration latency,
        double loss,
        double unresponsive,
        List<String> hostFaults,
        SimulatedHost.Shape hostShape,
        Instant faultsBegan)
        implements Cluster {
    public static final String NOTICE = "this is the simulated cluster; no real device is read";

    /** Long enough ago for a single reading to show them. */
    private static final Duration FAULT_AGE = Duration.ofMinutes(1);

    /** With the host that has adapters of every kind. */
    public SimulatedCluster(
            long seed,
            int hosts,
            int rails,
            boolean faults,
            Duration latency,
            double loss,
            double unresponsive,
            List<String> hostFaults) {
        this(
                seed,
                hosts,
                rails,
                faults,
                latency,
                loss,
                unresponsive,
                hostFaults,
                SimulatedHost.Shape.MIXED,
                Instant.now().minus(FAULT_AGE));
    }

    public SimulatedCluster withRoceHost() {
        return new SimulatedCluster(
                seed,
                hosts,
                rails,
                faults,
                latency,
                loss,
                unresponsive,
                hostFaults,
                SimulatedHost.Shape.ROCE,
                faultsBegan);
    }

    @Override
    public boolean simulated() {
        return true;
    }

    @Override
    public InterfaceSource host(HostSettings settings) {
        return hostWith(hostFaults, settings, InstantSource.system());
    }

    @Override
    public Optional<Source<HostSnapshot>> faultFreeHost(HostSettings settings) {
        return hostFaults.isEmpty()
                ? Optional.empty()
                : Optional.of(hostWith(List.of(), settings, InstantSource.fixed(faultsBegan)));
    }

    @Override
    public Source<FabricSnapshot> fabric(FabricSettings settings) {
        SimFabric fabric = rails > 1
                ? FatTree.railOptimised(hosts, rails, seed, SimTime.real())
                : FatTree.build(hosts, 1, seed, SimTime.real());
        if (faults) {
            DemoFaults.inject(fabric, seed);
        }
        if (faults && rails > 1) {
            Miswiring.inject(fabric, seed);
        }
        DemoFaults.makeUnresponsive(fabric, unresponsive, seed);
        new SimulatedHardware(seed, faults, InstantSource.system()).installIn(fabric);
        return settings.openNative(() -> new SimTransport(fabric, latency, loss, seed), IbdiagConfig.DEFAULTS);
    }

    @Override
    public HardwareProbe switchProbe(FabricSettings settings, Agent agent) {
        return new SimulatedHardware(seed, faults, InstantSource.system());
    }

    @Override
    public List<SharedReading<?>> addOwners(OwnerSettings settings, Agent agent) {
        for (Object part : List.of(SimulatedOwners.instance(), SimulatedOwners.allocations(), SimulatedOwners.pods())) {
            agent.publish(() -> Optional.of(part));
        }
        return List.of();
    }

    @Override
    public Source<RunningJobs> jobs(SchedulerSettings scheduler, Supplier<List<String>> known) {
        return new SimulatedJobs(known, InstantSource.system());
    }

    private InterfaceSource hostWith(List<String> injected, HostSettings settings, InstantSource clock) {
        var host = new SimulatedHost(seed, clock, hostShape);
        try {
            for (String fault : injected) {
                int equals = fault.indexOf('=');
                host.inject(
                        fault.substring(0, Math.max(0, equals)),
                        HostFault.named(fault.substring(equals + 1)),
                        Duration.between(faultsBegan, clock.instant()));
            }
        } catch (OperatorException e) {
            host.close();
            throw new MisuseException("--simulate.host-fault: " + e.getMessage());
        }
        HostSettings there = settings.at(host.sysfs());
        return new InterfaceSource(
                host.driving(new HostSource(there, clock)),
                there,
                host.kernel(),
                settings.lldpctl().map(_ -> new Neighbors(host::lldpctl)));
    }
}
