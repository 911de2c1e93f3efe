package io.rdmawatch.source.netdev;

import io.rdmawatch.platform.libc.KernelError;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The attributes of a reply, or of one nest in it. One that is too short for its type counts as absent. */
final class NetlinkReply {
    private final Map<Integer, List<ByteBuffer>> byType = new HashMap<>();

    private NetlinkReply(ByteBuffer bytes) throws IOException {
        for (int at = 0; at + Uapi.NLA_HDRLEN <= bytes.limit(); ) {
            int length = Short.toUnsignedInt(bytes.getShort(at));
            int type = Short.toUnsignedInt(bytes.getShort(at + Short.BYTES))
                    & ~(Uapi.NLA_F_NESTED | Uapi.NLA_F_NET_BYTEORDER);
            byType.computeIfAbsent(type, _ -> new ArrayList<>()).add(slice(bytes, at + Uapi.NLA_HDRLEN, at + length));
            at += aligned(length);
        }
    }

    /** {@code headerLength} is that of the family's own header. Throws {@link KernelError} if the request was refused. */
    static NetlinkReply of(ByteBuffer datagram, int headerLength) throws IOException {
        ByteBuffer start = slice(datagram, 0, Uapi.NLMSG_HDRLEN + Integer.BYTES);
        if (start.getShort(Uapi.NLMSGHDR__NLMSG_TYPE) == Uapi.NLMSG_ERROR) {
            throw new KernelError(-start.getInt(Uapi.NLMSG_HDRLEN));
        }
        return new NetlinkReply(slice(datagram, Uapi.NLMSG_HDRLEN + headerLength, start.getInt(0)));
    }

    static int aligned(int length) {
        return (length + 3) & ~3;
    }

    /** Every value of this type that has at least so many bytes. */
    List<ByteBuffer> all(int type, int minLength) {
        return byType.getOrDefault(type, List.of()).stream()
                .filter(value -> value.limit() >= minLength)
                .toList();
    }

    Optional<ByteBuffer> first(int type, int minLength) {
        return all(type, minLength).stream().findFirst();
    }

    Optional<Integer> u8(int type) {
        return first(type, Byte.BYTES).map(value -> Byte.toUnsignedInt(value.get(0)));
    }

    /** Empty if it is absent. */
    byte[] bytes(int type) {
        ByteBuffer value = first(type, 0).orElse(ByteBuffer.allocate(0));
        byte[] copy = new byte[value.limit()];
        value.get(0, copy);
        return copy;
    }

    /** It has no attributes if it is absent. */
    NetlinkReply nest(int type) throws IOException {
        return new NetlinkReply(first(type, 0).orElse(ByteBuffer.allocate(0)));
    }

    private static ByteBuffer slice(ByteBuffer bytes, int from, int to) throws IOException {
        if (to < from || to > bytes.limit()) {
            throw new IOException("a netlink reply is cut short");
        }
        return bytes.slice(from, to - from).order(ByteOrder.nativeOrder());
    }
}
