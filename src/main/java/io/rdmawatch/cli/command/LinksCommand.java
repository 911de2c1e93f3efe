package io.rdmawatch.cli.command;

import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.LinkWatch;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.SimulatedCluster;
import io.rdmawatch.cli.options.CollectorOptions;
import io.rdmawatch.cli.options.LinkSweepOptions;
import io.rdmawatch.cli.options.Ranges;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.Wording;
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
import io.rdmawatch.store.SnapshotFile;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "links",
        footer = {"rdmawatch links --hosts 'node[001-064]'", "rdmawatch links --agent sweeper:9315 --format hostlist"},
        description = {
            "List the fabric's bad links, worst first, with the evidence and what to do.",
            "Exits 0 healthy, 1 degraded, 2 unhealthy, 3 unknown or misused."
        })
final class LinksCommand extends Subcommand {
    enum Format {
        TEXT,
        JSON,
        CSV,
        HOSTLIST
    }

    @Option(
            names = "--agent",
            paramLabel = "URL",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "Ask a running 'serve --fabric', and sweep nothing here.")
    @Nullable
    String agent;

    @Option(
            names = "--agent.ca-file",
            paramLabel = "FILE",
            description = "The certificates to trust for an https agent.")
    @Nullable
    Path agentCaFile;

    @Option(
            names = "--forget",
            paramLabel = "LINKS",
            description =
                    "Make the agent forget links that were taken away on purpose: 'gone', a host, or NAME[/PORT] or GUID[/PORT].")
    @Nullable
    String forget;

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
        if (agent != null && (sweeps.baseline != null || sweeps.simulation.enabled)) {
            throw new MisuseException(
                    "--agent gives that agent's findings, and cannot go with --baseline or --simulate; leave one out");
        }
        if (forget != null) {
            return forget(new LinkSelector(forget), invocation);
        }
        Optional<List<String>> wanted = Optional.ofNullable(hosts).map(LinksCommand::parseHosts);
        AgentClient.Links found = agent != null ? ask(agent, wanted.isPresent(), invocation) : sweep(invocation);
        if (found.simulated()) {
            invocation.tell(SimulatedCluster.NOTICE);
        }
        LinkReport report = wanted.map(found.report()::forHosts).orElse(found.report());
        LinkReport shown = all || format == Format.HOSTLIST ? report : report.withoutQuietLinks();
        // What a list or a filter leaves out must reach the operator, wherever the result goes.
        boolean notesApart = format != Format.TEXT || wanted.isPresent();
        Results.write(
                null,
                invocation,
                _ -> print(
                        notesApart && format == Format.TEXT ? shown.withoutNotes() : shown,
                        found.simulated(),
                        invocation));
        if (notesApart) {
            report.notes().forEach(invocation::tell);
        }
        return report.health().exitCode;
    }

    @Override
    public int misused(Invocation invocation, String message) {
        return failed(invocation, message);
    }

    @Override
    public int failed(Invocation invocation, String message) {
        invocation.tell(message);
        return Health.UNKNOWN.exitCode;
    }

    private AgentClient.Links ask(String url, boolean ofHosts, Invocation invocation) {
        if (!sweeps.thresholds.rules.isEmpty()) {
            invocation.tell("the agent judges by its own --health.threshold, not by this command's");
        }
        return new AgentClient(url, agentCaFile).links(all || ofHosts);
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

    private int forget(LinkSelector selector, Invocation invocation) throws IOException {
        if (agent == null) {
            throw new MisuseException(
                    "only a running agent remembers links; name it with --agent, such as --agent localhost");
        }
        int forgotten = new AgentClient(agent, agentCaFile).forget(selector);
        if (forgotten == 0 && !selector.text().equalsIgnoreCase(LinkSelector.GONE)) {
            throw new OperatorException(
                    "the agent knows no link of '" + selector.text() + "'; 'links --all' lists their names");
        }
        if (format == Format.JSON) {
            Json.writeIndented(invocation.out(), Json.of(new LinksJson.Forgotten(forgotten)));
        } else {
            invocation.out().println("Forgot " + Wording.count(forgotten, "link") + ".");
        }
        return 0;
    }

    static List<String> parseHosts(String text) {
        try {
            return Hostlist.parse(text);
        } catch (OperatorException e) {
            throw new MisuseException("--hosts is " + e.getMessage());
        }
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
