package io.rdmawatch.app;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.model.SourceStatus;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.output.terminal.Progress;
import io.rdmawatch.platform.files.TextFile;
import io.rdmawatch.source.fabric.NodeNameFile;
import io.rdmawatch.source.fabric.commands.TopologyText;
import io.rdmawatch.source.remote.AgentClient;
import io.rdmawatch.store.SnapshotFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One reading of a fabric, from wherever it is. Each is an observation whose {@link FabricSnapshot} has devices. */
public final class FabricReadings {
    private FabricReadings() {}

    public static Observation ofSweep(Cluster cluster, SourceSettings settings, Invocation invocation)
            throws InterruptedException {
        Observation now;
        try (var sources = new Sources(cluster, settings, _ -> {});
                Progress progress = invocation.progress()) {
            progress.update(() -> "sweeping the fabric");
            now = sources.observeOnce();
        }
        for (SourceStatus source : now.sources()) {
            if (source.name().equals(FabricSnapshot.SOURCE) && !source.last().isOk()) {
                throw new OperatorException(source.last().problem());
            }
            if (!source.last().isOk()) {
                invocation.tell(source.name() + ": " + source.last().problem());
            }
        }
        return now;
    }

    public static Observation ofAgent(AgentClient agent) {
        String name = "the agent's sweep";
        return of(
                agent.snapshot(body -> {
                    try {
                        return SnapshotFile.read(TextFile.open(body), name);
                    } catch (IOException e) {
                        throw SnapshotFile.unreadable(name, e);
                    }
                }),
                name);
    }

    /** Opens it once, since it may be a pipe. */
    public static Observation ofFile(Path file, @Nullable Path nameMap, Invocation invocation) {
        boolean piped = file.toString().equals("-");
        String name = piped ? "standard input" : file.toString();
        try (InputStream in = piped ? invocation.in() : Files.newInputStream(file)) {
            BufferedReader text = TextFile.open(in);
            if (SnapshotFile.startsLikeOne(text)) {
                return of(SnapshotFile.read(text, name), name);
            }
            Instant savedAt =
                    piped ? Instant.now() : Files.getLastModifiedTime(file).toInstant();
            return Observation.of(TopologyText.read(text, name, new NodeNameFile(nameMap).get(), savedAt));
        } catch (IOException e) {
            throw SnapshotFile.unreadable(name, e);
        }
    }

    private static Observation of(SavedSnapshot saved, String name) {
        FabricSnapshot sweep = saved.fabric()
                .orElseThrow(() ->
                        new OperatorException(name + " holds no fabric", "take it with 'rdmawatch snapshot --fabric'"));
        if (sweep.discovery().isFailure()) {
            throw new OperatorException(
                    name + " holds no fabric: " + sweep.discovery().problem());
        }
        return new Observation(sweep.takenAt(), saved.simulated(), List.of(), Map.of()).with(sweep);
    }
}
