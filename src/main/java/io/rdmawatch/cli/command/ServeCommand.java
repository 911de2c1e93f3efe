package io.rdmawatch.cli.command;

import io.rdmawatch.app.AgentWiring;
import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.Service;
import io.rdmawatch.app.Sources;
import io.rdmawatch.cli.options.ServeOptions;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "serve",
        footer = {"rdmawatch serve", "rdmawatch serve --fabric --web.listen-address 10.0.0.5:9315"},
        description = "Run the agent: metrics for Prometheus on /metrics, and the node's verdict.")
public class ServeCommand extends Subcommand {
    @Mixin
    final ServeOptions options = new ServeOptions();

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        Cluster cluster = options.sources.cluster(invocation);
        AgentWiring.Settings settings = options.settings(cluster, invocation);
        if (!options.sources.sweepsFabric && options.plan.isGiven()) {
            Service.warn("the cabling is not checked, since --plan and --expect-rate need --fabric");
        }
        try (var sources = new Sources(cluster, settings.sources(), Service::warn)) {
            var wiring = new AgentWiring(cluster, sources, settings, invocation.environment());
            new Service(sources.agent(), options.web.settings(), invocation)
                    .run(wiring.metrics, wiring.routes, urls -> announce(urls, invocation));
        }
        return 0;
    }

    /** Called once the agent is listening. The log already names the addresses. */
    void announce(List<String> urls, Invocation invocation) {}
}
