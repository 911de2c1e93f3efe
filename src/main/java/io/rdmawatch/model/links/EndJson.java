package io.rdmawatch.model.links;

import io.rdmawatch.model.SafeText;
import io.rdmawatch.model.WireName;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.Naming;
import io.rdmawatch.model.fabric.NodeKind;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A link's end in the API and in {@code cables.json}. A type of device that a newer release names is taken for a router. The host and
 * the short name are left out where they are what the name says. The serial number is that of the module in the port, where it is known.
 */
public record EndJson(
        String name,
        String guid,
        int lid,
        String type,
        OptionalInt port,
        Optional<String> label,
        Optional<String> host,
        Optional<String> shortName,
        Optional<String> chassis,
        Optional<String> serialNumber) {
    public static EndJson of(LinkEnd end) {
        return of(end, OptionalInt.of(end.port()), "");
    }

    public static EndJson of(Link.Side side) {
        return of(side.end(), OptionalInt.of(side.end().port()), side.serialNumber());
    }

    public static EndJson ofDevice(LinkEnd end) {
        return of(end.wholeDevice(), OptionalInt.empty(), "");
    }

    private static EndJson of(LinkEnd end, OptionalInt port, String serialNumber) {
        Naming naming = end.naming();
        return new EndJson(
                end.name(),
                Guid.text(end.guid()),
                end.lid(),
                WireName.of(end.kind()),
                port,
                unlessEmpty(end.label()),
                unlessEmpty(naming.host()).filter(host -> !end.name().startsWith(host)),
                unlessEmpty(naming.shortName()).filter(name -> !name.equals(end.name())),
                unlessEmpty(naming.chassis()),
                unlessEmpty(serialNumber));
    }

    public LinkEnd toEnd() {
        NodeKind kind = WireName.parse(NodeKind.class, type).orElse(NodeKind.ROUTER);
        String safeName = SafeText.of(name);
        Naming naming = Naming.restored(kind, safeName, host, shortName.map(SafeText::of), chassis.orElse(""));
        return new LinkEnd(
                kind, safeName, Guid.parse(guid), port.orElse(0), lid, naming, SafeText.of(label.orElse("")));
    }

    private static Optional<String> unlessEmpty(String text) {
        return text.isEmpty() ? Optional.empty() : Optional.of(text);
    }
}
