package io.rdmawatch.source.fabric.mad;

import io.rdmawatch.model.fabric.NodeKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Who answered.
 *
 * @param localPort the port at which the query came in
 */
public record NodeInfo(
        NodeKind kind, int portCount, long nodeGuid, long portGuid, int localPort, int vendorId, int deviceId) {
    private static final List<NodeKind> KINDS = List.of(NodeKind.ADAPTER, NodeKind.SWITCH, NodeKind.ROUTER);
    private static final int MOST_PORTS = 254;
    private static final int DESCRIPTION_BYTES = 64;
    private static final int BULL = 0x119F;

    /** Empty if the values cannot be true of any device. */
    public static Optional<NodeInfo> decode(byte[] datagram) {
        int type = Field.NODE_TYPE.getInt(datagram);
        int portCount = Field.NODE_PORT_COUNT.getInt(datagram);
        int localPort = Field.NODE_LOCAL_PORT.getInt(datagram);
        long portGuid = Field.NODE_PORT_GUID.get(datagram);
        if (type < 1
                || type > KINDS.size()
                || portCount > MOST_PORTS
                || localPort < 1
                || localPort > portCount
                || portGuid == 0) {
            return Optional.empty();
        }
        return Optional.of(new NodeInfo(
                KINDS.get(type - 1),
                portCount,
                Field.NODE_GUID.get(datagram),
                portGuid,
                localPort,
                Field.NODE_VENDOR_ID.getInt(datagram),
                Field.NODE_DEVICE_ID.getInt(datagram)));
    }

    public void encode(byte[] datagram) {
        Field.NODE_TYPE.set(datagram, KINDS.indexOf(kind) + 1L);
        Field.NODE_PORT_COUNT.set(datagram, portCount);
        Field.NODE_GUID.set(datagram, nodeGuid);
        Field.NODE_PORT_GUID.set(datagram, portGuid);
        Field.NODE_LOCAL_PORT.set(datagram, localPort);
        Field.NODE_VENDOR_ID.set(datagram, vendorId);
        Field.NODE_DEVICE_ID.set(datagram, deviceId);
    }

    /** A NodeDescription as the InfiniBand tools show it: up to the first NUL, with a space for each unprintable byte. */
    public static String description(byte[] datagram) {
        var text = new StringBuilder();
        for (int i = 0; i < DESCRIPTION_BYTES && datagram[Field.DATA_OFFSET + i] != 0; i++) {
            byte letter = datagram[Field.DATA_OFFSET + i];
            text.append(letter >= ' ' && letter <= '~' ? (char) letter : ' ');
        }
        return text.toString();
    }

    /** Whether the chip knows Mellanox's own attribute, the only way to tell FDR10 from QDR. */
    public boolean mayRunFdr10() {
        return (deviceId >= 0xC738 && deviceId <= 0xC73B)
                || (deviceId >= 0x1003 && deviceId <= 0x101B)
                || Set.of(0xC839, 0xCB20, 0xCF08, 0xCF09, 0xD2F0, 0xA2D2).contains(deviceId)
                || (vendorId == BULL && deviceId >> 8 == 0x1B);
    }
}
