package io.rdmawatch.app;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.agent.SharedReading;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.HardwareProbe;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.sim.fabric.DemoFaults;
import io.rdmawatch.sim.fabric.FatTree;
import io.rdmawatch.sim.fabric.SimFabric;
import io.rdmawatch.sim.fabric.SimTime;
import io.rdmawatch.sim.fabric.SimTransport;
import io.rdmawatch.sim.hardware.SimulatedHardware;
import io.rdmawatch.sim.host.HostFault;
import io.rdmawatch.sim.host.SimulatedHost;
import io.rdmawatch.sim.host.SimulatedOwners;
import io.rdmawatch.source.fabric.IbdiagConfig;
import io.rdmawatch.source.host.HostSettings;
import io.rdmawatch.source.host.HostSource;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/**
 * The simulator, which opens no device and asks no service.
 *
 * @param hostFaults each as {@code DEVICE=FAULT}
 */
public record SimulatedCluster(
        long seed,
        int hosts,
        int rails,
        boolean faults,
        Duration latency,
        double loss,
        double unresponsive,
        List<String> hostFaults)
        implements Cluster {
    public static final String NOTICE = "this is the simulated cluster; no real device is read";

    /** Long enough ago for a single reading to show them. */
    private static final Duration FAULTS_BEGAN = Duration.ofMinutes(1);

    @Override
    public boolean simulated() {
        return true;
    }

    @Override
    public Source<HostSnapshot> host(HostSettings settings) {
        return hostWith(hostFaults, settings);
    }

    @Override
    public Optional<Source<HostSnapshot>> faultFreeHost(HostSettings settings) {
        return hostFaults.isEmpty() ? Optional.empty() : Optional.of(hostWith(List.of(), settings));
    }

    @Override
    public Source<FabricSnapshot> fabric(FabricSettings settings) {
        SimFabric fabric = rails > 1
                ? FatTree.railOptimised(hosts, rails, seed, SimTime.real())
                : FatTree.build(hosts, 1, seed, SimTime.real());
        if (faults) {
            DemoFaults.inject(fabric, seed);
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

    private Source<HostSnapshot> hostWith(List<String> injected, HostSettings settings) {
        var host = new SimulatedHost(seed, InstantSource.system());
        try {
            for (String fault : injected) {
                int equals = fault.indexOf('=');
                host.inject(
                        fault.substring(0, Math.max(0, equals)),
                        HostFault.named(fault.substring(equals + 1)),
                        FAULTS_BEGAN);
            }
        } catch (OperatorException e) {
            host.close();
            throw new MisuseException("--simulate.host-fault: " + e.getMessage());
        }
        var there = new HostSettings(
                host.sysfs(),
                HostSettings.procfsBeside(host.sysfs()),
                settings.wanted(),
                settings.deviceTimeout(),
                settings.filters());
        return host.driving(new HostSource(there, InstantSource.system()));
    }
}
