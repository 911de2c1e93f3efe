package io.rdmawatch.model.fabric;

/**
 * One end of a link. Port 0 stands for the device as a whole.
 *
 * @param name the device's description, or its name in the node name map
 * @param label the port's label on the front panel; empty where the model is not known
 */
public record LinkEnd(NodeKind kind, String name, long guid, int port, int lid, Naming naming, String label) {
    /** Of a device of which only the description is known. */
    public LinkEnd(NodeKind kind, String name, long guid, int port, int lid) {
        this(kind, name, guid, port, lid, Naming.of(kind, name), "");
    }

    public PortId id() {
        return new PortId(guid, port);
    }

    public LinkEnd wholeDevice() {
        return new LinkEnd(kind, name, guid, 0, lid, naming, "");
    }

    /** Empty if it is no adapter, or its host cannot be told. */
    public String host() {
        return naming.host();
    }

    public String shortName() {
        return naming.shortName().isEmpty() ? Guid.text(guid) : naming.shortName();
    }

    public boolean isAggregationNode() {
        return naming.isAggregationNode(kind, name);
    }

    /** Whether it is a host's adapter, named or not. */
    public boolean isHostAdapter() {
        return kind == NodeKind.ADAPTER && !isAggregationNode();
    }

    /** For a sentence: {@code leaf01 port 7}. */
    @Override
    public String toString() {
        return (name.isEmpty() ? Guid.text(guid) : name) + (port == 0 ? "" : " port " + port);
    }
}
