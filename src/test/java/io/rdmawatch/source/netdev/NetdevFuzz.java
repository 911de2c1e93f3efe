package io.rdmawatch.source.netdev;

import io.rdmawatch.fuzz.FuzzTarget;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.platform.libc.NetCalls;
import io.rdmawatch.source.netdev.NetdevQueries.Netdev;
import io.rdmawatch.testing.FakeNetdevs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;

/** What the kernel, a module and lldpd send. */
public final class NetdevFuzz {
    private static final Netdev NETDEV = new Netdev("eth0", 1, "");

    /** The family's id, and the first three bytes of an OSFP. */
    private static final byte[] REPLY = HexFormat.of()
            .parseHex("240000004d0000000000000000000000" + "00000000" + "060001004d000000" + "0700070019000000");

    private NetdevFuzz() {}

    public static FuzzTarget target() {
        return FuzzTarget.folded(
                "netdev",
                FuzzTarget.ofText("lldp", LldpJson::parse, NeighborsTest.output(NeighborsTest.SWITCH)),
                new FuzzTarget("netlink", List.of(REPLY), NetdevFuzz::askAll));
    }

    /** The families' headers differ, so a reply that suits one query may be refused by the others. */
    private static void askAll(byte[] reply) {
        try (var kernel = new KernelQueries(() -> new Replying(reply))) {
            List<FakeNetdevs.Query> queries = List.of(
                    () -> kernel.has(NETDEV),
                    () -> kernel.linkState(NETDEV, true),
                    () -> kernel.fecStatistics(NETDEV),
                    () -> kernel.qos(NETDEV),
                    () -> new ModuleReader(new ModuleMemory(kernel, NETDEV), true).read());
            if (queries.stream().filter(NetdevFuzz::isAnswered).toList().isEmpty()) {
                throw new OperatorException("refused");
            }
        }
    }

    private static boolean isAnswered(FakeNetdevs.Query query) {
        try {
            query.run();
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    private record Replying(ByteBuffer reply) implements NetCalls {
        Replying(byte[] reply) {
            this(ByteBuffer.wrap(reply).order(ByteOrder.nativeOrder()));
        }

        @Override
        public ByteBuffer ethtool(String netdev, int capacity, int... words) throws IOException {
            throw new IOException("only netlink is asked");
        }

        @Override
        public ByteBuffer netlink(int protocol, byte[] request) {
            return reply;
        }

        @Override
        public void close() {}
    }
}
