package io.rdmawatch.app;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.agent.CableSource;
import io.rdmawatch.agent.HardwareSource;
import io.rdmawatch.agent.Observer;
import io.rdmawatch.agent.SharedReading;
import io.rdmawatch.agent.SourceSpec;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.HardwareProbe;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.model.health.HostCables;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.source.fabric.LoggedFabric;
import io.rdmawatch.source.fabric.registers.AccessRegisters;
import io.rdmawatch.source.fabric.registers.CableReader;
import io.rdmawatch.source.fabric.registers.SwitchSensors;
import io.rdmawatch.source.host.InterfaceSource;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one place where sources are put together, for every command that has an agent. A new source is added here. */
public final class Sources implements AutoCloseable {
    private static final Duration UNTIL_DONE = Duration.ofDays(365);

    /** How soon a link that has changed is read again, between two rounds. */
    private static final Duration CABLE_CHANGES_EVERY = Duration.ofSeconds(5);

    private final Agent agent;
    private final Optional<InterfaceSource> host;
    private final List<SharedReading<?>> owners;
    private boolean ownersRefreshed;
    private @Nullable AccessRegisters registers;

    /** {@code warnings} hears of a source that fails, once for each cause. */
    public Sources(Cluster cluster, SourceSettings settings, Consumer<String> warnings) {
        if (cluster.simulated()) {
            warnings.accept(SimulatedCluster.NOTICE);
        }
        agent = new Agent(cluster.simulated(), warnings);
        try {
            host = settings.host().map(cluster::host);
            host.ifPresent(source -> agent.add(SourceSpec.of("host", HostSnapshot.class, source)
                    .failingWhen(read -> read.attempt().problem())));
            agent.readingOf(HostSnapshot.class)
                    .ifPresent(shared -> agent.publish(() -> shared.latest().flatMap(HostCables::of)));
            owners = settings.owners()
                    .map(asked -> cluster.addOwners(asked, agent))
                    .orElse(List.of());
            settings.fabric()
                    .ifPresent(fabric -> addFabric(cluster, fabric, settings.hardwareInterval(), settings.registers()));
        } catch (RuntimeException e) {
            agent.close();
            throw e;
        }
    }

    /** Empty if a source failed, which {@code warnings} has then heard of. */
    public static Optional<SavedSnapshot> snapshot(Cluster cluster, SourceSettings settings, Consumer<String> warnings)
            throws InterruptedException {
        try (var sources = new Sources(cluster, settings, warnings)) {
            return Optional.of(sources.observeOnce())
                    .filter(Observation::isComplete)
                    .map(SavedSnapshot::of);
        }
    }

    public Agent agent() {
        return agent;
    }

    /** Only if the settings ask for any of them. */
    public AccessRegisters registers() {
        return requireNonNull(registers);
    }

    /** Reads each source once. */
    public Observation observeOnce() throws InterruptedException {
        return agent.observe(UNTIL_DONE, UNTIL_DONE);
    }

    /** Readings of the host for the rules. From this call on, only they ask its network interfaces, and no scrape does. */
    Observer hostPolls() {
        InterfaceSource interfaces = host.orElseThrow();
        SharedReading<HostSnapshot> shared = agent.readingOf(HostSnapshot.class).orElseThrow();
        interfaces.askOnlyInPolls();
        return () -> {
            HostSnapshot whole = interfaces.poll(shared.read(Duration.ZERO));
            shared.amend(interfaces::withLatest);
            return Observation.of(whole);
        };
    }

    /** Reads the owners now. After the first time, a source that gives nothing is left to its timer. */
    void refreshOwners() throws InterruptedException {
        for (SharedReading<?> reading : owners) {
            try {
                if (!ownersRefreshed || reading.latest().isPresent()) {
                    reading.read(Duration.ZERO);
                }
            } catch (OperatorException _) {
                // The agent has logged and counted it, and the part is absent.
            }
        }
        ownersRefreshed = true;
    }

    @Override
    public void close() {
        agent.close();
    }

    private void addFabric(
            Cluster cluster, FabricSettings settings, Optional<Duration> hardwareInterval, RegisterSettings wanted) {
        Source<FabricSnapshot> backend = cluster.fabric(settings);
        var fabric = new LoggedFabric(backend);
        agent.every("fabric maintenance", Duration.ofSeconds(1), fabric::runMaintenance);
        SharedReading<FabricSnapshot> sweeps = agent.add(SourceSpec.of(
                        FabricSnapshot.SOURCE, FabricSnapshot.class, fabric)
                .failingWhen(sweep ->
                        sweep.discovery().isFailure() ? sweep.discovery().problem() : ""));
        registers = wanted.readsAny() ? RegisterSettings.beside(backend) : null;
        wanted.cableInterval().ifPresent(interval -> {
            var source = new CableSource(sweeps, new CableReader(registers(), interval)::read);
            agent.add(SourceSpec.of(CableSurvey.SOURCE, CableSurvey.class, source)
                    .readEvery(Collections.min(List.of(interval, CABLE_CHANGES_EVERY)))
                    .awaitedFor(Duration.ZERO));
        });
        hardwareInterval.ifPresent(interval -> {
            HardwareProbe probe = wanted.switchSensors()
                    ? new SwitchSensors(registers(), InstantSource.system())
                    : cluster.switchProbe(settings, agent);
            var source = new HardwareSource(sweeps, interval, probe);
            agent.add(SourceSpec.of(HardwareSurvey.SOURCE, HardwareSurvey.class, source)
                    .failingWhen(HardwareSurvey::problem)
                    .readEvery(interval));
        });
    }
}
