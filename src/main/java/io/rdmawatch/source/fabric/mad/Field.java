package io.rdmawatch.source.fabric.mad;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Every datagram field that rdmawatch reads or writes. A datagram is 256 big-endian bytes:
 *
 * <pre>
 *   0  common header    24  M_Key    32  directed-route LIDs    64  attribute data    128  directed route
 * </pre>
 *
 * A row is a byte offset, the bits to skip from that byte's top, and a width in bits. A test checks each against libibmad.
 */
public enum Field {
    BASE_VERSION(0, 8),
    CLASS(1, 8),
    CLASS_VERSION(2, 8),
    IS_RESPONSE(3, 0, 1),
    METHOD(3, 1, 7),
    DIRECTION(4, 0, 1),
    STATUS(4, 1, 15),
    HOP_COUNT(7, 8),
    /** The lower half only: the kernel overwrites the upper half to route the reply. */
    TRANSACTION_ID(12, 32),
    ATTRIBUTE(16, 16),
    MODIFIER(20, 32),
    M_KEY(24, 64),
    ROUTE_SOURCE_LID(32, 16),
    ROUTE_DESTINATION_LID(34, 16),

    // NodeInfo
    NODE_TYPE(data(2), 8),
    NODE_PORT_COUNT(data(3), 8),
    NODE_GUID(data(12), 64),
    NODE_PORT_GUID(data(20), 64),
    NODE_DEVICE_ID(data(30), 16),
    NODE_LOCAL_PORT(data(36), 8),
    NODE_VENDOR_ID(data(37), 24),

    // PortInfo
    PORT_LID(data(16), 16),
    PORT_MASTER_LID(data(18), 16),
    PORT_CAPABILITIES(data(20), 32),
    WIDTH_ENABLED(data(29), 8),
    WIDTH_SUPPORTED(data(30), 8),
    WIDTH_ACTIVE(data(31), 8),
    SPEED_SUPPORTED(data(32), 0, 4),
    PORT_STATE(data(32), 4, 4),
    PORT_PHYSICAL_STATE(data(33), 0, 4),
    SPEED_ACTIVE(data(35), 0, 4),
    SPEED_ENABLED(data(35), 4, 4),
    SPEED_EXT2_ACTIVE(data(56), 1, 2),
    SPEED_EXT2_SUPPORTED(data(56), 3, 2),
    SPEED_EXT2_ENABLED(data(56), 5, 3),
    PORT_CAPABILITIES_2(data(60), 16),
    SPEED_EXT_ACTIVE(data(62), 0, 4),
    SPEED_EXT_SUPPORTED(data(62), 4, 4),
    SPEED_EXT_ENABLED(data(63), 3, 5),

    // Mellanox ExtendedPortInfo
    VENDOR_SPEED_ACTIVE(data(15), 8),

    // PortInfoExtended
    FEC_CAPABILITIES(data(0), 32),
    FEC_MODE(data(4), 16),

    // SMInfo
    MANAGER_GUID(data(0), 64),
    MANAGER_STATE(data(20), 4, 4),

    // ClassPortInfo
    CLASS_CAPABILITIES(data(2), 16),
    CLASS_CAPABILITIES_2(data(4), 27),
    REDIRECT_SERVICE_LEVEL(data(25), 0, 4),
    REDIRECT_LID(data(28), 16),
    REDIRECT_QUEUE_PAIR(data(33), 24),

    // PortCounters. Every attribute with counters has the port in the same place.
    PORT_SELECT(data(1), 8),
    SYMBOL_ERRORS(data(4), 16),
    LINK_ERROR_RECOVERIES(data(6), 8),
    LINK_DOWNED(data(7), 8),
    RECEIVE_ERRORS(data(8), 16),
    REMOTE_PHYSICAL_ERRORS(data(10), 16),
    SWITCH_RELAY_ERRORS(data(12), 16),
    TRANSMIT_DISCARDS(data(14), 16),
    TRANSMIT_CONSTRAINT_ERRORS(data(16), 8),
    RECEIVE_CONSTRAINT_ERRORS(data(17), 8),
    LOCAL_LINK_INTEGRITY_ERRORS(data(19), 0, 4),
    EXCESSIVE_BUFFER_OVERRUNS(data(19), 4, 4),
    QP1_DROPPED(data(20), 16),
    VL15_DROPPED(data(22), 16),
    TRANSMIT_DATA(data(24), 32),
    RECEIVE_DATA(data(28), 32),
    TRANSMIT_PACKETS(data(32), 32),
    RECEIVE_PACKETS(data(36), 32),
    TRANSMIT_WAIT(data(40), 32),

    // PortCountersExtended
    WIDE_TRANSMIT_DATA(data(8), 64),
    WIDE_RECEIVE_DATA(data(16), 64),
    WIDE_TRANSMIT_PACKETS(data(24), 64),
    WIDE_RECEIVE_PACKETS(data(32), 64),
    WIDE_UNICAST_TRANSMIT_PACKETS(data(40), 64),
    WIDE_UNICAST_RECEIVE_PACKETS(data(48), 64),
    WIDE_MULTICAST_TRANSMIT_PACKETS(data(56), 64),
    WIDE_MULTICAST_RECEIVE_PACKETS(data(64), 64),
    WIDE_SYMBOL_ERRORS(data(72), 64),
    WIDE_LINK_ERROR_RECOVERIES(data(80), 64),
    WIDE_LINK_DOWNED(data(88), 64),
    WIDE_RECEIVE_ERRORS(data(96), 64),
    WIDE_REMOTE_PHYSICAL_ERRORS(data(104), 64),
    WIDE_SWITCH_RELAY_ERRORS(data(112), 64),
    WIDE_TRANSMIT_DISCARDS(data(120), 64),
    WIDE_TRANSMIT_CONSTRAINT_ERRORS(data(128), 64),
    WIDE_RECEIVE_CONSTRAINT_ERRORS(data(136), 64),
    WIDE_LOCAL_LINK_INTEGRITY_ERRORS(data(144), 64),
    WIDE_EXCESSIVE_BUFFER_OVERRUNS(data(152), 64),
    WIDE_VL15_DROPPED(data(160), 64),
    WIDE_TRANSMIT_WAIT(data(168), 64),
    WIDE_QP1_DROPPED(data(176), 64),

    // PortRcvErrorDetails
    LOCAL_PHYSICAL_ERRORS(data(4), 16),
    MALFORMED_PACKETS(data(6), 16),
    BUFFER_OVERRUNS(data(8), 16),
    DLID_MAPPING_ERRORS(data(10), 16),
    VL_MAPPING_ERRORS(data(12), 16),
    LOOPING_ERRORS(data(14), 16),

    // PortExtendedSpeedsCounters, in its layout for Reed-Solomon FEC
    FEC_CORRECTED_BLOCKS(data(140), 32),
    FEC_UNCORRECTABLE_BLOCKS(data(144), 32);

    public static final int DATAGRAM_BYTES = 256;
    public static final int DATA_OFFSET = 64;
    public static final int ROUTE_OFFSET = 128;

    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    public final int bits;
    private final int offset;
    private final int skip;

    Field(int offset, int bits) {
        this(offset, 0, bits);
    }

    Field(int offset, int skip, int bits) {
        this.offset = offset;
        this.skip = skip;
        this.bits = bits;
    }

    /** The unsigned value. */
    public long get(byte[] datagram) {
        return (long) LONG.get(datagram, offset) << skip >>> (Long.SIZE - bits);
    }

    public int getInt(byte[] datagram) {
        return (int) get(datagram);
    }

    /** Writes the value's lowest bits. */
    public void set(byte[] datagram, long value) {
        int shift = Long.SIZE - skip - bits;
        long mask = largest() << shift;
        LONG.set(datagram, offset, ((long) LONG.get(datagram, offset) & ~mask) | ((value << shift) & mask));
    }

    public long largest() {
        return -1L >>> (Long.SIZE - bits);
    }

    private static int data(int offset) {
        return DATA_OFFSET + offset;
    }
}
