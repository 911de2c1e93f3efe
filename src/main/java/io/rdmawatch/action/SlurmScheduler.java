package io.rdmawatch.action;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.source.slurm.SlurmCommands;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.nodes.Node;

/** Slurm, in which the reason says whose a drain is. */
public record SlurmScheduler(SlurmCommands commands) implements Scheduler {
    /** The node's own health check takes what starts with "rdmawatch: " for its own. */
    private static final String MARK = "rdmawatch-drain: ";

    private static final Pattern LINE = Pattern.compile("([^|\\s]+)\\|([^|]*)\\|([a-z_]+)([^|]*)\\|(.*)");

    /** What sinfo appends to a state: not responding, powered down, powering up or down, and rebooting. */
    private static final Pattern OFF = Pattern.compile("[*~#%^]");

    @Override
    public List<Node> nodes() {
        return read();
    }

    @Override
    public boolean drain(String node, String reason) {
        return update(node, Hold.NONE, "State=DRAIN", "Reason=" + MARK + reason);
    }

    /** RESUME would also lift a DOWN state, which is not this command's. */
    @Override
    public boolean resume(String node) {
        return update(node, Hold.OURS, "State=UNDRAIN");
    }

    @Override
    public void close() {
        commands.close();
    }

    /** Slurm has no conditional update, so the node is read again just before. */
    private boolean update(String node, Hold expected, String... settings) {
        boolean asExpected =
                read("--nodes=" + node).stream().anyMatch(each -> each.name().equals(node) && each.hold() == expected);
        if (asExpected) {
            commands.run(
                    "scontrol",
                    Stream.concat(Stream.of("update", "NodeName=" + node), Stream.of(settings))
                            .toArray(String[]::new));
        }
        return asExpected;
    }

    /** sinfo lists a node once for each of its partitions. */
    private List<Node> read(String... filter) {
        String[] arguments = Stream.concat(
                        Stream.of("--all", "--Node", "--noheader", "--format=%N|%n|%T|%E"), Stream.of(filter))
                .toArray(String[]::new);
        return commands.run("sinfo", arguments).stream()
                .flatMap(line -> parse(line).stream())
                .distinct()
                .toList();
    }

    static Optional<Node> parse(String line) {
        Matcher fields = LINE.matcher(line.strip());
        if (!fields.matches()) {
            return Optional.empty();
        }
        String state = requireNonNull(fields.group(3));
        String reason = requireNonNull(fields.group(5)).replaceFirst("^none$", "");
        Hold hold = reason.startsWith(MARK)
                ? Hold.OURS
                : !reason.isEmpty() || state.matches("(drain|down|fail|inval).*") ? Hold.OTHERS : Hold.NONE;
        boolean off = state.startsWith("reboot")
                || (!state.equals("unknown")
                        && OFF.matcher(requireNonNull(fields.group(4))).find());
        return Optional.of(new Node(
                requireNonNull(fields.group(1)),
                requireNonNull(fields.group(2)),
                hold,
                off,
                SafeText.of(reason.replaceFirst("^" + MARK, ""))));
    }
}
