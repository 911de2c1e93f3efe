package io.rdmawatch.source.netdev;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.host.Neighbor;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Reads the output of {@code lldpctl -f json0}, in which every element is an array of objects. It streams, since data binding would add
 * 30 MiB to a node's agent.
 */
public final class LldpJson {
    private static final String NEIGHBOR = "/lldp/0/interface/";
    /** That of {@code /lldp/0/interface/0/chassis/0/id/0/value}. */
    private static final int MAX_DEPTH = 9;

    private static final int MAX_TEXT_LENGTH = 255;

    private LldpJson() {}

    /** By local interface. One with several neighbors has an entry only if exactly one of them is a switch. */
    public static Map<String, Neighbor> parse(String json) {
        var switches = new HashMap<String, Set<Neighbor>>();
        var all = new HashMap<String, Set<Neighbor>>();
        for (Map<String, String> fields : entries(json)) {
            neighborIn(fields).ifPresent(neighbor -> {
                String netdev = fields.getOrDefault("/name", "");
                all.computeIfAbsent(netdev, _ -> new HashSet<>()).add(neighbor);
                if (isSwitch(fields)) {
                    switches.computeIfAbsent(netdev, _ -> new HashSet<>()).add(neighbor);
                }
            });
        }
        all.putAll(switches);
        var neighbors = new HashMap<String, Neighbor>();
        all.forEach((netdev, candidates) -> {
            if (candidates.size() == 1) {
                neighbors.put(netdev, candidates.iterator().next());
            }
        });
        return neighbors;
    }

    /** A port whose id is only a MAC address has its name in its description. */
    private static Optional<Neighbor> neighborIn(Map<String, String> fields) {
        String chassis = fields.getOrDefault("/chassis/0/id/0/value", "");
        String id = fields.getOrDefault("/port/0/id/0/value", "");
        String port =
                "mac".equals(fields.get("/port/0/id/0/type")) ? fields.getOrDefault("/port/0/descr/0/value", id) : id;
        return chassis.isEmpty() || port.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new Neighbor(fields.getOrDefault("/chassis/0/name/0/value", chassis), chassis, port, true));
    }

    private static boolean isSwitch(Map<String, String> fields) {
        return fields.entrySet().stream()
                .anyMatch(field -> field.getKey().startsWith("/chassis/0/capability/")
                        && field.getKey().endsWith("/type")
                        && (field.getValue().equals("Bridge")
                                || field.getValue().equals("Router"))
                        && "true".equals(fields.get(field.getKey().replace("/type", "/enabled"))));
    }

    /** The texts of each neighbor that are not empty, by their JSON pointers from there. */
    private static Collection<Map<String, String>> entries(String json) {
        var entries = new LinkedHashMap<String, Map<String, String>>();
        boolean hasRoot = false;
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (parser.streamReadContext().getNestingDepth() > MAX_DEPTH) {
                    parser.skipChildren();
                    continue;
                }
                String path = parser.streamReadContext().pathAsPointer().toString();
                hasRoot |= token == JsonToken.START_ARRAY && path.equals("/lldp");
                int end = path.indexOf('/', NEIGHBOR.length());
                String text =
                        token.isScalarValue() ? SafeText.of(parser.getString()).strip() : "";
                if (path.startsWith(NEIGHBOR) && end > 0 && !text.isEmpty()) {
                    entries.computeIfAbsent(path.substring(0, end), _ -> new HashMap<>())
                            .put(
                                    path.substring(end),
                                    SafeText.of(text.substring(0, Math.min(text.length(), MAX_TEXT_LENGTH))));
                }
            }
        } catch (JacksonException e) {
            hasRoot = false;
        }
        if (!hasRoot) {
            throw new OperatorException("lldpctl's output is not in the format json0", "install lldpd 0.9.9 or later");
        }
        return entries.values();
    }
}
