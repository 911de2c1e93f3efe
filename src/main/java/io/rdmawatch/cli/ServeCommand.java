package io.rdmawatch.cli;

import io.rdmawatch.agent.SharedReading;
import io.rdmawatch.model.host.HostSnapshot;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "serve", description = "Run the agent: metrics for Prometheus on /metrics, and the node's verdict.")
class ServeCommand extends Subcommand {
    @Mixin
    final SourceOptions sources = new SourceOptions();

    @Mixin
    final WebOptions web = new WebOptions();

    @Mixin
    final PollOptions polls = new PollOptions();

    @Mixin
    final CloudWatchOptions cloudWatch = new CloudWatchOptions();

    @Override
    int run(Invocation invocation) throws IOException, InterruptedException {
        try (Wiring wiring = Wiring.forService(invocation, sources.simulated())) {
            wire(wiring);
            Service.run(wiring, web, urls -> announce(urls, invocation));
        }
        return 0;
    }

    /** Adds every source, job, metric and route that the flags ask for. */
    final void wire(Wiring wiring) throws IOException, InterruptedException {
        web.addTo(wiring);
        SharedReading<HostSnapshot> host = sources.addTo(wiring);
        polls.addTo(wiring, sources, host);
        cloudWatch.addTo(wiring, sources.owners, host);
        LinkWiring.add(wiring, sources.fabric, polls);
        PageWiring.add(wiring, host, polls);
    }

    /** Called once the agent answers. The log already names the addresses. */
    void announce(List<String> urls, Invocation invocation) {}
}
