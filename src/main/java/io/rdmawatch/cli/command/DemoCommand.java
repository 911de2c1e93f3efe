package io.rdmawatch.cli.command;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.cli.options.WebOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        footer = {"rdmawatch demo", "rdmawatch demo --simulate.hosts 1000"},
        description = "Run the agent on a simulated cluster, for this machine alone.")
final class DemoCommand extends ServeCommand {
    @Spec
    CommandSpec spec;

    @Override
    public Map<String, String> defaults() {
        // The link rules need two sweeps and the plots some points, and nobody should wait for those here.
        return Map.ofEntries(
                Map.entry("--simulate", "true"),
                Map.entry("--fabric", "true"),
                Map.entry("--collector.cables", "true"),
                Map.entry("--cables.interval", "4s"),
                Map.entry("--collector.switch.sensors", "true"),
                Map.entry("--verify", "true"),
                Map.entry("--simulate.hosts", "48"),
                Map.entry("--simulate.rails", "4"),
                Map.entry("--poll.interval", "2s"),
                Map.entry(WebOptions.LISTEN_FLAG, "127.0.0.1:9315"),
                Map.entry("--jobs.source", "slurm"),
                Map.entry("--jobs.interval", "2s"));
    }

    /** A number of hosts gives the same fabric as in every other command, unless rails are asked for too. */
    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        ParseResult given = spec.commandLine().getParseResult();
        if (given.hasMatchedOption("--simulate.hosts") && !given.hasMatchedOption("--simulate.rails")) {
            options.sources.simulation.rails = 1;
        }
        return super.run(invocation);
    }

    @Override
    void announce(List<String> urls, Invocation invocation) {
        invocation.out().print("""

                rdmawatch is watching a simulated cluster with a few injected faults.

                  Open      URL/   and click the first finding: the worst cable
                  Cabling   rdmawatch verify --agent URL
                  A job     rdmawatch explain --agent URL --job 4801
                  Metrics   URL/metrics

                Ctrl-C stops it.
                """.replace("URL", urls.getFirst()));
        invocation.out().flush();
    }
}
