package io.rdmawatch.cli.command;

import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.LinkWatch;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.SimulatedCluster;
import io.rdmawatch.cli.options.AgentOptions;
import io.rdmawatch.cli.options.CollectorOptions;
import io.rdmawatch.cli.options.Hostlists;
import io.rdmawatch.cli.options.LinkSweepOptions;
import io.rdmawatch.cli.options.Ranges;
import io.rdmawatch.cli.options.WindowOptions;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.links.LinkSelector;
import io.rdmawatch.model.links.LinksJson;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.terminal.LinksCsv;
import io.rdmawatch.output.terminal.LinksText;
import io.rdmawatch.output.terminal.Progress;
import io.rdmawatch.source.remote.AgentClient;
import io.rdmawatch.source.remote.AgentConnection;
import io.rdmawatch.source.remote.AgentHistory;
import io.rdmawatch.store.SnapshotFile;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "links",
        footer = {
            "rdmawatch links --hosts 'node[001-064]'",
            "rdmawatch links --agent sweeper:9315 --format hostlist",
            "rdmawatch links --agent sweeper:9315 --since 1h"
        },
        description = {
            "List the fabric's bad links, worst first, with the evidence and what to do.",
            "Exits 0 healthy, 1 degraded, 2 unhealthy, 3 unknown or misused."
        })
final class LinksCommand extends JudgingCommand {
    enum Format {
        TEXT,
        JSON,
        CSV,
        HOSTLIST
    }

    @Mixin
    final AgentOptions agent = new AgentOptions();

    @Mixin
    final WindowOptions window = new WindowOptions();

    @Option(
            names = "--forget",
            paramLabel = "LINKS",
            description =
                    "Make the agent forget links that were taken away on purpose: 'gone', a hostlist, or NAME[/PORT] or GUID[/PORT]; can be repeated.")
    List<String> forget = new ArrayList<>();

    @Option(names = "--dry-run", description = "With --forget: list the links, and forget nothing.")
    boolean dryRun;

    @Option(
            names = "--hosts",
            paramLabel = "HOSTLIST",
            description = "Only the links of these hosts, such as 'node[001-016]'.")
    @Nullable
    String hosts;

    @Option(names = "--all", description = "List every link.")
    boolean all;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            defaultValue = "text",
            description = "text, json, csv, or hostlist for the hosts to drain.")
    Format format;

    @Mixin
    final LinkSweepOptions sweeps = new LinkSweepOptions();

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        if (agent.isGiven() && (sweeps.baseline != null || sweeps.simulation.enabled)) {
            throw new MisuseException(
                    "--agent gives that agent's findings, and cannot go with --baseline or --simulate; leave one out");
        }
        if (!forget.isEmpty()) {
            return new LinkForgetting(
                            new AgentClient(agent.required("only a running agent remembers links")),
                            forget.stream().map(LinkSelector::new).toList())
                    .run(dryRun, format == Format.JSON, invocation);
        }
        Optional<List<String>> wanted = Optional.ofNullable(hosts).map(text -> Hostlists.parse("--hosts", text));
        if (window.isGiven()) {
            return new LinkHistory(
                            new AgentHistory(agent.required("only a running agent has the links' history")), wanted)
                    .print(window, format, all, invocation);
        }
        Optional<AgentConnection> asked = agent.connection();
        AgentClient.Links found =
                asked.isPresent() ? ask(asked.get(), wanted.isPresent(), invocation) : sweep(invocation);
        if (found.simulated()) {
            invocation.tell(SimulatedCluster.NOTICE);
        }
        LinkReport report = wanted.map(found.report()::forHosts).orElse(found.report());
        LinkReport shown = all || format == Format.HOSTLIST ? report : report.withoutQuietLinks();
        // What a list or a filter leaves out must reach the operator, wherever the result goes.
        boolean notesApart = format != Format.TEXT || wanted.isPresent();
        var inText = new ArrayList<>(wanted.map(found.report()::onPathsOf).orElse(report.notes()));
        if (format == Format.TEXT && asked.isPresent()) {
            inText.addAll(new LinkHistory(new AgentHistory(asked.get()), wanted).endedLately(found.report()));
        }
        Results.write(
                null,
                invocation,
                _ -> print(format == Format.TEXT ? shown.withNotes(inText) : shown, found.simulated(), invocation));
        if (notesApart) {
            (format == Format.TEXT ? found.report() : report).notes().forEach(invocation::tell);
        }
        return report.health().exitCode;
    }

    /** A config file may hold these for {@code events} or {@code flows}, and must not turn a check of the present into one of the past. */
    @Override
    public Set<String> onlyTyped() {
        return Set.of("--since", "--until");
    }

    private AgentClient.Links ask(AgentConnection connection, boolean ofHosts, Invocation invocation) {
        if (!sweeps.thresholds.rules.isEmpty()) {
            invocation.tell("the agent judges by its own --health.threshold, not by this command's");
        }
        return new AgentClient(connection).links(all || ofHosts);
    }

    private AgentClient.Links sweep(Invocation invocation) throws InterruptedException {
        Ranges.checkPositive("--interval", sweeps.interval);
        Cluster cluster = sweeps.cluster(invocation);
        HealthRules rules = sweeps.rules();
        FabricSnapshot saved = sweeps.baseline == null ? null : savedSweep(sweeps.baseline, cluster.simulated());
        try (Source<FabricSnapshot> source = cluster.fabric(sweeps.fabric.settings(CollectorOptions.FOR_LINK_RULES));
                Progress progress = invocation.progress()) {
            progress.update(() -> "sweeping the fabric");
            var watch = new LinkWatch(source, rules);
            return new AgentClient.Links(
                    saved == null
                            ? watch.watch(sweeps.interval, progress)
                            : watch.since(saved, String.valueOf(sweeps.baseline)),
                    cluster.simulated());
        }
    }

    private static FabricSnapshot savedSweep(Path file, boolean simulated) {
        SavedSnapshot saved = SnapshotFile.read(file);
        if (saved.simulated() != simulated) {
            throw new OperatorException(file
                    + (saved.simulated()
                            ? " is of the simulated cluster; add --simulate"
                            : " is of a real cluster; leave out --simulate"));
        }
        return saved.fabric()
                .filter(sweep -> !sweep.discovery().isFailure())
                .orElseThrow(() ->
                        new OperatorException(file + " holds no fabric; take it with 'rdmawatch snapshot --fabric'"));
    }

    private void print(LinkReport report, boolean simulated, Invocation invocation) throws IOException {
        PrintStream out = invocation.out();
        switch (format) {
            case TEXT -> new LinksText(out, invocation.screen()).print(report, all);
            case CSV -> LinksCsv.print(report, out);
            case JSON -> Json.writeIndented(out, Json.of(LinksJson.of(report, simulated, false)));
            case HOSTLIST -> {
                report.findings().stream()
                        .filter(finding -> finding.health() == Health.UNKNOWN)
                        .forEach(finding -> invocation.tell(finding.text()));
                if (!report.hostsToDrain().isEmpty()) {
                    out.println(Hostlist.format(report.hostsToDrain()));
                }
            }
        }
    }
}
