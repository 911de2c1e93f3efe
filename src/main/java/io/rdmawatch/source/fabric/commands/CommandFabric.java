package io.rdmawatch.source.fabric.commands;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.DeviceReading;
import io.rdmawatch.model.fabric.Discovery;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.PortCounters;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.SubnetManager;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.source.process.CommandRunner;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The fabric, read with {@code ibnetdiscover} and {@code perfquery}, for sites that allow nothing else. */
public final class CommandFabric implements Source<FabricSnapshot> {
    private final CommandRunner runner;
    private final CommandSettings settings;
    private final InstantSource clock;
    private final KnownTopology known;
    private final OptionalCall basicCall;
    private final OptionalCall byLid;

    private @Nullable FabricSnapshot last;
    private boolean managerWasDown;

    /** Closing this closes the runner. */
    public CommandFabric(CommandRunner runner, CommandSettings settings, InstantSource clock) {
        this.runner = runner;
        this.settings = settings;
        this.clock = clock;
        this.known = new KnownTopology(
                new Ibnetdiscover(runner, settings.ibnetdiscover(), settings.nameMap(), clock),
                settings.discoveryInterval(),
                clock);
        this.basicCall = new OptionalCall(
                "devices without extended error counters will show no errors unless 'perfquery -l -G GUID PORTS' is allowed",
                clock);
        this.byLid = new OptionalCall(
                "nothing can be read while the subnet manager is down unless 'perfquery -l -x LID PORTS' is allowed",
                clock);
    }

    @Override
    public FabricSnapshot read() {
        try {
            Instant start = clock.instant();
            Discovery discovery = known.forSweep();
            if (discovery.isFailure()) {
                return FabricSnapshot.undiscovered(settings.scope(), discovery);
            }
            // LIDs change hands only while a subnet manager runs.
            Instant lidsSince = managerWasDown ? Instant.MIN : start;
            var perfquery = new Perfquery(runner, settings.perfquery(), byLid, () -> known.foundSince(lidsSince));
            FabricSnapshot snapshot = sweep(discovery, perfquery);
            managerWasDown = perfquery.foundNoManager();
            lookForChange(snapshot);
            return snapshot;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OperatorException("the sweep was interrupted", e);
        }
    }

    @Override
    public void runMaintenance() {
        try {
            known.discoverIfDue();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void reload() {
        known.forget();
    }

    @Override
    public void close() {
        runner.close();
    }

    private FabricSnapshot sweep(Discovery discovery, Perfquery perfquery) throws InterruptedException {
        Instant takenAt = clock.instant();
        long start = System.nanoTime();
        Topology topology = discovery.topology();
        var counters = new PortCounters.Builder(topology.rows());
        List<DeviceReading> readings =
                runner.forEach(settings.perfquery(), settings.perfquery().atOnce(), topology.devices(), device -> {
                    DeviceQuery.Result result = new DeviceQuery(perfquery, basicCall, device).read(settings.scope());
                    synchronized (counters) {
                        result.counters().forEach((port, values) -> {
                            int row = topology.rowOf(new PortId(device.guid(), port));
                            values.forEach((counter, value) -> counters.set(row, counter, value.count(), value.bits()));
                        });
                    }
                    return result.reading();
                });
        return new FabricSnapshot(
                takenAt,
                Duration.ofNanos(System.nanoTime() - start),
                settings.scope(),
                discovery,
                counters.build(),
                readings,
                new SubnetManager.Unknown(),
                OptionalLong.empty());
    }

    private void lookForChange(FabricSnapshot snapshot) {
        boolean noResponse = snapshot.readings().stream()
                .anyMatch(reading -> reading.base() != null && !reading.base().isOk());
        if (noResponse || (last != null && snapshot.showsLinkDownSince(last))) {
            known.noteSignOfChange();
        }
        last = snapshot;
    }
}
