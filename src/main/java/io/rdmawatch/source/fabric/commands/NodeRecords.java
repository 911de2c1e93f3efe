package io.rdmawatch.source.fabric.commands;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.NodeDetails;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.PortId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The output of a plain {@code ibnetdiscover}: a record for each node, with a line for each of its links. A terminal's log may have
 * lost the tabs.
 *
 * <pre>
 * devid=0xd2f2
 * sysimgguid=0x2c90300a10000
 * Switch  65 "S-0002c90300a10000"  # "leaf01" enhanced port 0 lid 12 lmc 0
 * [7]  "H-0002c90300b20000"[1](2c90300b20001)  # "gpu07 mlx5_0" lid 301 4xNDR
 *
 * Ca  1 "H-0002c90300b20000"  # "gpu07 mlx5_0"
 * [1](2c90300b20001)  "S-0002c90300a10000"[7]  # lid 301 lmc 0 "leaf01" lid 12 4xNDR
 * </pre>
 */
final class NodeRecords {
    private static final String NODE = "\"[SHR]-(\\p{XDigit}{16})\"";
    private static final String PORT = "\\[(\\d{1,3})\\](?:\\[ext \\d++\\])?\\s*+(?:\\((\\p{XDigit}{1,16})\\))?\\s*+";
    private static final Pattern DETAIL = Pattern.compile("(devid|sysimgguid)=0x(\\p{XDigit}{1,16})\\b.*");
    private static final Pattern RECORD_START =
            Pattern.compile("(?:Switch|Ca|Rt)\\s*+\\d++\\s*+\".*|\\[\\d++\\].*\"[SHR]-.*");
    private static final Pattern HEADING =
            Pattern.compile("(Switch|Ca|Rt)\\s*+(\\d{1,3})\\s*+" + NODE + "\\s*+#\\s*+\"(.*)\"([^\"]*+)");
    private static final Pattern LINK = Pattern.compile(
            PORT + NODE + PORT + "[^#]*+#\\s*+([^\"]*+)\".*\"\\s*+lid \\d++\\s++(\\d++x|\\?++)([\\w?]*+)[^\"]*+");
    private static final Pattern LID = Pattern.compile("\\blid (\\d{1,5})");
    private static final int MAX_PORTS = 255;

    private record Link(
            long portGuid, int lid, PortId far, @Nullable LinkRate rate) {}

    private record Node(
            NodeKind kind, long guid, int ports, int lid, String name, NodeDetails details, Map<Integer, Link> links) {}

    private final Map<Long, Node> nodes = new LinkedHashMap<>();
    private @Nullable Node open;
    private long systemGuid;
    private int deviceId;

    /**
     * Passes over a line that is no part of a record, such as a comment or a prompt.
     *
     * @throws IllegalArgumentException with what is wrong with the line
     */
    void take(String line) {
        Matcher detail = DETAIL.matcher(line);
        if (detail.matches()) {
            long value = hex(detail.group(2));
            if (line.startsWith("devid")) {
                deviceId = (int) value & 0xFFFF;
            } else {
                systemGuid = value;
            }
        } else if (RECORD_START.matcher(line).matches()) {
            if (line.startsWith("[")) {
                addLink(matching(LINK, line));
            } else {
                addNode(matching(HEADING, line));
            }
        }
    }

    boolean isEmpty() {
        return nodes.isEmpty();
    }

    /** Throws {@link IllegalArgumentException} unless every link is there from both of its ends. */
    List<FabricDevice> devices() {
        var devices = new ArrayList<FabricDevice>();
        for (Node node : nodes.values()) {
            if (node.kind == NodeKind.SWITCH) {
                devices.add(device(
                        node,
                        node.guid,
                        node.lid,
                        IntStream.rangeClosed(1, node.ports).boxed().toList()));
                continue;
            }
            // The planes of one XDR port share its GUID.
            node.links.keySet().stream()
                    .collect(Collectors.groupingBy(port -> portGuid(node, port)))
                    .forEach((guid, ports) -> devices.add(
                            device(node, guid, requireNonNull(node.links.get(ports.getFirst())).lid, ports)));
        }
        return devices;
    }

    private void addNode(Matcher heading) {
        NodeKind kind = switch (requireNonNull(heading.group(1))) {
            case "Switch" -> NodeKind.SWITCH;
            case "Ca" -> NodeKind.ADAPTER;
            default -> NodeKind.ROUTER;
        };
        var node = new Node(
                kind,
                hex(heading.group(3)),
                Math.min(number(heading.group(2)), MAX_PORTS),
                lidIn(heading.group(5)),
                requireNonNull(heading.group(4)),
                new NodeDetails(systemGuid, deviceId, 0),
                new HashMap<>());
        if (nodes.putIfAbsent(node.guid, node) != null) {
            throw new IllegalArgumentException(
                    "it is a second record of " + Guid.text(node.guid) + ", as when two runs are saved in one file");
        }
        open = node;
        systemGuid = 0;
        deviceId = 0;
    }

    private void addLink(Matcher line) {
        int port = number(line.group(1));
        var link = new Link(
                hex(line.group(2)),
                lidIn(line.group(6)),
                new PortId(hex(line.group(3)), number(line.group(4))),
                PortLine.rate(requireNonNull(line.group(7)), requireNonNull(line.group(8))));
        if (open == null || port < 1 || port > open.ports || open.links.putIfAbsent(port, link) != null) {
            throw new IllegalArgumentException("its port does not belong to the record above it");
        }
    }

    private FabricDevice device(Node node, long guid, int lid, List<Integer> ports) {
        return new FabricDevice(
                node.kind,
                guid,
                node.guid,
                lid,
                node.name,
                ports.stream().map(port -> port(node, port)).toList(),
                false,
                node.details);
    }

    private FabricPort port(Node node, int number) {
        Link link = node.links.get(number);
        if (link == null) {
            return PortList.port(number, null, null);
        }
        Node far = nodes.get(link.far.guid());
        Link back = far == null ? null : far.links.get(link.far.port());
        if (far == null || back == null || !back.far.equals(new PortId(node.guid, number))) {
            throw new IllegalArgumentException(
                    "it lacks the far end of '" + node.name + "' port " + number + ", as when it is cut short");
        }
        return PortList.port(number, link.rate, new PortId(portGuid(far, link.far.port()), link.far.port()));
    }

    private static long portGuid(Node node, int port) {
        long own = requireNonNull(node.links.get(port)).portGuid;
        return own == 0 || node.kind == NodeKind.SWITCH ? node.guid : own;
    }

    private static Matcher matching(Pattern form, String line) {
        Matcher parts = form.matcher(line);
        if (!parts.matches()) {
            throw new IllegalArgumentException("it is cut off or wrapped");
        }
        return parts;
    }

    private static int lidIn(@Nullable String text) {
        Matcher lid = LID.matcher(requireNonNull(text));
        return lid.find() ? number(lid.group(1)) : 0;
    }

    private static int number(@Nullable String digits) {
        return Integer.parseInt(requireNonNull(digits));
    }

    private static long hex(@Nullable String digits) {
        return digits == null ? 0 : Long.parseUnsignedLong(digits, 16);
    }
}
