package io.rdmawatch.platform.libc;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** {@link NetCalls} in this process's network namespace, for one thread. */
public final class NetSockets implements NetCalls {
    public static final int NETLINK_ROUTE = 0;

    static final int AF_NETLINK = 16;
    static final int SOCK_RAW = 3;
    static final int SOCK_CLOEXEC = 0x80000;
    static final int MSG_DONTWAIT = 0x40;
    static final int SIOCETHTOOL = 0x8946;
    static final int IFNAMSIZ = 16;
    static final int SIZEOF_IFREQ = 40;
    static final int IFREQ__IFR_DATA = 16;

    /** The replies asked for fill a page or two. */
    private static final int MAX_DATAGRAM = 32 << 10;

    private static final FunctionDescriptor TRANSFER =
            FunctionDescriptor.of(JAVA_LONG, JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT);
    private static final MethodHandle SOCKET =
            Libc.bind("socket", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT));
    private static final MethodHandle IOCTL =
            Libc.bind("ioctl", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, ADDRESS));
    private static final MethodHandle SEND = Libc.bind("send", TRANSFER);
    private static final MethodHandle RECEIVE = Libc.bind("recv", TRANSFER);

    private final Arena arena = Arena.ofConfined();
    private final Map<Integer, Integer> sockets = new HashMap<>();
    private MemorySegment buffer = MemorySegment.NULL;

    @Override
    public ByteBuffer ethtool(String netdev, int capacity, int... words) throws IOException {
        byte[] name = netdev.getBytes(UTF_8);
        if (name.length >= IFNAMSIZ) {
            throw new KernelError(KernelError.ENODEV);
        }
        MemorySegment block = buffer(capacity).copyFrom(MemorySegment.ofArray(words));
        MemorySegment request = arena.allocate(SIZEOF_IFREQ, Long.BYTES).copyFrom(MemorySegment.ofArray(name));
        request.set(ADDRESS, IFREQ__IFR_DATA, block);
        // Any socket takes this ioctl.
        checked(Libc.call(IOCTL, socket(NETLINK_ROUTE), (long) SIOCETHTOOL, request));
        return block.asByteBuffer().order(ByteOrder.nativeOrder());
    }

    @Override
    public ByteBuffer netlink(int protocol, byte[] request) throws IOException {
        int socket = socket(protocol);
        checked(Libc.call(SEND, socket, arena.allocateFrom(JAVA_BYTE, request), (long) request.length, 0));
        // The kernel does the work inside the send, so the reply is already there.
        MemorySegment reply = buffer(MAX_DATAGRAM);
        long length = checked(Libc.call(RECEIVE, socket, reply, reply.byteSize(), MSG_DONTWAIT));
        return reply.asSlice(0, length).asByteBuffer().order(ByteOrder.nativeOrder());
    }

    @Override
    public void close() {
        sockets.values().forEach(Libc::close);
        arena.close();
    }

    private MemorySegment buffer(int bytes) {
        if (buffer.byteSize() < bytes) {
            buffer = arena.allocate(bytes, Long.BYTES);
        }
        return buffer.asSlice(0, bytes);
    }

    private int socket(int protocol) throws KernelError {
        Integer open = sockets.get(protocol);
        if (open == null) {
            open = (int) checked(Libc.call(SOCKET, AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, protocol));
            sockets.put(protocol, open);
        }
        return open;
    }

    private static long checked(long result) throws KernelError {
        if (result < 0) {
            throw new KernelError((int) -result);
        }
        return result;
    }
}
