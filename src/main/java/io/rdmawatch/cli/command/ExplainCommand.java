package io.rdmawatch.cli.command;

import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.ExplainWiring;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.LinkWatch;
import io.rdmawatch.app.LocalLook;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.SimulatedCluster;
import io.rdmawatch.app.StateDirectory;
import io.rdmawatch.cli.options.AgentTlsOptions;
import io.rdmawatch.cli.options.ApiServerOptions;
import io.rdmawatch.cli.options.CollectorOptions;
import io.rdmawatch.cli.options.FabricOptions;
import io.rdmawatch.cli.options.HostOptions;
import io.rdmawatch.cli.options.Hostlists;
import io.rdmawatch.cli.options.JobOptions;
import io.rdmawatch.cli.options.Ranges;
import io.rdmawatch.cli.options.SimulationOptions;
import io.rdmawatch.cli.options.StateOptions;
import io.rdmawatch.cli.options.WindowOptions;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.explain.Explanation;
import io.rdmawatch.model.explain.JobLog;
import io.rdmawatch.model.explain.Question;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.output.terminal.ExplainText;
import io.rdmawatch.output.terminal.Progress;
import io.rdmawatch.output.terminal.Screen;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.platform.files.TextFile;
import io.rdmawatch.source.text.JobLogReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "explain",
        footer = {
            "rdmawatch explain --agent sweeper --job 812",
            "rdmawatch explain --agent sweeper --log slurm-812.out",
            "rdmawatch explain --agent '{host}' --hosts 'gpu[01-16]' --since 30m"
        },
        description = {
            "Say which link made a job fail or slow down, or clear the network.",
            "Exits 0 cleared, 1 only what slows a job, 2 what breaks one, 3 not watched or misused."
        })
final class ExplainCommand extends JudgingCommand {
    @Option(names = "--job", paramLabel = "ID", description = "A job's id in Slurm, or [NAMESPACE/]NAME in Kubernetes.")
    @Nullable
    String job;

    @Option(
            names = "--hosts",
            paramLabel = "HOSTLIST",
            description = "The job's hosts, such as 'node[001-016]'. Without --since, over the last hour.")
    @Nullable
    String hosts;

    @Option(
            names = "--log",
            paramLabel = "FILE",
            description = "The job's output; - is standard input. Times without a zone are read in TZ's.")
    @Nullable
    Path log;

    @Option(
            names = "--agent",
            paramLabel = "URL",
            description =
                    "A running agent to ask; can be repeated. With {host} in it, the agent of each of the job's hosts.")
    List<String> agents = new ArrayList<>();

    @Option(
            names = "--interval",
            paramLabel = "DURATION",
            defaultValue = "10s",
            description = "Without an agent, how long to watch the fabric.")
    Duration interval;

    @Mixin
    final WindowOptions window = new WindowOptions();

    @Mixin
    final FormatOptions format = new FormatOptions();

    @Mixin
    final AgentTlsOptions tls = new AgentTlsOptions();

    @Mixin
    final JobOptions jobs = new JobOptions();

    @Mixin
    final ApiServerOptions kubernetes = new ApiServerOptions();

    @Mixin
    final StateOptions state = new StateOptions();

    @Mixin
    final HostOptions host = new HostOptions();

    @Mixin
    final FabricOptions fabric = new FabricOptions();

    @Mixin
    final SimulationOptions simulation = new SimulationOptions();

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        if (simulation.enabled && !agents.isEmpty()) {
            throw new MisuseException(
                    "--agent gives that agent's history, and cannot go with --simulate; leave one out");
        }
        Question question = question(invocation);
        Function<String, List<Job>> scheduler = simulation.enabled
                ? _ -> List.of()
                : ExplainWiring.scheduler(jobs.scheduler(kubernetes, invocation), jobs.slurm.settings(), invocation);
        Explanation answer = agents.isEmpty()
                ? withoutAgent(question, scheduler, invocation)
                : ExplainWiring.ofAgents(agents, tls.tls(), scheduler).explain(question);
        if (answer.simulated()) {
            invocation.tell(SimulatedCluster.NOTICE);
        }
        format.print(invocation, () -> new ExplainText(invocation.screen()).lines(answer), () -> answer);
        return answer.health().exitCode;
    }

    private Explanation withoutAgent(Question question, Function<String, List<Job>> scheduler, Invocation invocation)
            throws IOException, InterruptedException {
        Ranges.checkPositive("--interval", interval);
        Cluster cluster = host.cluster(simulation, invocation);
        HealthRules rules = LinkWatch.rules(HealthRules.DEFAULT.thresholds(), interval);
        try (StateDirectory stored =
                        StateDirectory.open(state.settings(), cluster.simulated(), invocation.environment());
                Progress progress = invocation.progress()) {
            return ExplainWiring.ofThisHost(
                            new LocalLook(
                                    cluster,
                                    stored,
                                    host.settings(),
                                    fabric.settings(CollectorOptions.FOR_LINK_RULES),
                                    rules,
                                    interval,
                                    progress),
                            scheduler)
                    .explain(question);
        }
    }

    /** Standard input is the log if nothing else names the job. */
    private Question question(Invocation invocation) throws IOException {
        boolean piped = log != null ? log.toString().equals("-") : job == null && hosts == null;
        var in = new PushbackInputStream(
                piped && (log != null || !Screen.isTerminal(0)) ? invocation.in() : InputStream.nullInputStream());
        int first = in.read();
        if (first >= 0) {
            in.unread(first);
        } else if (piped && log == null) {
            throw new MisuseException(
                    "name the job with --job, --hosts or --log, or give its output on standard input");
        }
        Optional<JobLog> read = Optional.empty();
        Optional<Instant> savedAt = Optional.empty();
        if (piped) {
            read = Optional.of(read(in, "standard input"));
        } else if (log != null) {
            try (InputStream file = Files.newInputStream(log)) {
                read = Optional.of(read(file, log.toString()));
                savedAt = Files.isRegularFile(log)
                        ? Optional.of(Files.getLastModifiedTime(log).toInstant())
                        : savedAt;
            } catch (IOException e) {
                throw new OperatorException("cannot read " + log + ": " + FileProblem.of(e), "check --log", e);
            }
        }
        return new Question(
                Optional.ofNullable(job).map(String::strip),
                hosts == null ? List.of() : Hostlists.parse("--hosts", hosts),
                read,
                savedAt,
                window.since(),
                window.until());
    }

    private JobLog read(InputStream in, String name) throws IOException {
        return JobLogReader.read(
                TextFile.open(in),
                name,
                new Span(window.since().orElse(Instant.EPOCH), window.until().orElse(Instant.MAX)),
                ZoneId.systemDefault(),
                Instant.now());
    }
}
