package io.rdmawatch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.agent.NodeStateStore;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.StateDirectory;
import io.rdmawatch.cli.command.QuickCheck;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Judgement;
import io.rdmawatch.model.TemporaryFolder;
import io.rdmawatch.store.History;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs the short commands on simulated data, so that the JVM can record a start-up cache of what they use. */
public final class Warmup {
    private Warmup() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        var nowhere = new PrintStream(OutputStream.nullOutputStream(), true, UTF_8);
        Invocation process = Invocation.ofThisProcess();
        // No variable of the environment may turn these into runs on real devices or real state.
        var invocation = new Invocation(Map.of(), process.in(), nowhere, nowhere);
        try (var state = new TemporaryFolder("rdmawatch-warmup-")) {
            String check = "check --simulate --health.threshold=5 --health.min-ports=1 --format=";
            for (String line : List.of(
                    check + "text",
                    check + "json",
                    check + "nagios --simulate.host-fault=mlx5_0=noisy-cable --simulate.host-fault=mlx5_1=port-down",
                    check + "text",
                    check + "json",
                    "events --simulate")) {
                var words = new ArrayList<>(List.of(line.split(" ", -1)));
                words.add("--state.dir=" + state.path());
                Main.run(words, invocation);
            }
            // An agent on that state, for a check beside one.
            Path simulated = state.path().resolve("simulated");
            try (var folder = StateDirectory.open(
                            new StateDirectory.Settings(simulated, History.Bounds.DEFAULT), false, Map.of());
                    NodeStateStore agent = folder.nodeStore(HealthRules.DEFAULT, Duration.ofMinutes(1))) {
                try (NodeStateStore.NodeTransaction poll = agent.begin()) {
                    poll.commit(new Judgement<>(poll.state(), poll.state().verdict(), List.of()));
                }
                QuickCheck.run(List.of("--state.dir=" + simulated, "--format=slurm"), invocation);
            }
            Main.run(List.of("metrics", "--simulate", "--fabric", "--no-simulate.faults"), invocation);
            Main.run(List.of("links", "--simulate", "--interval=1ms", "--fabric.timeout=1ms"), invocation);
            sweepNoPort(state.path(), invocation);
        }
        System.exit(0);
    }

    /** The way to a real fabric, as far as the list of local ports. It names none that exists, so no device is opened. */
    private static void sweepNoPort(Path folder, Invocation invocation) throws IOException {
        Path config = Files.writeString(folder.resolve("ibdiag.conf"), "timeout=200\n");
        Main.run(
                List.of(
                        "metrics",
                        "--fabric",
                        "--fabric.backend",
                        "native",
                        "--fabric.device=no-such-device:1",
                        "--fabric.ibdiag-conf=" + config,
                        "--path.sysfs=" + folder),
                invocation);
    }
}
