package io.rdmawatch.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.agent.CableTracker;
import io.rdmawatch.agent.FabricTarget;
import io.rdmawatch.agent.JobTracker;
import io.rdmawatch.agent.LinkStateStore;
import io.rdmawatch.agent.Monitor;
import io.rdmawatch.agent.StoredSilences;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.silence.SilenceDesk;
import io.rdmawatch.model.silence.SilenceRequest;
import io.rdmawatch.output.prometheus.CableMetrics;
import io.rdmawatch.output.prometheus.CablingMetrics;
import io.rdmawatch.output.prometheus.FabricMetrics;
import io.rdmawatch.output.prometheus.LinkMetrics;
import io.rdmawatch.output.prometheus.TextWriter;
import io.rdmawatch.report.verify.Verifier;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.sim.host.SimulatedJobs;
import io.rdmawatch.source.fabric.registers.AccessRegisters;
import io.rdmawatch.source.fabric.registers.CableReader;
import io.rdmawatch.store.CableFile;
import io.rdmawatch.store.History;
import io.rdmawatch.store.JobTable;
import io.rdmawatch.store.ModuleFile;
import io.rdmawatch.store.SilenceFile;
import io.rdmawatch.store.StateFolder;
import io.rdmawatch.testing.SimRig;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** A lossy fabric on which something goes wrong every few sweeps: swept, judged, stored and written as in the agent. */
final class SoakedFabric {
    final Set<String> findings = new TreeSet<>();
    private final Random random = new Random(1);
    private final SimRig rig = new SimRig(100, 2, 1);
    private final FabricMetrics metrics = new FabricMetrics();
    private final Monitor<FabricState, LinkReport> monitor;
    private final CableReader cables =
            new CableReader(new AccessRegisters(rig.source().port(), rig.time), Duration.ofMinutes(5));
    private final CableMetrics cableMetrics = new CableMetrics();
    private final CableTracker serialNumbers;
    private final JobTracker jobs;
    private final SilenceDesk silences;
    private final SilenceFile silenceFile;
    private final LinkStateStore store;
    private Observation latest;
    private final List<SimPort> ports;
    private final Deque<Runnable> repairs = new ArrayDeque<>();

    SoakedFabric(Path folder) {
        rig.loss = 0.002;
        ports = rig.fabric.devices().stream()
                .flatMap(device -> device.ports.stream())
                .filter(SimPort::isLinked)
                .toList();
        ports.forEach(port -> port.add(Counters.named("VL15Dropped"), markOf(port)));
        var state = new StateFolder(folder);
        var history = new History(state, History.Bounds.DEFAULT, rig.time);
        store = new LinkStateStore(new CableFile(state, ""), history, Shard.WHOLE);
        serialNumbers = new CableTracker(new ModuleFile(state, "", Shard.WHOLE), false);
        jobs = new JobTracker(
                new SimulatedJobs(() -> Hostlist.parse("node[001-100]"), rig.time), new JobTable(history));
        silenceFile = new SilenceFile(state);
        silences = new StoredSilences(
                silenceFile,
                history,
                () -> new SilenceRequest.Known("sweeper", Set.of(), Optional.of(store.knownCables())),
                () -> {},
                rig.time);
        monitor = new Monitor<>(
                new FabricTarget(HealthRules.DEFAULT, () -> latest),
                store,
                Optional.empty(),
                Duration.ofSeconds(15),
                rig.time);
    }

    void sweep() throws IOException, InterruptedException {
        if (random.nextInt(3) == 0) {
            disturb(ports.get(random.nextInt(ports.size())));
        } else if (random.nextInt(4) == 0 && !repairs.isEmpty()) {
            repairs.pop().run();
        }
        if (repairs.size() > 12) {
            repairs.forEach(Runnable::run);
            repairs.clear();
        }
        rig.idle(15);
        latest = rig.observe();
        FabricSnapshot snapshot = latest.part(FabricSnapshot.class).orElseThrow();
        for (SimPort port : ports) {
            SimRig.value(snapshot, port, Counters.named("VL15Dropped"))
                    .ifPresent(mark -> assertThat(mark).isEqualTo(markOf(port)));
        }
        if (!store.knownCables().isEmpty() && random.nextInt(100) == 0) {
            String link = store.knownCables()
                    .get(random.nextInt(store.knownCables().size()))
                    .subject()
                    .id();
            silences.add(
                    new SilenceRequest(Optional.empty(), Optional.empty(), Optional.of(link), "10m", Optional.empty()));
        }
        latest = serialNumbers.addTo(
                latest.with(cables.read(snapshot), jobs.read(), silenceFile.current()), monitor.latest());
        LinkReport report = monitor.poll();
        if (!snapshot.discovery().isFailure() && random.nextInt(20) == 0) {
            CablingMetrics.write(
                    new Verifier(Optional.empty(), Optional.empty()).verify(latest, new Wiring(snapshot.topology())),
                    new TextWriter(OutputStream.nullOutputStream()));
            assertThat(store.records()
                            .report(new Span(report.time().minusSeconds(3600), report.time()))
                            .troubles())
                    .isNotEmpty();
        }
        report.findings().forEach(each -> findings.add(each.kind().wireName()));
        report.links()
                .forEach(link -> link.findings()
                        .forEach(finding -> findings.add(finding.kind().wireName())));
        var out = new TextWriter(OutputStream.nullOutputStream());
        metrics.write(snapshot, out);
        LinkMetrics.write(report, out);
        cableMetrics.write(latest.with(report), out);
        metrics.writeCompact(snapshot, new TextWriter(OutputStream.nullOutputStream()));
    }

    /** A count that only this port has, so that one credited to another shows. */
    private static long markOf(SimPort port) {
        return (port.device.guid & 0xFFFFF) * 256 + port.number;
    }

    private void disturb(SimPort port) {
        SimDevice device = port.device;
        switch (random.nextInt(7)) {
            case 0 -> unplug(port);
            case 1 -> device.ports.forEach(this::unplug);
            case 2 -> {
                device.unresponsiveTo =
                        random.nextBoolean() ? SimDevice.Unresponsive.ALL : SimDevice.Unresponsive.PERFORMANCE;
                repairs.push(() -> device.unresponsiveTo = SimDevice.Unresponsive.NONE);
            }
            case 3 -> {
                SimDevice other = ports.get(random.nextInt(ports.size())).device;
                int lid = device.lid();
                rig.fabric.assignLid(device, other.lid());
                rig.fabric.assignLid(other, lid);
            }
            case 4 -> {
                rig.fabric.stopManager();
                repairs.push(() -> rig.fabric.startManager(rig.fabric.local()));
            }
            default -> {
                port.raise(Counters.SYMBOL_ERRORS, random.nextInt(100));
                repairs.push(() -> port.raise(Counters.SYMBOL_ERRORS, 0));
            }
        }
    }

    private void unplug(SimPort port) {
        if (port.isLinked()) {
            SimPort far = port.farEnd();
            rig.fabric.unplug(port);
            repairs.push(() -> rig.fabric.plug(port, far));
        }
    }
}
