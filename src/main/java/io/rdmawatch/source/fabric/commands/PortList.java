package io.rdmawatch.source.fabric.commands;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.PhysicalState;
import io.rdmawatch.model.PortState;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkAbilities;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.source.process.CommandResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The output of {@code ibnetdiscover --ports} as devices. A link is printed from both ends, so either line gives it.
 *
 * @param maybeLinked ports without a peer that show a speed, as one does whose peer did not respond
 * @param problems one for each damaged line, and one if the list is cut short
 */
record PortList(List<FabricDevice> devices, Set<PortId> maybeLinked, List<String> problems) {
    static PortList parse(List<String> output) {
        var problems = new ArrayList<String>();
        var lines = new ArrayList<PortLine>();
        for (String text : output) {
            if (!text.isBlank()) {
                PortLine.parse(text)
                        .ifPresentOrElse(
                                lines::add,
                                () -> problems.add(
                                        "ibnetdiscover printed a damaged line: " + CommandResult.quote(text)));
            }
        }
        var ends = new HashMap<Long, PortLine.End>();
        var ports = new HashMap<Long, Map<Integer, FabricPort>>();
        for (PortLine line : lines) {
            add(line.own(), line.rate(), line.peer(), ends, ports);
        }
        var unlisted = new ArrayList<PortId>();
        for (PortLine line : lines) {
            if (line.peer() != null && add(line.peer(), line.rate(), line.own(), ends, ports)) {
                unlisted.add(line.peer().id());
            }
        }
        Set<String> inDamagedLines = problems.stream()
                .flatMap(problem -> Stream.of(problem.split(" ")))
                .collect(Collectors.toSet());
        unlisted.stream()
                .filter(port -> !inDamagedLines.contains(Guid.text(port.guid())))
                .findFirst()
                .ifPresent(
                        port -> problems.add("ibnetdiscover printed no line for port " + port + ", which has a link"));
        Map<Long, String> names = names(lines);
        List<FabricDevice> devices =
                ends.values().stream().map(end -> device(end, names, ports)).toList();
        // SDR is what a port without a link usually shows.
        Set<PortId> maybeLinked = lines.stream()
                .filter(line -> line.peer() == null
                        && line.rate() != null
                        && line.rate().speed() != LinkSpeed.SDR)
                .map(line -> line.own().id())
                .collect(Collectors.toSet());
        return new PortList(devices, maybeLinked, problems);
    }

    /** Whether the port was new. */
    private static boolean add(
            PortLine.End end,
            @Nullable LinkRate rate,
            PortLine.@Nullable End peer,
            Map<Long, PortLine.End> ends,
            Map<Long, Map<Integer, FabricPort>> ports) {
        ends.putIfAbsent(end.id().guid(), end);
        FabricPort port = port(end.id().port(), rate, peer == null ? null : peer.id());
        return ports.computeIfAbsent(end.id().guid(), _ -> new HashMap<>()).putIfAbsent(port.number(), port) == null;
    }

    /** ibnetdiscover prints no state, so a link that is stuck in Initialize looks like any other. */
    static FabricPort port(int number, @Nullable LinkRate rate, @Nullable PortId peer) {
        return new FabricPort(
                number,
                PortState.UNKNOWN,
                peer == null ? PhysicalState.POLLING : PhysicalState.LINK_UP,
                peer == null ? null : rate,
                LinkAbilities.UNKNOWN,
                peer);
    }

    private static FabricDevice device(
            PortLine.End end, Map<Long, String> names, Map<Long, Map<Integer, FabricPort>> ports) {
        long guid = end.id().guid();
        return new FabricDevice(
                end.kind(),
                guid,
                guid,
                end.lid(),
                names.getOrDefault(guid, ""),
                List.copyOf(ports.getOrDefault(guid, Map.of()).values()),
                false);
    }

    /** Lines that can be read only one way come first, so that no host can rename its switch by its own description. */
    private static Map<Long, String> names(List<PortLine> lines) {
        var names = new HashMap<Long, String>();
        var ambiguous = new ArrayList<PortLine>();
        for (PortLine line : lines) {
            int between = line.names().indexOf(PortLine.BETWEEN_NAMES);
            if (line.peer() == null) {
                names.putIfAbsent(line.own().id().guid(), line.names());
            } else if (between == line.names().lastIndexOf(PortLine.BETWEEN_NAMES)) {
                split(line, between, names);
            } else {
                ambiguous.add(line);
            }
        }
        ambiguous.forEach(line -> split(line, likeliestSplit(line, names), names));
        return names;
    }

    private static int likeliestSplit(PortLine line, Map<Long, String> names) {
        String own = names.get(line.own().id().guid());
        String peer = names.get(requireNonNull(line.peer()).id().guid());
        String both = line.names();
        if (own != null && both.startsWith(own + PortLine.BETWEEN_NAMES)) {
            return own.length();
        }
        if (peer != null && both.endsWith(PortLine.BETWEEN_NAMES + peer)) {
            return both.length() - peer.length() - PortLine.BETWEEN_NAMES.length();
        }
        return line.own().kind() == NodeKind.SWITCH
                ? both.indexOf(PortLine.BETWEEN_NAMES)
                : both.lastIndexOf(PortLine.BETWEEN_NAMES);
    }

    private static void split(PortLine line, int between, Map<Long, String> names) {
        names.putIfAbsent(line.own().id().guid(), line.names().substring(0, between));
        names.putIfAbsent(
                requireNonNull(line.peer()).id().guid(),
                line.names().substring(between + PortLine.BETWEEN_NAMES.length()));
    }
}
