package io.rdmawatch.source.netdev;

import io.rdmawatch.source.netdev.NetdevQueries.EepromPage;
import io.rdmawatch.source.netdev.NetdevQueries.Netdev;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The parts of a module's EEPROM that have been fetched. Offsets are the standards' own, and all other bytes are zero. */
final class ModuleMemory {
    private static final int PAGE_END = 256;

    private final NetdevQueries kernel;
    private final Netdev netdev;
    private final Map<EepromPage, byte[]> pages = new HashMap<>();

    ModuleMemory(NetdevQueries kernel, Netdev netdev) {
        this.kernel = kernel;
        this.netdev = netdev;
    }

    /** False if the driver reads no modules. */
    boolean fetch(EepromPage page, int first, int last) throws IOException {
        Optional<byte[]> read = kernel.eeprom(netdev, page, first, last - first + 1);
        read.ifPresent(bytes -> System.arraycopy(bytes, 0, bytesOf(page), first, bytes.length));
        return read.isPresent();
    }

    /** For a page that some drivers cannot reach. */
    boolean fetchIfOffered(EepromPage page, int first, int last) {
        try {
            return fetch(page, first, last);
        } catch (IOException _) {
            return false;
        }
    }

    int u8(EepromPage page, int offset) {
        return Byte.toUnsignedInt(bytesOf(page)[offset]);
    }

    int u16(EepromPage page, int offset) {
        return u8(page, offset) << 8 | u8(page, offset + 1);
    }

    boolean bit(EepromPage page, int offset, int bit) {
        return (u8(page, offset) >> bit & 1) == 1;
    }

    String text(int offset, int length) {
        return KernelText.of(Arrays.copyOfRange(bytesOf(EepromPage.BASE), offset, offset + length));
    }

    private byte[] bytesOf(EepromPage page) {
        return pages.computeIfAbsent(page, _ -> new byte[PAGE_END]);
    }
}
