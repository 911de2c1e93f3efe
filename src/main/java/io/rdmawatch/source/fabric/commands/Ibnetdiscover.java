package io.rdmawatch.source.fabric.commands;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.fabric.Discovery;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.platform.files.FileProblem;
import io.rdmawatch.source.fabric.NodeNameFile;
import io.rdmawatch.source.fabric.NodeNameMap;
import io.rdmawatch.source.process.CommandResult;
import io.rdmawatch.source.process.CommandRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The topology from {@code ibnetdiscover --ports}. One thread uses it at a time. */
final class Ibnetdiscover {
    private static final Logger LOG = LoggerFactory.getLogger(Ibnetdiscover.class);
    private static final String MAP_DROPPED = "failed to parse node name map";

    /** Standard error also has remarks that cost nothing, such as sudo's. */
    static final Pattern LOSS = Pattern.compile("bad status|timed out|failed|iberror", Pattern.CASE_INSENSITIVE);

    private static final Pattern TIMED_OUT = Pattern.compile("status 110|timed out", Pattern.CASE_INSENSITIVE);

    private final CommandRunner runner;
    private final Tool tool;
    private final @Nullable Path nameMap;
    private final NodeNameFile names;
    private final OptionalCall withCleanMap;
    private final InstantSource clock;

    Ibnetdiscover(CommandRunner runner, Tool tool, @Nullable Path nameMap, InstantSource clock) {
        this.runner = runner;
        this.tool = tool;
        this.nameMap = nameMap;
        this.names = new NodeNameFile(nameMap);
        this.clock = clock;
        this.withCleanMap = new OptionalCall(
                "ibnetdiscover cannot read the node name map and may not be given a clean copy, so some adapters keep"
                        + " their own names; save the map as plain lines of 0xGUID \"name\"",
                clock);
    }

    Discovery discover() throws InterruptedException {
        Instant at = clock.instant();
        long start = System.nanoTime();
        NodeNameMap map = names.get();
        CommandResult result = run(nameMap);
        if (result.mentions(MAP_DROPPED) && !map.names().isEmpty() && withCleanMap.isWorthTrying()) {
            result = runWithCopyOf(map).orElse(result);
        }
        Duration took = Duration.ofNanos(System.nanoTime() - start);
        PortList list = PortList.parse(result.out());
        if (list.devices().isEmpty()) {
            return Discovery.failed(at, failure(result, list, took));
        }
        List<String> losses = losses(result);
        var problems = new ArrayList<String>(losses);
        if (!result.attempt().isOk()) {
            problems.addFirst(result.attempt().problem());
        }
        problems.addAll(list.problems());

        int timeouts = (int) losses.stream().filter(TIMED_OUT.asPredicate()).count()
                + (result.attempt().isTimedOut() ? 1 : 0);
        Set<PortId> unknown = losses.isEmpty() ? Set.of() : list.maybeLinked();
        var topology = new Topology(
                list.devices().stream()
                        .map(device -> completed(device, map, unknown))
                        .toList(),
                List.of());
        return new Discovery(
                topology, at, took, problems.size(), timeouts, problems.isEmpty() ? "" : problems.getFirst());
    }

    private CommandResult run(@Nullable Path map) throws InterruptedException {
        return runner.run(
                tool,
                tool.fromLocalPort(
                        map == null ? List.of("--ports") : List.of("--ports", "--node-name-map", map.toString())));
    }

    /** The map goes by node GUID, which the output lacks, so only ibnetdiscover can name every adapter. */
    private Optional<CommandResult> runWithCopyOf(NodeNameMap map) throws InterruptedException {
        try {
            Path copy = Files.createTempFile("rdmawatch-names", null);
            try {
                Files.write(
                        copy,
                        map.names().entrySet().stream()
                                .map(entry -> Guid.text(entry.getKey()) + " \"" + entry.getValue() + "\"")
                                .toList());
                CommandResult result = run(copy);
                boolean responded = result.attempt().isOk() && !result.out().isEmpty();
                return withCleanMap.wasAllowed(result, responded) && responded ? Optional.of(result) : Optional.empty();
            } finally {
                Files.delete(copy);
            }
        } catch (IOException e) {
            LOG.warn("cannot write a clean copy of the node name map to the temporary folder: {}", FileProblem.of(e));
            return Optional.empty();
        }
    }

    private static Attempt failure(CommandResult result, PortList list, Duration took) {
        if (!result.attempt().isOk()) {
            return result.attempt();
        }
        return Attempt.failed(
                took,
                list.problems().isEmpty()
                        ? "ibnetdiscover listed no port (" + CommandResult.lastWarning(result.out(), result.err())
                                + "); run it by hand to see why"
                        : list.problems().getFirst());
    }

    /** The map's own warnings are left out: {@link NodeNameFile} gives them with their line numbers. */
    private static List<String> losses(CommandResult result) {
        return result.err().stream()
                .filter(line ->
                        LOSS.matcher(line).find() && !line.startsWith("WARNING failed") && !line.startsWith("sudo:"))
                .map(line -> "ibnetdiscover: " + CommandResult.quote(line))
                .distinct()
                .toList();
    }

    /** With its name, and with no claim that a link is down where its far end may only have been unresponsive. */
    private static FabricDevice completed(FabricDevice device, NodeNameMap map, Set<PortId> unknown) {
        List<FabricPort> ports = device.ports().stream()
                .map(port -> unknown.contains(device.idOf(port))
                        ? new FabricPort(
                                port.number(), port.state(), PhysicalState.UNKNOWN, null, port.abilities(), null)
                        : port)
                .toList();
        return new FabricDevice(
                device.kind(),
                device.guid(),
                device.nodeGuid(),
                device.lid(),
                map.nameOf(device.guid(), device.name()),
                ports,
                false);
    }
}
