package io.rdmawatch.app;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.agent.SharedReading;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.HardwareProbe;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.jobs.RunningJobs;
import io.rdmawatch.source.host.HostSettings;
import io.rdmawatch.source.host.InterfaceSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What rdmawatch reads: the real machine and its fabric, or the simulator. Callers close the sources. */
public interface Cluster {
    boolean simulated();

    InterfaceSource host(HostSettings settings);

    /** The host before its faults began, where that is known. Faults would otherwise be in the first reading, which is only a baseline. */
    default Optional<Source<HostSnapshot>> faultFreeHost(HostSettings settings) {
        return Optional.empty();
    }

    Source<FabricSnapshot> fabric(FabricSettings settings);

    /** Whether other programs read the fabric, and not MADs of our own. */
    default boolean usesCommands(FabricSettings settings) {
        return false;
    }

    /** Asks switches about their hardware. The agent closes what it needs. */
    HardwareProbe switchProbe(FabricSettings settings, Agent agent);

    /** Adds the sources that say whose a device is, and gives those that are read, in the order in which to refresh them. */
    List<SharedReading<?>> addOwners(OwnerSettings settings, Agent agent);

    /** {@code hosts} gives those of the fabric, for a simulator to put jobs on. */
    Source<RunningJobs> jobs(SchedulerSettings scheduler, Supplier<List<String>> hosts);
}
