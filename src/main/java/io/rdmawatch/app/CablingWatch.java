package io.rdmawatch.app;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.agent.Monitor;
import io.rdmawatch.agent.SteadyClock;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.Verification;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.output.prometheus.CablingMetrics;
import io.rdmawatch.output.prometheus.Exposition;
import io.rdmawatch.platform.log.ProblemLog;
import io.rdmawatch.report.verify.Verifier;
import io.rdmawatch.server.CablingRoutes;
import io.rdmawatch.server.Routes;
import io.rdmawatch.store.SnapshotFile;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Verifies an agent's latest sweep, and starts none. It reads the plan again when a file of it changes. */
final class CablingWatch {
    /** Cables are seldom moved, so an unchanged topology is checked again only for its error counts and firmware. */
    private static final Duration RECHECK = Duration.ofMinutes(5);

    private final Supplier<Observation> readings;
    private final CablingSettings settings;
    private final Duration pollInterval;
    private final InstantSource steadyClock;
    private final ProblemLog log = new ProblemLog("cabling");

    /** Null while the plan cannot be read: an earlier one is not passed off as current. */
    private @Nullable Verifier verifier;

    private List<String> planStamps;
    private Instant lastSweep = Instant.MIN;
    private Instant lastSweepSeen = Instant.MIN;
    private Instant verifiedAt = Instant.MIN;
    private volatile Optional<Verification> latest = Optional.empty();

    /** Throws {@link OperatorException} for a plan that cannot be read. */
    CablingWatch(
            Supplier<Observation> readings,
            CablingSettings settings,
            Duration pollInterval,
            InstantSource steadyClock) {
        this.readings = readings;
        this.settings = settings;
        this.pollInterval = pollInterval;
        this.steadyClock = steadyClock;
        planStamps = stamps();
        verifier = settings.verifier();
    }

    static void addTo(Agent agent, CablingSettings settings, Duration pollInterval, Exposition metrics, Routes routes) {
        var watch = new CablingWatch(agent::readings, settings, pollInterval, SteadyClock.SYSTEM);
        new CablingRoutes(agent, watch::current, SnapshotFile::write).addTo(routes);
        if (settings.watch()) {
            agent.every("cabling", Collections.min(List.of(pollInterval, Duration.ofSeconds(2))), watch::poll);
            agent.publishJudgement(watch::report);
            metrics.add(CablingReport.class, CablingMetrics::write);
        }
    }

    void poll() {
        refresh(RECHECK);
    }

    /** Never waits. */
    Optional<CablingReport> report() {
        return latest.map(Verification::report);
    }

    /** For somebody who asks, and may just have cleared a counter. */
    Optional<Verification> current() {
        refresh(pollInterval);
        return latest;
    }

    @SuppressWarnings("ReferenceEquality") // A topology that has not changed stays the same object.
    private synchronized void refresh(Duration maxAge) {
        Observation now = readings.get();
        if (now.part(FabricSnapshot.class).isEmpty() && latest.isEmpty()) {
            return;
        }
        Wiring wiring = new Wiring(Topology.EMPTY);
        try {
            Topology topology = currentSweep(now).topology();
            Optional<Wiring> known = latest.map(Verification::wiring).filter(last -> last.topology() == topology);
            List<String> stamps = stamps();
            if (known.isPresent()
                    && stamps.equals(planStamps)
                    && verifiedAt.plus(maxAge).isAfter(steadyClock.instant())) {
                return;
            }
            wiring = known.isPresent() ? known.get() : new Wiring(topology);
            verifiedAt = steadyClock.instant();
            if (!stamps.equals(planStamps)) {
                planStamps = stamps;
                verifier = null;
            }
            if (verifier == null) {
                verifier = settings.verifier();
            }
            latest = Optional.of(new Verification(wiring, verifier.verify(now, wiring)));
            log.update(List.of());
        } catch (OperatorException e) {
            log.update(List.of(String.valueOf(e.getMessage())));
            latest = Optional.of(
                    new Verification(wiring, CablingReport.failed(now.at(), String.valueOf(e.getMessage()))));
        }
    }

    private FabricSnapshot currentSweep(Observation now) {
        FabricSnapshot sweep = now.part(FabricSnapshot.class)
                .orElseThrow(() -> new OperatorException("the fabric cannot be read", "see the agent's log"));
        if (sweep.discovery().isFailure()) {
            throw new OperatorException(sweep.discovery().problem());
        }
        if (!sweep.takenAt().equals(lastSweep)) {
            lastSweep = sweep.takenAt();
            lastSweepSeen = steadyClock.instant();
        }
        Duration limit = Monitor.staleAfter(pollInterval)
                .plus(sweep.took())
                .plus(sweep.discovery().took());
        if (lastSweepSeen.plus(limit).isBefore(steadyClock.instant())) {
            throw new OperatorException(
                    "no sweep has ended in the last " + Wording.duration(limit), "see the agent's log");
        }
        return sweep;
    }

    private List<String> stamps() {
        return settings.plan().stream()
                .flatMap(plan -> plan.files().stream())
                .map(file -> file.toFile().lastModified() + " " + file.toFile().length())
                .toList();
    }
}
