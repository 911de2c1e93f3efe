package io.rdmawatch.cli.command;

import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.StateDirectory;
import io.rdmawatch.cli.options.AgentOptions;
import io.rdmawatch.cli.options.Ranges;
import io.rdmawatch.cli.options.StateOptions;
import io.rdmawatch.cli.options.WindowOptions;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.EventQuery;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.terminal.EventText;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.source.remote.AgentConnection;
import io.rdmawatch.source.remote.AgentHistory;
import io.rdmawatch.store.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "events",
        footer = {
            "rdmawatch events --since 2h --severity warning",
            "rdmawatch events --subject mlx5_0 --format csv",
            "rdmawatch events --agent sweeper --subject gpu040 --since 02:30 --until 03:15"
        },
        description = "List what happened to ports, links and the verdict, oldest first.")
final class EventsCommand extends Subcommand {
    private static final int MAX_LIMIT = 1_000_000;

    enum Format {
        TEXT,
        JSON,
        CSV
    }

    @Mixin
    final StateOptions state = new StateOptions();

    @Option(names = "--simulate", description = "List the events of the simulated cluster in --state.dir.")
    boolean simulated;

    @Mixin
    final WindowOptions window = new WindowOptions();

    @Mixin
    final AgentOptions agent = new AgentOptions();

    @Option(
            names = "--severity",
            paramLabel = "LEVEL",
            defaultValue = "info",
            description = "Minimum severity: info, warning or critical.")
    Severity severity;

    @Option(
            names = "--subject",
            paramLabel = "NAME",
            description =
                    "Only a device (mlx5_0) or port (mlx5_0/1) of this host, or the links of hosts, a switch, NAME/PORT or a GUID.")
    @Nullable
    String subject;

    @Option(
            names = "--limit",
            paramLabel = "N",
            defaultValue = "1000",
            description = "Maximum number of events; the newest are listed.")
    int limit;

    @Option(names = "--format", paramLabel = "FORMAT", defaultValue = "text", description = "text, json or csv.")
    Format format;

    @Override
    public int run(Invocation invocation) throws IOException {
        Ranges.check("--limit", limit, 1, MAX_LIMIT);
        var query = new EventQuery(
                window.since().orElse(Instant.EPOCH),
                window.until().orElse(EventQuery.NO_END),
                EnumSet.allOf(Subject.Type.class),
                subject == null ? "" : subject,
                severity,
                limit + 1);
        if (simulated && agent.isGiven()) {
            throw new MisuseException(
                    "--agent gives that agent's events, and cannot go with --simulate; leave one out");
        }
        List<Event> found;
        String where;
        if (agent.isGiven()) {
            AgentConnection connection = agent.connection().orElseThrow();
            found = new AgentHistory(connection).events(query);
            where = "at " + connection;
        } else {
            StateDirectory stored = open(invocation);
            found = find(query, stored.history(), stored.folder().path());
            where = "in " + stored.folder().path();
        }
        List<Event> events = found.subList(Math.max(0, found.size() - limit), found.size());
        if (found.size() > limit) {
            invocation.tell("these are the newest " + limit + "; --limit shows more");
        } else if (found.isEmpty() && format == Format.TEXT) {
            invocation.tell("no such events " + where);
        }
        if (simulated) {
            invocation.tell("these events are simulated");
        }
        Results.write(null, invocation, _ -> print(events, invocation));
        return 0;
    }

    /** Settings may hold these for {@code links} or {@code flows}, and must not change whose events a script gets. */
    @Override
    public Set<String> onlyTyped() {
        return Set.of("--agent", "--until");
    }

    private StateDirectory open(Invocation invocation) throws IOException {
        if (simulated && state.directory == null) {
            throw new MisuseException(
                    "simulated events are kept only in a named folder; give the --state.dir of that run");
        }
        StateDirectory stored = StateDirectory.open(state.settings(), simulated, invocation.environment());
        if (state.directory != null && !Files.isDirectory(stored.folder().path())) {
            throw new OperatorException(
                    "there is no folder " + stored.folder().path() + "; give the --state.dir of 'serve' or 'check'");
        }
        return stored;
    }

    private static List<Event> find(EventQuery query, History history, Path folder) {
        try {
            return history.find(query);
        } catch (IOException e) {
            throw new OperatorException("cannot read " + folder.resolve(History.NAME) + ": " + FileProblem.of(e), e);
        }
    }

    private void print(List<Event> events, Invocation invocation) throws IOException {
        switch (format) {
            case TEXT -> EventText.print(events, invocation.out(), invocation.screen());
            case CSV -> EventText.printCsv(events, invocation.out());
            case JSON -> Json.writeIndented(invocation.out(), Json.of(Map.of("events", events)));
        }
    }
}
