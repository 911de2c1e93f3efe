package io.rdmawatch.source.netdev;

import io.rdmawatch.model.Wording;
import io.rdmawatch.platform.libc.NetCalls;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.zip.CRC32;

/**
 * A driver's statistics through the ioctl, which gives names and values in separate calls. The names change at run time,
 * even while their number stays the same, so values count only if the names before and after them agree.
 */
final class EthtoolStatistics {
    /** An adapter with 256 queues has under 50,000. */
    static final int MAX_NAMES = 1 << 18;

    /** Older kernels write all that they have, whatever they are asked for, so a block has room for a list that has just grown. */
    private static final int SPARE_NAMES = 1 << 15;

    private static final int MAX_TRIES = 3;
    private static final int MAX_REMEMBERED = 1024;

    /** A list of names, and the places in it of those that are wanted. */
    private record Names(int count, long checksum, Map<String, Integer> wanted) {}

    private final Map<String, Names> latest = new HashMap<>();

    /** {@code wanted} must not change between calls. */
    Map<String, Long> read(NetCalls kernel, String netdev, Predicate<String> wanted) throws IOException {
        if (latest.size() > MAX_REMEMBERED) {
            latest.clear();
        }
        for (int tries = 0; tries < MAX_TRIES; tries++) {
            int count = count(kernel, netdev);
            if (count == 0) {
                return Map.of();
            }
            Names before = latest.get(netdev);
            if (before == null || before.count() != count) {
                before = names(kernel, netdev, count, wanted);
            }
            Optional<Map<String, Long>> values = values(kernel, netdev, before, count);
            if (names(kernel, netdev, count, wanted).equals(before) && values.isPresent()) {
                return values.get();
            }
        }
        throw new IOException("its list of statistics keeps changing");
    }

    private static int count(NetCalls kernel, String netdev) throws IOException {
        ByteBuffer info = kernel.ethtool(
                netdev,
                Uapi.ETHTOOL_SSET_INFO__DATA + Integer.BYTES,
                Uapi.ETHTOOL_GSSET_INFO,
                0,
                1 << Uapi.ETH_SS_STATS,
                0);
        int count =
                info.getLong(Uapi.ETHTOOL_SSET_INFO__SSET_MASK) == 0 ? 0 : info.getInt(Uapi.ETHTOOL_SSET_INFO__DATA);
        if (count < 0 || count > MAX_NAMES) {
            throw new IOException("it has more than the limit of " + Wording.count(MAX_NAMES) + " statistics");
        }
        return count;
    }

    /** Thousands of names are made into text only if they have changed. A list of another length is taken as empty. */
    private Names names(NetCalls kernel, String netdev, int count, Predicate<String> wanted) throws IOException {
        ByteBuffer block = kernel.ethtool(netdev, capacityFor(count), Uapi.ETHTOOL_GSTRINGS, Uapi.ETH_SS_STATS, count);
        int given = block.getInt(Uapi.ETHTOOL_GSTRINGS__LEN) == count ? count : 0;
        ByteBuffer text = block.slice(Uapi.ETHTOOL_GSTRINGS__DATA, given * Uapi.ETH_GSTRING_LEN);
        var checksum = new CRC32();
        checksum.update(text.duplicate());
        Names known = latest.get(netdev);
        if (known != null && known.count() == given && known.checksum() == checksum.getValue()) {
            return known;
        }
        var places = new LinkedHashMap<String, Integer>();
        byte[] slot = new byte[Uapi.ETH_GSTRING_LEN];
        for (int place = 0; place < given; place++) {
            text.get(slot);
            String name = KernelText.of(slot);
            if (wanted.test(name)) {
                places.putIfAbsent(name, place);
            }
        }
        var names = new Names(given, checksum.getValue(), places);
        latest.put(netdev, names);
        return names;
    }

    private static Optional<Map<String, Long>> values(NetCalls kernel, String netdev, Names names, int count)
            throws IOException {
        ByteBuffer block = kernel.ethtool(netdev, capacityFor(count), Uapi.ETHTOOL_GSTATS, count);
        if (block.getInt(Uapi.ETHTOOL_STATS__N_STATS) != count || names.count() != count) {
            return Optional.empty();
        }
        var values = new LinkedHashMap<String, Long>();
        names.wanted()
                .forEach((name, place) ->
                        values.put(name, block.getLong(Uapi.ETHTOOL_STATS__DATA + place * Long.BYTES)));
        return Optional.of(values);
    }

    /** One size for names and values, so that they share a buffer. */
    private static int capacityFor(int count) {
        return Uapi.ETHTOOL_GSTRINGS__DATA + (count + SPARE_NAMES) * Uapi.ETH_GSTRING_LEN;
    }
}
