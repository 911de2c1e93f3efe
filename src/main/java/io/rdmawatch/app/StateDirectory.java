package io.rdmawatch.app;

import io.rdmawatch.agent.NodeCheck;
import io.rdmawatch.agent.NodeStateStore;
import io.rdmawatch.agent.Observer;
import io.rdmawatch.agent.SteadyClock;
import io.rdmawatch.agent.StoredSilences;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.TemporaryFolder;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.silence.SilenceDesk;
import io.rdmawatch.model.silence.SilenceRequest;
import io.rdmawatch.source.host.HostSettings;
import io.rdmawatch.store.History;
import io.rdmawatch.store.SilenceFile;
import io.rdmawatch.store.StateFile;
import io.rdmawatch.store.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The state folder, and the one history in it. Simulated state is kept apart: in a subfolder, or in a temporary one until {@link #close}. */
public record StateDirectory(StateFolder folder, History history, Optional<TemporaryFolder> temporary)
        implements AutoCloseable {
    private static final Path SYSTEM_FOLDER = Path.of("/var/lib/rdmawatch");

    /** {@code directory} is null for the default. */
    public record Settings(@Nullable Path directory, History.Bounds bounds) {}

    public static StateDirectory open(Settings settings, boolean simulated, Map<String, String> environment)
            throws IOException {
        Path named = settings.directory();
        Optional<TemporaryFolder> temporary =
                simulated && named == null ? Optional.of(new TemporaryFolder("rdmawatch-state-")) : Optional.empty();
        var root = new StateFolder(
                named != null ? named : temporary.isPresent() ? temporary.get().path() : byDefault(environment));
        StateFolder folder = simulated && named != null ? root.subfolder("simulated") : root;
        return new StateDirectory(
                folder, new History(folder, settings.bounds(), InstantSource.system(), SteadyClock.SYSTEM), temporary);
    }

    /** For a command that stores nothing. The simulator's baseline goes to a temporary folder. */
    public static StateDirectory openToPreview(
            Settings settings, Cluster cluster, HostSettings host, HealthRules rules, Map<String, String> environment)
            throws IOException, InterruptedException {
        StateDirectory state = open(settings, cluster.simulated(), environment);
        if (cluster.simulated() && !state.hasNodeState()) {
            state.close();
            state = open(new Settings(null, settings.bounds()), true, environment);
            state.takeFaultFreeBaseline(cluster, host, rules);
        }
        return state;
    }

    /** {@code interval} is zero for a single check. */
    public NodeStateStore nodeStore(HealthRules rules, Duration interval) {
        return new NodeStateStore(folder, history, rules, interval);
    }

    public NodeCheck check(HealthRules rules, Observer host) {
        return new NodeCheck(rules, host, nodeStore(rules, Duration.ZERO), InstantSource.system());
    }

    /** {@code cables} are those that a sweeper knows. */
    public SilenceDesk silences(
            Supplier<HostSnapshot> host, Supplier<Optional<List<Cable>>> cables, StoredSilences.Poller poll) {
        Supplier<SilenceRequest.Known> known = () -> {
            HostSnapshot reading = host.get();
            Set<String> ports = reading.devices().stream()
                    .flatMap(device -> device.ports().stream().map(device::idOf))
                    .collect(Collectors.toSet());
            return new SilenceRequest.Known(reading.machine().hostname(), ports, cables.get());
        };
        return new StoredSilences(new SilenceFile(folder), history, known, poll, InstantSource.system());
    }

    public boolean hasNodeState() {
        return !Files.notExists(folder.file(StateFile.NAME));
    }

    /** Gives a new state its first reading from before the cluster's injected faults. */
    public void takeFaultFreeBaseline(Cluster cluster, HostSettings host, HealthRules rules)
            throws InterruptedException {
        if (cluster.simulated() && !hasNodeState()) {
            try (Source<HostSnapshot> faultFree = cluster.faultFreeHost(host).orElse(null)) {
                if (faultFree != null) {
                    check(rules, () -> Observation.of(faultFree.read())).check();
                }
            }
        }
    }

    @Override
    public void close() {
        temporary.ifPresent(TemporaryFolder::close);
    }

    private static Path byDefault(Map<String, String> environment) {
        if (Files.isWritable(SYSTEM_FOLDER)) {
            return SYSTEM_FOLDER;
        }
        Path named = Path.of(environment.getOrDefault("XDG_STATE_HOME", ""));
        String home = environment.getOrDefault("HOME", System.getProperty("user.home", "/"));
        return (named.isAbsolute() ? named : Path.of(home, ".local/state")).resolve("rdmawatch");
    }
}
