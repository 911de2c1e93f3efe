package io.rdmawatch.cli;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.libc.Flock;
import io.rdmawatch.server.BasicRoutes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "infiniband-exporter",
        description = "Stand in for infiniband_exporter 0.10, with its flags, defaults and series: the fabric alone.")
final class InfinibandExporterCommand extends Subcommand {
    @Mixin
    final FabricOptions fabric = new FabricOptions();

    @Mixin
    final CollectorOptions collectors = new CollectorOptions();

    @Mixin
    final HardwareOptions hardware = new HardwareOptions();

    @Mixin
    final SimulationOptions simulation = new SimulationOptions();

    @Mixin
    final WebOptions web = new WebOptions();

    @Option(names = "--exporter.runonce", description = "Collect once into --exporter.output, and exit.")
    boolean runOnce;

    @Option(
            names = "--exporter.output",
            paramLabel = "FILE",
            description = "The file for node_exporter's textfile collector.")
    @Nullable
    Path output;

    @Option(
            names = "--exporter.lockfile",
            paramLabel = "FILE",
            defaultValue = "/tmp/infiniband_exporter.lock",
            description = "A run that finds this locked exits at once.")
    Path lockFile;

    @Option(
            names = "--exporter.discovery-metrics",
            defaultValue = "true",
            description = "Write the series about discovery. Of two run-once jobs, only one may.")
    boolean discoveryMetrics;

    @Override
    Map<String, String> defaults() {
        return Map.of("--collector.hca", "false");
    }

    @Override
    int run(Invocation invocation) throws IOException, InterruptedException {
        try (Wiring wiring = Wiring.forService(invocation, simulation.enabled)) {
            if (runOnce) {
                collectOnce(wiring);
            } else {
                serve(wiring);
            }
        }
        return 0;
    }

    /** infiniband_exporter has one exit code for every failure. */
    @Override
    int misused(Invocation invocation, String message) {
        return failed(invocation, message);
    }

    private void serve(Wiring wiring) throws IOException {
        web.addTo(wiring);
        wiring.routes().get("/*", BasicRoutes.landingPage(wiring.simulated()));
        wiring.addAgentMetrics();
        addFabric(wiring, FabricWiring.Style.SCRAPED);
        Service.run(wiring, web, _ -> {});
    }

    /** A failed collection is written like any other: the rules alert on its error series. */
    private void collectOnce(Wiring wiring) throws IOException, InterruptedException {
        if (Parsers.unlessEmpty(output) == null) {
            throw new MisuseException("--exporter.runonce needs --exporter.output FILE");
        }
        if (wiring.simulated() && discoveryMetrics) {
            wiring.addAgentMetrics();
        }
        addFabric(
                wiring, discoveryMetrics ? FabricWiring.Style.RUN_ONCE : FabricWiring.Style.RUN_ONCE_WITHOUT_DISCOVERY);
        try (Flock _ = lock()) {
            Observation observation = wiring.observeOnce();
            Results.write(output, wiring.invocation(), out -> wiring.metrics().writeText(observation, out));
        }
    }

    private void addFabric(Wiring wiring, FabricWiring.Style style) {
        Source<FabricSnapshot> source = fabric.open(collectors.groups(), simulation, wiring.invocation());
        hardware.addTo(wiring, FabricWiring.add(wiring, source, style), fabric, simulation);
    }

    private Flock lock() throws InterruptedException {
        try {
            return Flock.acquire(lockFile, Duration.ZERO)
                    .orElseThrow(() -> new OperatorException("another process holds the lock " + lockFile
                            + "; let it end, or give this job its own --exporter.lockfile"));
        } catch (IOException e) {
            throw new OperatorException(
                    "cannot open the lock " + lockFile + ": " + FileProblem.of(e)
                            + "; name another with --exporter.lockfile",
                    e);
        }
    }
}
