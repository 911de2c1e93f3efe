package io.rdmawatch.cli.command;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.agent.NodeCheck;
import io.rdmawatch.app.Cluster;
import io.rdmawatch.app.Invocation;
import io.rdmawatch.app.MisuseException;
import io.rdmawatch.app.StateDirectory;
import io.rdmawatch.cli.options.AgentOptions;
import io.rdmawatch.cli.options.HealthOptions;
import io.rdmawatch.cli.options.HostOptions;
import io.rdmawatch.cli.options.SimulationOptions;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.GoDuration;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.silence.Silence;
import io.rdmawatch.model.silence.SilenceDesk;
import io.rdmawatch.model.silence.SilenceRequest;
import io.rdmawatch.output.terminal.SilenceText;
import io.rdmawatch.source.remote.AgentConnection;
import io.rdmawatch.source.remote.AgentSilences;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "silence",
        footer = {
            "rdmawatch silence add --agent sweeper --switch leaf07 --for 2h --comment T-812",
            "rdmawatch silence add --for 30m",
            "rdmawatch silence remove --agent sweeper 5f1c09ab"
        },
        description = {
            "Keep planned work or a known fault from draining and alerting.",
            "Its findings are still shown and recorded. Without --agent it works on this node's own state."
        })
final class SilenceCommand extends Subcommand {
    enum Action {
        ADD,
        LIST,
        REMOVE
    }

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ACTION",
            defaultValue = "list",
            description = "add, list or remove.")
    Action action = Action.LIST;

    @Parameters(index = "1..*", paramLabel = "ID", description = "The silences to remove, or 'all'.")
    List<String> ids = new ArrayList<>();

    @Option(
            names = "--hosts",
            paramLabel = "HOSTLIST",
            description = "Silence these hosts and their links. Without a target, this node.")
    @Nullable
    String hosts;

    @Option(
            names = "--switch",
            paramLabel = "NAME",
            description = "Silence this switch, its links and its hosts; by name or GUID.")
    @Nullable
    String device;

    @Option(
            names = "--link",
            paramLabel = "LINK",
            description = "Silence one link: NAME/PORT or GUID/PORT, or a port of this node such as mlx5_0/1.")
    @Nullable
    String link;

    @Option(
            names = "--for",
            paramLabel = "DURATION",
            description = "How long the silence lasts, such as 2h; at most 90 days.")
    @Nullable
    Duration duration;

    @Option(names = "--comment", paramLabel = "TEXT", description = "Why, such as a ticket.")
    @Nullable
    String comment;

    @Mixin
    final AgentOptions agent = new AgentOptions();

    @Mixin
    final FormatOptions format = new FormatOptions();

    @Mixin
    final HostOptions host = new HostOptions();

    @Mixin
    final HealthOptions health = new HealthOptions();

    @Mixin
    final SimulationOptions simulation = new SimulationOptions();

    /** A node's config file may name the sweeper for {@code links}, and must not send the node's own silence there. */
    @Override
    public Set<String> onlyTyped() {
        return Set.of("--agent", "--hosts", "--switch", "--link");
    }

    @Override
    public int run(Invocation invocation) throws IOException, InterruptedException {
        checkFlags();
        // The variable is where a password belongs, and is passed over only for a node's own silence.
        if (!agent.isGiven() && (action != Action.ADD || hasTarget())) {
            agent.url = invocation.environment().get("RDMAWATCH_AGENT");
        }
        Optional<AgentConnection> asked = agent.connection();
        if (asked.isPresent()) {
            return run(new AgentSilences(asked.get()), invocation);
        }
        Cluster cluster = host.cluster(simulation, invocation);
        HealthRules rules = health.rules(cluster, host.settings());
        try (Source<HostSnapshot> source = cluster.host(host.settings());
                StateDirectory state =
                        StateDirectory.open(health.state.settings(), cluster.simulated(), invocation.environment())) {
            NodeCheck check = state.check(rules, () -> Observation.of(source.read()));
            return run(state.silences(source::read, Optional::empty, check::check), invocation);
        }
    }

    private int run(SilenceDesk desk, Invocation invocation) throws IOException, InterruptedException {
        var text = new SilenceText(invocation.screen());
        var silences = new ArrayList<Silence>();
        List<String> lines = switch (action) {
            case LIST -> {
                silences.addAll(desk.list());
                yield text.list(silences, Instant.now());
            }
            case ADD -> {
                silences.add(desk.add(new SilenceRequest(
                        Optional.ofNullable(hosts),
                        Optional.ofNullable(device),
                        Optional.ofNullable(link),
                        GoDuration.format(requireNonNull(duration)),
                        Optional.ofNullable(comment))));
                yield text.added(
                        silences.getFirst(), silences.getFirst().cover().hosts());
            }
            case REMOVE -> {
                for (String id : ids.equals(List.of("all"))
                        ? desk.list().stream().map(Silence::id).toList()
                        : ids) {
                    silences.add(desk.remove(id));
                }
                yield silences.isEmpty() ? text.list(silences, Instant.now()) : text.removed(silences);
            }
        };
        format.print(invocation, () -> lines, () -> new SilenceDesk.Listed(silences));
        return 0;
    }

    private boolean hasTarget() {
        return hosts != null || device != null || link != null;
    }

    private void checkFlags() {
        if (action == Action.ADD && duration == null) {
            throw new MisuseException("a silence has an end", "give it as --for 2h");
        }
        if (action == Action.REMOVE && ids.isEmpty()) {
            throw new MisuseException("name the silence to remove, or 'all'", "'silence list' gives the ids");
        }
        if (action != Action.REMOVE && !ids.isEmpty()) {
            throw new MisuseException(
                    "unexpected argument '" + ids.getFirst() + "'",
                    "a silence's target is given with --hosts, --switch or --link");
        }
        if (action != Action.ADD && hasTarget()) {
            throw new MisuseException(
                    "--hosts, --switch and --link go only with 'silence add'", "a silence is removed by its id");
        }
    }
}
