package io.rdmawatch.cli;

import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(name = "demo", description = "Run the agent on a simulated cluster, for this machine alone.")
final class DemoCommand extends ServeCommand {
    @Override
    Map<String, String> defaults() {
        return Map.of("--simulate", "true", "--fabric", "true", WebOptions.LISTEN_FLAG, "127.0.0.1:9315");
    }

    @Override
    void announce(List<String> urls, Invocation invocation) {
        invocation.out().print("""

                rdmawatch is watching a simulated cluster with a few planted faults.

                  Page      URL/
                  Metrics   URL/metrics

                Ctrl-C stops it.
                """.replace("URL", urls.getFirst()));
        invocation.out().flush();
    }
}
