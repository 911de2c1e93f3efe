package io.rdmawatch.cli.command;

import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MetricSections;
import io.rdmawatch.app.Sources;
import io.rdmawatch.cli.options.ProfileOptions;
import io.rdmawatch.cli.options.SourceOptions;
import io.rdmawatch.model.Observation;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.json.MetricsJson;
import io.rdmawatch.output.prometheus.Exposition;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "metrics",
        footer = {"rdmawatch metrics", "rdmawatch metrics --fabric --output /var/lib/node_exporter/rdma.prom"},
        description = {
            "Read every counter once and print it as Prometheus text.",
            "Exits 1 if a source gave nothing; what the others gave is still written."
        })
final class MetricsCommand extends Subcommand {
    enum Format {
        TEXT,
        JSON
    }

    @Mixin
    final SourceOptions options = new SourceOptions();

    @Mixin
    final ProfileOptions metrics = new ProfileOptions();

    @Option(names = "--output", paramLabel = "FILE", description = "Replace this file atomically, and print nothing.")
    @Nullable
    Path output;

    @Option(names = "--format", paramLabel = "FORMAT", defaultValue = "text", description = "text or json.")
    Format format;

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        Cluster cluster = options.cluster(invocation);
        try (var sources = new Sources(cluster, options.settings(cluster, invocation), invocation::tell)) {
            Observation observation = sources.observeOnce();
            Results.write(
                    output, invocation, out -> write(MetricSections.ofEverySource(metrics.profile), observation, out));
            return observation.isComplete() ? 0 : FAILED;
        }
    }

    private void write(Exposition sections, Observation observation, OutputStream out) throws IOException {
        switch (format) {
            case TEXT -> sections.writeText(observation, out);
            case JSON -> Json.writeIndented(out, json -> MetricsJson.write(sections, observation, json));
        }
    }
}
