package io.rdmawatch.cli.command;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.cli.options.WebOptions;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "demo",
        footer = {"rdmawatch demo", "rdmawatch demo --simulate.hosts 1000"},
        description = "Run the agent on a simulated cluster, for this machine alone.")
final class DemoCommand extends ServeCommand {
    @Override
    public Map<String, String> defaults() {
        // The link rules need two sweeps and the plots some points, and nobody should wait for those here.
        return Map.of(
                "--simulate",
                "true",
                "--fabric",
                "true",
                "--collector.cables",
                "true",
                "--cables.interval",
                "4s",
                "--collector.switch.sensors",
                "true",
                "--poll.interval",
                "2s",
                WebOptions.LISTEN_FLAG,
                "127.0.0.1:9315");
    }

    @Override
    void announce(List<String> urls, Invocation invocation) {
        invocation.out().print("""

                rdmawatch is watching a simulated cluster with a few injected faults.

                  Open      URL/   and click the first finding: the worst cable
                  Metrics   URL/metrics

                Ctrl-C stops it.
                """.replace("URL", urls.getFirst()));
        invocation.out().flush();
    }
}
