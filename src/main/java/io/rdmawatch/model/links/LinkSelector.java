package io.rdmawatch.model.links;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Subject;
import java.util.HexFormat;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Picks links, and their events, by what an operator would type: {@code gone}, a link's id, a list of hosts, or a device's
 * name or GUID, alone or with a port as in {@code leaf01/7} and {@code leaf01 port 7}.
 */
public final class LinkSelector {
    /** Every link that is down or cannot be seen. */
    public static final String GONE = "gone";

    private static final Pattern WITH_PORT = Pattern.compile("(.*\\S)(?:/|\\s+port\\s+)(\\d{1,3})");
    private static final Pattern GUID = Pattern.compile("(?:0x)?(\\p{XDigit}{16})|0x(\\p{XDigit}{1,15})");

    private final String text;
    private final String device;
    private final OptionalInt port;
    private final Set<String> hosts;
    private final Pattern inEvent;

    /** In lower case. {@code device} is the name, with a GUID in its one spelling. */
    private record Place(String name, String device, OptionalInt port) {
        static Place of(String typed) {
            String lower = typed.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
            Matcher withPort = WITH_PORT.matcher(lower);
            OptionalInt port = withPort.matches()
                    ? OptionalInt.of(Integer.parseInt(requireNonNull(withPort.group(2))))
                    : OptionalInt.empty();
            String name = port.isPresent() ? requireNonNull(withPort.group(1)) : lower;
            Matcher guid = GUID.matcher(name.replace(":", ""));
            return new Place(
                    name,
                    guid.matches()
                            ? Guid.text(HexFormat.fromHexDigitsToLong(
                                    requireNonNull(guid.group(guid.group(1) == null ? 2 : 1))))
                            : name,
                    port);
        }
    }

    /** Throws {@link OperatorException} for a list of hosts that cannot be read. */
    public LinkSelector(String typed) {
        text = typed.strip();
        Place place = Place.of(text);
        String name = place.name;
        port = place.port;
        device = place.device;
        boolean list = !name.contains(" ") && (name.contains("[") || name.contains(","));
        hosts = list ? Hostlist.keys(Hostlist.parse(name)) : Set.of(name.contains(" ") ? name : Hostlist.key(name));
        // An event's text starts with the ends of its subject. A managed switch is MF0;NAME:MODEL/U1 there.
        String[] parts = device.split("/", 2);
        String anyName = list
                ? "([^ .:]+)"
                : Pattern.quote(parts[0]) + (parts.length == 1 ? "" : "(?::[^/ ]+)?/" + Pattern.quote(parts[1]));
        inEvent = Pattern.compile(
                "(?:^|^Resolved: | <-> )(?:MF\\d+;)?(?:" + anyName
                        + (list ? "" : "|" + Pattern.quote(hosts.iterator().next())) + ")(?![\\w-])"
                        + (port.isEmpty() ? "" : "[^<]{0,80}? port " + port.getAsInt() + "\\b"),
                Pattern.CASE_INSENSITIVE);
    }

    /** One spelling for all the ways to type a device or its port: {@code Leaf01 port 7} is {@code leaf01/7}. */
    public static String plain(String typed) {
        Place place = Place.of(typed);
        return place.device + (place.port.isPresent() ? "/" + place.port.getAsInt() : "");
    }

    public String text() {
        return text;
    }

    public boolean matches(Link link) {
        return text.equalsIgnoreCase(GONE)
                ? link.state() == Link.State.DOWN || link.state() == Link.State.UNKNOWN
                : matches(link.subject());
    }

    public boolean matches(Subject subject) {
        return !text.isEmpty()
                && (text.equalsIgnoreCase(subject.id())
                        || subject.ends().stream().anyMatch(this::matches));
    }

    public boolean matches(LinkEnd end) {
        return text.equalsIgnoreCase(end.name())
                || (port.orElse(end.port()) == end.port()
                        && (device.equalsIgnoreCase(end.name())
                                || device.equalsIgnoreCase(end.shortName())
                                || device.equals(Guid.text(end.guid()))
                                || (!end.host().isEmpty() && hosts.contains(Hostlist.key(end.host())))));
    }

    /** Also takes this node's devices and ports, such as {@code mlx5_0/1}. Empty text matches every event. */
    public boolean matches(Event event) {
        if (text.isEmpty() || text.equalsIgnoreCase(event.subject())) {
            return true;
        }
        for (String end : event.subject().toLowerCase(Locale.ROOT).split("-(?=0x)", -1)) {
            if (port.isPresent()
                    ? end.equals(device + "/" + port.getAsInt())
                    : end.equals(device) || end.startsWith(device + "/")) {
                return true;
            }
        }
        boolean ofFabric = event.subject().startsWith("0x");
        return ofFabric
                && inEvent.matcher(event.text())
                        .results()
                        .anyMatch(found -> found.groupCount() == 0
                                || hosts.contains(Hostlist.key(requireNonNull(found.group(1)))));
    }
}
