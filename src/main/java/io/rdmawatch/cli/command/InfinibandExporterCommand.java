package io.rdmawatch.cli.command;

import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MetricSections;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.RegisterSettings;
import io.rdmawatch.app.Service;
import io.rdmawatch.app.SourceSettings;
import io.rdmawatch.app.Sources;
import io.rdmawatch.cli.config.Parsers;
import io.rdmawatch.cli.options.CollectorOptions;
import io.rdmawatch.cli.options.FabricOptions;
import io.rdmawatch.cli.options.HardwareOptions;
import io.rdmawatch.cli.options.SimulationOptions;
import io.rdmawatch.cli.options.WebOptions;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.output.prometheus.Exposition;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.libc.Flock;
import io.rdmawatch.server.BasicRoutes;
import io.rdmawatch.server.Routes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "infiniband-exporter",
        footer = {
            "rdmawatch infiniband-exporter --collector.hca",
            "rdmawatch infiniband-exporter --exporter.runonce --exporter.output ib.prom"
        },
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
    public Map<String, String> defaults() {
        return Map.of("--collector.hca", "false");
    }

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        Cluster cluster = simulation.cluster(invocation, List.of());
        var settings = new SourceSettings(
                Optional.empty(),
                Optional.empty(),
                Optional.of(fabric.settings(collectors.groups())),
                hardware.interval(cluster),
                new RegisterSettings(Optional.empty(), false, hardware.sensors));
        try (var sources = new Sources(cluster, settings, Service::warn)) {
            if (runOnce) {
                collectOnce(sources, cluster.simulated(), invocation);
            } else {
                var routes = new Routes();
                routes.get("/*", BasicRoutes.landingPage(cluster.simulated()));
                new Service(sources.agent(), web.settings(), invocation)
                        .run(MetricSections.ofFabric(MetricSections.Style.SCRAPED, true), routes, _ -> {});
            }
        }
        return 0;
    }

    /** infiniband_exporter has one exit code for every failure. */
    @Override
    public int misused(Invocation invocation, String message) {
        return failed(invocation, message);
    }

    /** A failed collection is written like any other: the rules alert on its error series. */
    private void collectOnce(Sources sources, boolean simulated, Invocation invocation)
            throws IOException, InterruptedException {
        if (Parsers.unlessEmpty(output) == null) {
            throw new MisuseException("--exporter.runonce needs --exporter.output FILE");
        }
        Exposition metrics = MetricSections.ofFabric(
                discoveryMetrics ? MetricSections.Style.RUN_ONCE : MetricSections.Style.RUN_ONCE_WITHOUT_DISCOVERY,
                simulated && discoveryMetrics);
        try (Flock _ = lock()) {
            Observation observation = sources.observeOnce();
            Results.write(output, invocation, out -> metrics.writeText(observation, out));
        }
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
