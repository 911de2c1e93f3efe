package io.rdmawatch.source.mad;

import io.rdmawatch.model.fabric.NodeKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Who responded.
 *
 * @param localPort the port at which the query came in
 */
public record NodeInfo(
        NodeKind kind,
        int portCount,
        long systemGuid,
        long nodeGuid,
        long portGuid,
        int localPort,
        int vendorId,
        int deviceId) {
    private static final List<NodeKind> KINDS = List.of(NodeKind.ADAPTER, NodeKind.SWITCH, NodeKind.ROUTER);
    private static final int MAX_PORTS = 254;
    private static final int DESCRIPTION_BYTES = 64;
    private static final int BULL = 0x119F;

    /** Empty if the values cannot be true of any device. */
    public static Optional<NodeInfo> decode(byte[] mad) {
        int type = Field.NODE_TYPE.getInt(mad);
        int portCount = Field.NODE_PORT_COUNT.getInt(mad);
        int localPort = Field.NODE_LOCAL_PORT.getInt(mad);
        long portGuid = Field.NODE_PORT_GUID.get(mad);
        if (type < 1
                || type > KINDS.size()
                || portCount > MAX_PORTS
                || localPort < 1
                || localPort > portCount
                || portGuid == 0) {
            return Optional.empty();
        }
        return Optional.of(new NodeInfo(
                KINDS.get(type - 1),
                portCount,
                Field.NODE_SYSTEM_GUID.get(mad),
                Field.NODE_GUID.get(mad),
                portGuid,
                localPort,
                Field.NODE_VENDOR_ID.getInt(mad),
                Field.NODE_DEVICE_ID.getInt(mad)));
    }

    public void encode(byte[] mad) {
        Field.NODE_TYPE.set(mad, KINDS.indexOf(kind) + 1L);
        Field.NODE_PORT_COUNT.set(mad, portCount);
        Field.NODE_SYSTEM_GUID.set(mad, systemGuid);
        Field.NODE_GUID.set(mad, nodeGuid);
        Field.NODE_PORT_GUID.set(mad, portGuid);
        Field.NODE_LOCAL_PORT.set(mad, localPort);
        Field.NODE_VENDOR_ID.set(mad, vendorId);
        Field.NODE_DEVICE_ID.set(mad, deviceId);
    }

    /** A NodeDescription as the InfiniBand tools show it: up to the first NUL, with a space for each unprintable byte. */
    public static String description(byte[] mad) {
        int length = 0;
        while (length < DESCRIPTION_BYTES && mad[Field.DATA_OFFSET + length] != 0) {
            length++;
        }
        return printable(mad, Field.DATA_OFFSET, length);
    }

    static String printable(byte[] mad, int offset, int length) {
        var text = new StringBuilder();
        for (int i = 0; i < length; i++) {
            byte letter = mad[offset + i];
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
