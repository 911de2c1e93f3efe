package io.rdmawatch.model.fabric;

/** A port on the fabric, by the port GUID of its device (a switch has one for all ports) and its number. */
public record PortId(long guid, int port) implements Comparable<PortId> {
    @Override
    public int compareTo(PortId other) {
        return guid != other.guid ? Long.compareUnsigned(guid, other.guid) : Integer.compare(port, other.port);
    }

    @Override
    public String toString() {
        return Guid.text(guid) + "/" + port;
    }
}
