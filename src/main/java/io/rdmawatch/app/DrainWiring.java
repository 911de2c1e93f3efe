package io.rdmawatch.app;

import io.rdmawatch.action.Drainer;
import io.rdmawatch.action.Journal;
import io.rdmawatch.action.KubernetesScheduler;
import io.rdmawatch.action.Scheduler;
import io.rdmawatch.action.SlurmScheduler;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.drain.Cap;
import io.rdmawatch.model.drain.DrainLedger;
import io.rdmawatch.model.drain.DrainReport;
import io.rdmawatch.output.prometheus.DrainMetrics;
import io.rdmawatch.output.prometheus.Exposition;
import io.rdmawatch.platform.files.AtomicFile;
import io.rdmawatch.source.kubernetes.ApiServer;
import io.rdmawatch.source.remote.AgentClient;
import io.rdmawatch.source.slurm.SlurmCommands;
import io.rdmawatch.store.DrainFile;
import io.rdmawatch.store.StateLock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts together the runs of {@code drain}, and keeps what the last one did for its metrics. */
public final class DrainWiring {
    /** {@code metricsFile} is for a textfile collector. */
    public record Settings(
            List<AgentClient> shards,
            SchedulerSettings scheduler,
            Cap cap,
            boolean apply,
            boolean maySimulate,
            Optional<Path> metricsFile) {}

    public final Exposition metrics = new Exposition();

    private final Settings settings;
    private final StateDirectory state;
    private final Map<String, String> environment;
    private volatile DrainMetrics last = new DrainMetrics(Instant.now(), Optional.empty(), DrainLedger.EMPTY);

    public DrainWiring(Settings settings, StateDirectory state, Map<String, String> environment) {
        this.settings = settings;
        this.state = state;
        this.environment = environment;
        metrics.add((_, out) -> last.write(out));
    }

    /** Drains, or resumes the hosts that are given. Throws {@link OperatorException} if it can do neither. */
    public DrainReport run(Optional<List<String>> repaired) throws IOException, InterruptedException {
        var file = new DrainFile(state.folder());
        try (StateLock _ = settings.apply() ? file.lock() : null;
                Scheduler scheduler = scheduler()) {
            var journal = new Journal(file, state.history(), settings.apply());
            Optional<DrainReport> done = Optional.empty();
            try {
                var drainer = new Drainer(
                        scheduler,
                        new RemoteSweeper(settings.shards(), settings.maySimulate() || !settings.apply()),
                        journal,
                        settings.cap());
                done = Optional.of(repaired.isPresent() ? drainer.resume(repaired.get()) : drainer.drain());
                return done.get();
            } finally {
                last = new DrainMetrics(Instant.now(), done, journal.ledger());
                if (settings.metricsFile().isPresent() && repaired.isEmpty()) {
                    AtomicFile.write(settings.metricsFile().get(), out -> metrics.writeText(Observation.of(), out));
                }
            }
        }
    }

    private Scheduler scheduler() {
        return switch (settings.scheduler()) {
            case SchedulerSettings.Slurm(SlurmCommands.Settings commands) ->
                new SlurmScheduler(new SlurmCommands(commands, environment));
            case SchedulerSettings.Kubernetes(ApiServer api) -> new KubernetesScheduler(api, InstantSource.system());
        };
    }
}
