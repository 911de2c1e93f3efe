package io.rdmawatch.source.netdev;

import io.rdmawatch.model.host.Qos;
import io.rdmawatch.platform.libc.KernelError;
import io.rdmawatch.platform.libc.NetCalls;
import io.rdmawatch.platform.libc.NetSockets;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The queries as ioctls and netlink requests. Every one is a Get. */
public final class KernelQueries implements NetdevQueries {

    private final Supplier<NetCalls> opener;
    private final EthtoolStatistics statistics = new EthtoolStatistics();
    private @Nullable NetCalls open;
    private int ethtoolFamily;

    /** Nothing is opened until the first query. */
    public KernelQueries(Supplier<NetCalls> opener) {
        this.opener = opener;
    }

    @Override
    public boolean has(Netdev netdev) throws IOException {
        byte[] header = ByteBuffer.allocate(Uapi.SIZEOF_IFINFOMSG)
                .order(ByteOrder.nativeOrder())
                .putInt(Uapi.IFINFOMSG__IFI_INDEX, netdev.index())
                .array();
        try {
            NetlinkReply link =
                    ask(NetSockets.NETLINK_ROUTE, new NetlinkRequest(Uapi.RTM_GETLINK, header), header.length);
            return KernelText.of(link.bytes(Uapi.IFLA_IFNAME)).equals(netdev.name())
                    && HexFormat.ofDelimiter(":")
                            .formatHex(link.bytes(Uapi.IFLA_ADDRESS))
                            .equals(netdev.address());
        } catch (KernelError e) {
            if (e.is(KernelError.ENODEV)) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public Map<String, Long> statistics(Netdev netdev, Predicate<String> wanted) throws IOException {
        return ifOffered(() -> statistics.read(kernel(), netdev.name(), wanted)).orElse(Map.of());
    }

    @Override
    public LinkState linkState(Netdev netdev, boolean withLinkDowns) throws IOException {
        Optional<NetlinkReply> reply;
        try {
            reply = ethtool(
                    Uapi.ETHTOOL_MSG_LINKSTATE_GET, header(Uapi.ETHTOOL_A_LINKSTATE_HEADER, netdev, withLinkDowns));
        } catch (KernelError e) {
            if (!withLinkDowns || !e.is(KernelError.EINVAL)) {
                throw e;
            }
            reply = Optional.empty();
        }
        if (reply.isEmpty()) {
            // Before Linux 6.2, the request for statistics makes the whole query fail.
            return withLinkDowns ? linkState(netdev, false) : LinkState.UNKNOWN;
        }
        NetlinkReply state = reply.get();
        return new LinkState(
                state.u8(Uapi.ETHTOOL_A_LINKSTATE_LINK).map(link -> link != 0),
                state.u8(Uapi.ETHTOOL_A_LINKSTATE_EXT_STATE)
                        .map(reason -> LinkDownReasons.of(
                                reason,
                                state.u8(Uapi.ETHTOOL_A_LINKSTATE_EXT_SUBSTATE).orElse(0))),
                state.first(Uapi.ETHTOOL_A_LINKSTATE_EXT_DOWN_CNT, Integer.BYTES)
                        .map(count -> Integer.toUnsignedLong(count.getInt(0))));
    }

    /** Each count is an array: the total, and then any lanes. */
    @Override
    public Map<String, Long> fecStatistics(Netdev netdev) throws IOException {
        Optional<NetlinkReply> reply =
                ethtool(Uapi.ETHTOOL_MSG_FEC_GET, header(Uapi.ETHTOOL_A_FEC_HEADER, netdev, true));
        var totals = new LinkedHashMap<String, Long>();
        if (reply.isPresent()) {
            NetlinkReply counts = reply.get().nest(Uapi.ETHTOOL_A_FEC_STATS);
            counts.first(Uapi.ETHTOOL_A_FEC_STAT_CORRECTED, Long.BYTES)
                    .ifPresent(array -> totals.put("fec_corrected_blocks", array.getLong(0)));
            counts.first(Uapi.ETHTOOL_A_FEC_STAT_UNCORR, Long.BYTES)
                    .ifPresent(array -> totals.put("fec_uncorrectable_blocks", array.getLong(0)));
        }
        return totals;
    }

    /** A driver trusts DSCP while its table of applications maps any DSCP value to a priority. */
    @Override
    public Optional<Qos> qos(Netdev netdev) throws IOException {
        byte[] header = new byte[Uapi.SIZEOF_DCBMSG];
        header[Uapi.DCBMSG__CMD] = Uapi.DCB_CMD_IEEE_GET;
        NetlinkRequest request = new NetlinkRequest(Uapi.RTM_GETDCB, header).text(Uapi.DCB_ATTR_IFNAME, netdev.name());
        Optional<NetlinkReply> reply = ifOffered(() -> ask(NetSockets.NETLINK_ROUTE, request, header.length));
        if (reply.isEmpty()) {
            return Optional.empty();
        }
        NetlinkReply ieee = reply.get().nest(Uapi.DCB_ATTR_IEEE);
        boolean dscp =
                ieee.nest(Uapi.DCB_ATTR_IEEE_APP_TABLE).all(Uapi.DCB_ATTR_IEEE_APP, Uapi.DCB_APP__SELECTOR + 1).stream()
                        .anyMatch(entry -> entry.get(Uapi.DCB_APP__SELECTOR) == Uapi.IEEE_8021QAZ_APP_SEL_DSCP);
        return ieee.first(Uapi.DCB_ATTR_IEEE_PFC, Uapi.IEEE_PFC__PFC_EN + 1)
                .map(pfc -> new Qos(
                        BitSet.valueOf(new byte[] {pfc.get(Uapi.IEEE_PFC__PFC_EN)}).stream()
                                .boxed()
                                .toList(),
                        dscp));
    }

    /** Never by the ioctl, which mlx5 refuses for a CMIS module with a line in the kernel log. */
    @Override
    public Optional<byte[]> eeprom(Netdev netdev, EepromPage page, int offset, int length) throws IOException {
        return ethtool(
                        Uapi.ETHTOOL_MSG_MODULE_EEPROM_GET,
                        header(Uapi.ETHTOOL_A_MODULE_EEPROM_HEADER, netdev, false)
                                .andThen(request -> request.u32(Uapi.ETHTOOL_A_MODULE_EEPROM_OFFSET, offset)
                                        .u32(Uapi.ETHTOOL_A_MODULE_EEPROM_LENGTH, length)
                                        .u8(Uapi.ETHTOOL_A_MODULE_EEPROM_PAGE, page.number())
                                        .u8(Uapi.ETHTOOL_A_MODULE_EEPROM_I2C_ADDRESS, page.address())))
                .map(reply -> reply.bytes(Uapi.ETHTOOL_A_MODULE_EEPROM_DATA))
                .filter(data -> data.length == length);
    }

    @Override
    public void close() {
        if (open != null) {
            open.close();
            open = null;
        }
    }

    private static Consumer<NetlinkRequest> header(int type, Netdev netdev, boolean withStatistics) {
        return request -> request.nest(
                type,
                header -> header.u32(Uapi.ETHTOOL_A_HEADER_DEV_INDEX, netdev.index())
                        .u32(Uapi.ETHTOOL_A_HEADER_FLAGS, withStatistics ? Uapi.ETHTOOL_FLAG_STATS : 0));
    }

    private Optional<NetlinkReply> ethtool(int command, Consumer<NetlinkRequest> attributes) throws IOException {
        return ifOffered(() -> {
            var request = new NetlinkRequest(ethtoolFamily(), genericHeader(command));
            attributes.accept(request);
            return ask(Uapi.NETLINK_GENERIC, request, Uapi.GENL_HDRLEN);
        });
    }

    /** Linux has had it since 5.6. */
    private int ethtoolFamily() throws IOException {
        if (ethtoolFamily == 0) {
            NetlinkRequest request = new NetlinkRequest(Uapi.GENL_ID_CTRL, genericHeader(Uapi.CTRL_CMD_GETFAMILY))
                    .text(Uapi.CTRL_ATTR_FAMILY_NAME, "ethtool");
            try {
                ethtoolFamily = ask(Uapi.NETLINK_GENERIC, request, Uapi.GENL_HDRLEN)
                        .first(Uapi.CTRL_ATTR_FAMILY_ID, Short.BYTES)
                        .map(id -> Short.toUnsignedInt(id.getShort(0)))
                        .orElse(-1);
            } catch (KernelError e) {
                if (!e.is(KernelError.ENOENT)) {
                    throw e;
                }
                // Not asked again: each failed look-up makes the kernel run modprobe.
                ethtoolFamily = -1;
            }
        }
        if (ethtoolFamily < 0) {
            throw new KernelError(KernelError.EOPNOTSUPP);
        }
        return ethtoolFamily;
    }

    private static byte[] genericHeader(int command) {
        return new byte[] {(byte) command, Uapi.ETHTOOL_GENL_VERSION, 0, 0};
    }

    private NetlinkReply ask(int protocol, NetlinkRequest request, int headerLength) throws IOException {
        return NetlinkReply.of(kernel().netlink(protocol, request.toBytes()), headerLength);
    }

    private NetCalls kernel() {
        if (open == null) {
            open = opener.get();
        }
        return open;
    }

    private static <T> Optional<T> ifOffered(Query<T> query) throws IOException {
        try {
            return Optional.of(query.run());
        } catch (KernelError e) {
            if (e.is(KernelError.EOPNOTSUPP)) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
