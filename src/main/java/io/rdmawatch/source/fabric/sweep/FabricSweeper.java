package io.rdmawatch.source.fabric.sweep;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.SubnetManager;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.source.mad.Attribute;
import io.rdmawatch.source.mad.Batch;
import io.rdmawatch.source.mad.Destination;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Reply;
import io.rdmawatch.source.mad.RequestEngine;
import io.rdmawatch.source.mad.Route;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Discoveries, sweeps and probes over one open transport. One thread uses it at a time. */
final class FabricSweeper {
    private static final long PROBE_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final RequestEngine engine;
    private final NativeSettings settings;
    private final InstantSource clock;
    private final DiscoverySchedule schedule;
    private final ChangeWatch watch = new ChangeWatch();
    private final Map<Long, DeviceState> states = new HashMap<>();
    private SubnetManager manager = new SubnetManager.Unknown();
    private Topology lastTopology = Topology.EMPTY;
    private @Nullable DiscoveryResult survey;
    private @Nullable FabricSnapshot lastSweep;
    private @Nullable BackgroundTask backgroundTask;
    private boolean sweptSinceLook;
    private long nextProbeAt;

    /** Work in the background, and what to do once it is finished. */
    private record BackgroundTask(Batch batch, Runnable finish) {}

    FabricSweeper(RequestEngine engine, NativeSettings settings, InstantSource clock) {
        this.engine = engine;
        this.settings = settings;
        this.clock = clock;
        this.schedule = new DiscoverySchedule(settings.discoveryInterval());
        this.nextProbeAt = engine.nanoTime();
    }

    FabricSnapshot sweep(BooleanSupplier cancelled) {
        if (needsDiscoveryFirst()) {
            backgroundTask = null;
            BackgroundTask discovery = discovery(Batch.foreground());
            engine.run(discovery.batch(), cancelled);
            if (!discovery.batch().isFinished()) {
                throw new OperatorException("the discovery was stopped");
            }
            discovery.finish().run();
        }
        DiscoveryResult current = requireNonNull(survey);
        if (current.discovery().isFailure()) {
            return FabricSnapshot.undiscovered(settings.scope(), current.discovery());
        }
        Instant takenAt = clock.instant();
        var sweep = new Sweep(current, settings.scope(), this::stateOf, engine::nanoTime);
        long deadline = engine.nanoTime() + settings.sweepTimeout().toNanos();
        engine.run(sweep.batch, () -> cancelled.getAsBoolean() || engine.nanoTime() - deadline > 0);
        sweep.cutOff();
        FabricSnapshot snapshot = sweep.snapshot(takenAt, manager);
        if (sweep.showsChange() || (lastSweep != null && snapshot.showsLinkDownSince(lastSweep))) {
            schedule.noteChange();
        }
        lastSweep = snapshot;
        sweptSinceLook = true;
        return snapshot;
    }

    /** Does the background work that is due. False if it paused with some left. */
    boolean runMaintenance(BooleanSupplier shouldPause) {
        BackgroundTask current = backgroundTask != null ? backgroundTask : nextBackgroundTask();
        while (current != null) {
            backgroundTask = current;
            engine.run(current.batch(), shouldPause);
            if (!current.batch().isFinished()) {
                return false;
            }
            backgroundTask = null;
            current.finish().run();
            current = nextBackgroundTask();
        }
        return true;
    }

    /** Makes the next sweep discover first. */
    void forgetTopology() {
        survey = null;
        backgroundTask = null;
    }

    boolean uses(RequestEngine other) {
        return engine.equals(other);
    }

    private boolean needsDiscoveryFirst() {
        return survey == null
                || survey.discovery().isFailure()
                || settings.discoveryInterval().isZero();
    }

    private @Nullable BackgroundTask nextBackgroundTask() {
        long now = engine.nanoTime();
        if (!needsDiscoveryFirst() && schedule.isDue(now)) {
            return discovery(Batch.background());
        }
        if (sweptSinceLook) {
            sweptSinceLook = false;
            Batch batch = Batch.background();
            watch.lookAtSomePorts(batch, lastTopology, this::responds, schedule::noteChange);
            ManagerQuery.ask(batch, this::noteManager);
            return new BackgroundTask(batch, () -> {});
        }
        if (now - nextProbeAt >= 0) {
            Batch batch = Batch.background();
            states.values().stream().filter(DeviceState::needsProbe).forEach(state -> probe(batch, state));
            return batch.isFinished()
                    ? null
                    : new BackgroundTask(batch, () -> nextProbeAt = engine.nanoTime() + PROBE_INTERVAL_NANOS);
        }
        return null;
    }

    private BackgroundTask discovery(Batch batch) {
        long startedAt = engine.nanoTime();
        Instant at = clock.instant();
        schedule.noteStart();
        var walk = new DiscoveryWalk(batch, settings, engine.planes());
        ManagerQuery.ask(batch, found -> manager = found);
        return new BackgroundTask(batch, () -> {
            long now = engine.nanoTime();
            schedule.noteFinish(now);
            adopt(DiscoveryResult.of(
                    walk, lastTopology, settings.names().get(), at, Duration.ofNanos(now - startedAt)));
        });
    }

    private void adopt(DiscoveryResult found) {
        if (survey != null && survey.discovery().isFailure()) {
            // Nothing responded because our own link was down.
            states.clear();
        }
        survey = found;
        if (!found.discovery().isFailure()) {
            lastTopology = found.discovery().topology();
            states.keySet().removeIf(guid -> lastTopology.indexOf(guid) < 0);
        }
    }

    private void noteManager(SubnetManager found) {
        if (!found.equals(manager)) {
            schedule.noteChange();
        }
        manager = found;
    }

    /** A device comes back into the sweeps once it responds to both kinds of query that a sweep sends. */
    private static void probe(Batch batch, DeviceState state) {
        Route.ByLid route = state.route;
        Destination destination = batch.newDestination();
        destination.ask(new Query(route, Attribute.CLASS_PORT_INFO, 0), first -> {
            if (first instanceof Reply.TimedOut) {
                state.noteMiss();
                return;
            }
            destination.ask(new Query(route, Attribute.NODE_INFO, 0), second -> {
                if (second instanceof Reply.TimedOut) {
                    state.noteMiss();
                } else {
                    state.noteResponse();
                }
            });
        });
    }

    private boolean responds(FabricDevice device) {
        return Route.ByLid.isUnicast(device.lid())
                && !device.remembered()
                && !stateOf(device).needsProbe();
    }

    private DeviceState stateOf(FabricDevice device) {
        DeviceState state = states.get(device.guid());
        if (state == null
                || state.route.lid() != device.lid()
                || state.route.plane() != device.details().plane()) {
            state = new DeviceState(Route.ByLid.to(device));
            states.put(device.guid(), state);
        }
        return state;
    }
}
