package io.rdmawatch.source.netdev;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Builds one netlink request.
 *
 * <pre>
 * | length u32 | type u16 | flags u16 | sequence u32 | port u32 | the family's header | attributes |
 * an attribute: | length u16 | type u16 | value, padded to four bytes |
 * </pre>
 */
final class NetlinkRequest {
    private static final int MAX_LENGTH = 256;

    private final ByteBuffer bytes = ByteBuffer.allocate(MAX_LENGTH).order(ByteOrder.nativeOrder());

    NetlinkRequest(int type, byte[] header) {
        bytes.putInt(0)
                .putShort((short) type)
                .putShort((short) Uapi.NLM_F_REQUEST)
                .putInt(0)
                .putInt(0)
                .put(header);
    }

    NetlinkRequest u8(int type, int value) {
        return attribute(type, new byte[] {(byte) value});
    }

    NetlinkRequest u32(int type, int value) {
        return attribute(
                type,
                ByteBuffer.allocate(Integer.BYTES)
                        .order(ByteOrder.nativeOrder())
                        .putInt(value)
                        .array());
    }

    NetlinkRequest text(int type, String value) {
        return attribute(type, (value + "\0").getBytes(UTF_8));
    }

    /** An attribute that holds those which {@code content} adds. */
    NetlinkRequest nest(int type, Consumer<NetlinkRequest> content) {
        int start = bytes.position();
        content.accept(attribute(type | Uapi.NLA_F_NESTED, new byte[0]));
        bytes.putShort(start, (short) (bytes.position() - start));
        return this;
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes.putInt(0, bytes.position()).array(), bytes.position());
    }

    private NetlinkRequest attribute(int type, byte[] value) {
        bytes.putShort((short) (Uapi.NLA_HDRLEN + value.length))
                .putShort((short) type)
                .put(value);
        bytes.position(NetlinkReply.aligned(bytes.position()));
        return this;
    }
}
