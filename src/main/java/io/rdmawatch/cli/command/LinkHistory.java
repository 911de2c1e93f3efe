package io.rdmawatch.cli.command;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.SimulatedCluster;
import io.rdmawatch.cli.options.WindowOptions;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.Inquiry;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.history.HistoryJson;
import io.rdmawatch.model.history.HistoryReport;
import io.rdmawatch.model.history.Trouble;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.terminal.HistoryText;
import io.rdmawatch.source.remote.AgentHistory;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The parts of {@code links} that come from an agent's history. */
record LinkHistory(AgentHistory agent, Optional<List<String>> hosts) {
    private static final Duration RECENT = Duration.ofHours(1);

    /** Gives the exit code. */
    int print(WindowOptions window, LinksCommand.Format format, boolean all, Invocation invocation) throws IOException {
        Instant since = window.since()
                .or(() -> window.until().map(end -> end.minus(RECENT)))
                .orElseThrow();
        HistoryJson found = hosts.isEmpty()
                ? agent.links(since, window.until())
                : ofHosts(hosts.get(), since, window.until(), invocation);
        if (found.simulated()) {
            invocation.tell(SimulatedCluster.NOTICE);
        }
        PrintStream out = invocation.out();
        switch (format) {
            case TEXT ->
                new HistoryText(invocation.screen())
                        .lines(found.toReport(), all)
                        .forEach(out::println);
            case CSV -> HistoryText.printCsv(found.toReport(), out);
            case JSON -> Json.writeIndented(out, Json.of(found));
            case HOSTLIST ->
                throw new MisuseException(
                        "--format hostlist gives the hosts to drain now, and cannot go with --since or --until");
        }
        invocation.requireOutputWritten();
        return found.health().exitCode;
    }

    /** One line, if links that are well in this report had findings in the last hour. */
    List<String> endedLately(LinkReport report) {
        Set<String> open = report.allFindings()
                .filter(finding -> finding.health() != Health.HEALTHY)
                .map(finding -> finding.subject().id())
                .collect(Collectors.toSet());
        Optional<Set<String>> wanted = hosts.map(Hostlist::keys);
        try {
            List<String> ended = agent.links(report.time().minus(RECENT), Optional.empty()).troubles().stream()
                    .filter(trouble -> trouble.health() == Health.DEGRADED || trouble.health() == Health.UNHEALTHY)
                    .filter(trouble ->
                            trouble.findings().getFirst().span().from().isBefore(report.time()))
                    .map(Trouble::subject)
                    .filter(subject -> !open.contains(subject.id())
                            && wanted.map(subject::touches).orElse(true))
                    .map(Subject::title)
                    .toList();
            return ended.isEmpty()
                    ? List.of()
                    : List.of("In the last hour, findings ended on " + ended.getFirst()
                            + (ended.size() > 1 ? " and " + (ended.size() - 1) + " more" : "")
                            + ". --since 1h shows them.");
        } catch (OperatorException _) {
            // An agent of an earlier release has no history, and its report stands without it.
            return List.of();
        }
    }

    /** With the links on the paths between them. A host that the sweeper does not know was not watched. */
    private HistoryJson ofHosts(List<String> names, Instant since, Optional<Instant> until, Invocation invocation) {
        Evidence evidence = agent.evidence(new Inquiry(names, List.of(), false, since, until));
        Evidence.OfFabric fabric = evidence.fabric()
                .orElseThrow(() -> new OperatorException(
                        "the agent at " + agent.agent() + " sweeps no fabric", "ask the one that runs with --fabric"));
        HistoryReport report = fabric.history();
        Set<String> known = Set.copyOf(fabric.hosts());
        List<String> unknown =
                names.stream().filter(name -> !known.contains(name)).toList();
        if (!unknown.isEmpty()) {
            invocation.tell("the agent knows no link of " + Hostlist.brief(unknown));
            report = new HistoryReport(report.window(), List.of(report.window()), report.troubles());
        }
        return HistoryJson.of(report, evidence.simulated());
    }
}
