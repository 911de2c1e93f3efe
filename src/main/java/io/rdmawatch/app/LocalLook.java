package io.rdmawatch.app;

import io.rdmawatch.agent.LinkStateStore;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.Inquiry;
import io.rdmawatch.model.explain.Witness;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.history.Count;
import io.rdmawatch.model.history.HistoryReport;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.history.Troubles;
import io.rdmawatch.model.history.Watcher;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.output.terminal.Progress;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.source.host.HostSettings;
import io.rdmawatch.store.CableFile;
import io.rdmawatch.store.JobTable;
import io.rdmawatch.store.RecordStore;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What {@code explain} can learn without an agent: this host's history, and what a short sweep shows now. */
public record LocalLook(
        Cluster cluster,
        StateDirectory state,
        HostSettings host,
        FabricSettings fabric,
        HealthRules rules,
        Duration interval,
        Progress progress)
        implements Witness {
    @Override
    public Evidence evidence(Inquiry inquiry) throws InterruptedException {
        Instant now = Instant.now();
        var file = new CableFile(state.folder(), fabric.deviceKey());
        RecordStore stored =
                LinkStateStore.recordsOf(file, state.history(), fabric.scope().shard());
        var cables = new LinkedHashMap<String, Cable>();
        try {
            file.read(Service::warn).forEach(cable -> cables.put(cable.subject().id(), cable));
        } catch (IOException e) {
            throw new OperatorException(
                    "cannot read " + file.name() + ": " + FileProblem.of(e), "check --state.dir", e);
        }
        var seen = new Troubles();
        Observation latest = new Observation(now, cluster.simulated(), List.of(), Map.of());
        var notes = new ArrayList<>(List.of("No --agent was given, so this rests on this host's history in "
                + state.folder().path() + "."));
        if (inquiry.until().map(until -> new Span(until, now).isGap()).orElse(false)) {
            notes.add("The fabric was not swept, since its state now says nothing of that time.");
        } else {
            try (Source<FabricSnapshot> source = cluster.fabric(fabric)) {
                progress.update(() -> "sweeping the fabric");
                var watch = new LinkWatch(source, rules);
                latest = latest.with(watch.watch(interval, progress));
                watch.troubles().forEach(seen::add);
                watch.cables().forEach(cable -> cables.put(cable.subject().id(), cable));
                notes.add("The fabric was swept for " + Wording.duration(interval)
                        + " just now, which shows what is still wrong, and not what has passed.");
            } catch (OperatorException e) {
                notes.add(Wording.sentence("The fabric could not be swept from here: " + e.getMessage()));
            }
        }
        try (Source<HostSnapshot> source = cluster.host(host)) {
            latest = latest.with(source.read());
        }
        var sweeper = new OwnWitness.Sweeper(
                fabric.scope().shard(), with(stored, seen), stored, () -> List.copyOf(cables.values()));
        return witness(latest, Optional.of(sweeper).filter(_ -> !cables.isEmpty()))
                .evidence(inquiry)
                .finalWith(notes);
    }

    @Override
    public List<Job> runsOf(String id) {
        return witness(Observation.of(), Optional.empty()).runsOf(id);
    }

    @Override
    public List<Job> jobsOn(String name, Span window) {
        return witness(Observation.of(), Optional.empty()).jobsOn(name, window);
    }

    /** An agent beside it, or a scheduler's check, may have polled this long ago. */
    private OwnWitness witness(Observation latest, Optional<OwnWitness.Sweeper> sweeper) {
        return new OwnWitness(
                () -> latest,
                state.nodeStore(rules, Duration.ZERO),
                List::of,
                sweeper,
                new JobTable(state.history()),
                Duration.ofSeconds(90),
                InstantSource.system());
    }

    private static Watcher with(Watcher stored, Troubles seen) {
        return new Watcher() {
            @Override
            public HistoryReport report(Span window) throws IOException {
                HistoryReport report = stored.report(window);
                report.troubles().forEach(seen::add);
                return new HistoryReport(window, report.unwatched(), seen.list());
            }

            @Override
            public List<Count> countsOf(String subject, Span window, Duration step) throws IOException {
                return stored.countsOf(subject, window, step);
            }
        };
    }
}
