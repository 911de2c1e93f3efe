package io.rdmawatch.platform.libc;

import java.io.IOException;
import java.nio.ByteBuffer;

/** The two ways to ask the kernel about a network interface. Replies are in host byte order, and last until the next call. */
public interface NetCalls extends AutoCloseable {
    /** {@code SIOCETHTOOL}, on a block of {@code capacity} bytes that starts with these numbers. */
    ByteBuffer ethtool(String netdev, int capacity, int... words) throws IOException;

    /** Sends one request on a netlink protocol, and gives the first datagram of the reply. */
    ByteBuffer netlink(int protocol, byte[] request) throws IOException;

    @Override
    void close();
}
