package io.rdmawatch.cli.command;

import io.rdmawatch.agent.Agent;
import io.rdmawatch.app.DrainWiring;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.Service;
import io.rdmawatch.app.StateDirectory;
import io.rdmawatch.app.WebSettings;
import io.rdmawatch.cli.config.Parsers;
import io.rdmawatch.cli.options.AgentTlsOptions;
import io.rdmawatch.cli.options.ApiServerOptions;
import io.rdmawatch.cli.options.Hostlists;
import io.rdmawatch.cli.options.Ranges;
import io.rdmawatch.cli.options.SlurmOptions;
import io.rdmawatch.cli.options.StateOptions;
import io.rdmawatch.model.drain.Cap;
import io.rdmawatch.model.drain.DrainReport;
import io.rdmawatch.output.terminal.DrainText;
import io.rdmawatch.server.ListenAddress;
import io.rdmawatch.server.Routes;
import io.rdmawatch.source.remote.AgentClient;
import io.rdmawatch.source.remote.AgentConnection;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "drain",
        footer = {
            "rdmawatch drain --agent sweeper --scheduler slurm",
            "rdmawatch drain --agent sweeper --scheduler slurm --max 8 --apply",
            "rdmawatch drain --agent sweeper --scheduler slurm --resume gpu040 --apply"
        },
        description = {
            "Take the hosts whose links the sweeper condemns out of the scheduler, and bring them back.",
            "It only says what it would do unless --apply is given. Running jobs are left alone.",
            "Exits 0 done, 1 a host was not resumed, 2 the cap is reached, 3 could not act or misused."
        })
final class DrainCommand extends JudgingCommand {
    @Option(
            names = "--agent",
            paramLabel = "URL",
            description = "The running sweeper, such as sweeper:9315. Repeat it for each shard.")
    List<String> agents = new ArrayList<>();

    @Mixin
    final AgentTlsOptions tls = new AgentTlsOptions();

    @Option(names = "--scheduler", paramLabel = "SCHEDULER", description = "slurm or kubernetes.")
    SlurmOptions.@Nullable Choice scheduler;

    @Option(names = "--apply", description = "Act. It is taken only from the command line.")
    boolean apply;

    @Option(
            names = "--max",
            paramLabel = "N|SHARE",
            defaultValue = "2%",
            description =
                    "Maximum number of hosts to hold at once: a count, or a share of the scheduler's nodes, rounded up.")
    String max = "2%";

    @Option(
            names = "--resume",
            paramLabel = "HOSTLIST",
            description = "These hosts were repaired: return them if their links are up and clean now.")
    @Nullable
    String resume;

    @Option(
            names = "--interval",
            paramLabel = "DURATION",
            description = "Keep running, and look this often. Default: look once.")
    @Nullable
    Duration interval;

    @Option(
            names = "--metrics.file",
            paramLabel = "FILE",
            description = "After each run, write its metrics here for a textfile collector.")
    @Nullable
    Path metricsFile;

    @Option(
            names = "--metrics.listen-address",
            paramLabel = "[HOST]:PORT",
            description = "With --interval, serve /metrics here.")
    @Nullable
    ListenAddress listenAddress;

    @Option(
            names = "--web.config.file",
            paramLabel = "FILE",
            description = "TLS and basic auth for those metrics, in the format of Prometheus's exporters.")
    @Nullable
    Path webConfig;

    @Option(names = "--simulate", description = "Let --apply act on the report of a simulated fabric.")
    boolean simulate;

    @Mixin
    final FormatOptions format = new FormatOptions();

    @Mixin
    final SlurmOptions slurm = new SlurmOptions();

    @Mixin
    final ApiServerOptions kubernetes = new ApiServerOptions();

    @Mixin
    final StateOptions state = new StateOptions();

    @Override
    public Set<String> onlyTyped() {
        return Set.of("--apply", "--resume", "--interval", "--simulate");
    }

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        if (agents.isEmpty()) {
            throw new MisuseException(
                    "drain acts on a running sweeper's findings", "name it with --agent, such as --agent localhost");
        }
        if (scheduler == null) {
            throw new MisuseException("name the scheduler", "give --scheduler slurm or --scheduler kubernetes");
        }
        if (resume != null && interval != null) {
            throw new MisuseException("--resume is said once, and cannot go with --interval; leave one out");
        }
        var settings = new DrainWiring.Settings(
                agents.stream()
                        .distinct()
                        .map(url -> new AgentClient(new AgentConnection(url, tls.tls())))
                        .toList(),
                slurm.of(scheduler, "--scheduler", kubernetes, invocation),
                MisuseException.parsing("--max: ", () -> Cap.parse(max)),
                apply,
                simulate,
                Optional.ofNullable(metricsFile));
        Optional<List<String>> repaired = Optional.ofNullable(resume).map(list -> Hostlists.parse("--resume", list));
        try (StateDirectory stored = StateDirectory.open(state.settings(), false, invocation.environment())) {
            var wiring = new DrainWiring(settings, stored, invocation.environment());
            if (interval != null) {
                Ranges.checkPositive("--interval", interval);
                keepRunning(wiring, interval, invocation);
                return 0;
            }
            DrainReport report = wiring.run(repaired);
            format.print(invocation, () -> DrainText.lines(report), () -> report);
            return report.exitCode();
        }
    }

    /** A run that says what the last one said is not printed again. */
    private void keepRunning(DrainWiring wiring, Duration every, Invocation invocation) throws IOException {
        var said = new AtomicReference<List<String>>(List.of());
        try (var tasks = new Agent(false, Service::warn)) {
            tasks.every("drain", every, () -> {
                DrainReport report = wiring.run(Optional.empty());
                List<String> lines = DrainText.lines(report);
                if (!lines.equals(said.getAndSet(lines))) {
                    format.print(invocation, () -> lines, () -> report);
                    invocation.out().flush();
                }
            });
            new Service(
                            tasks,
                            new WebSettings(
                                    Stream.ofNullable(listenAddress).toList(),
                                    listenAddress == null ? null : Parsers.unlessEmpty(webConfig),
                                    false,
                                    false,
                                    Duration.ZERO),
                            invocation)
                    .run(wiring.metrics, new Routes(), _ -> {});
        }
    }
}
