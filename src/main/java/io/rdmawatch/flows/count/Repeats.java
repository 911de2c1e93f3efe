package io.rdmawatch.flows.count;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records that came more than once, exactly and in bounded memory. Records are dealt into piles by their
 * hash, so that copies meet; full blocks of a pile wait in a temporary file; and the piles are compared one by one.
 */
final class Repeats implements AutoCloseable {
    interface Listener {
        void repeated(int row, long packets, long bytes);
    }

    private static final int PILE_BITS = 8;
    private static final int RECORD_BYTES = Integer.BYTES + 3 * Long.BYTES;
    private static final int BLOCK_RECORDS = 1024;

    /** A block starts with the position of the pile's previous one. */
    private static final int BLOCK_BYTES = Long.BYTES + BLOCK_RECORDS * RECORD_BYTES;

    private static final int SEARCHERS = 4;
    private static final long NO_BLOCK = -1;

    /** A larger pile is compared in several passes, each over a share of the hashes. */
    private static final int RECORDS_A_PASS = 1 << 18;

    private final Path folder;
    private final ByteBuffer[] piles = new ByteBuffer[1 << PILE_BITS];
    private final long[] blocksOfPile = new long[piles.length];
    private @Nullable FileChannel file;
    private long fileSize;

    Repeats(Path folder) {
        this.folder = folder;
        ByteBuffer all = ByteBuffer.allocateDirect(piles.length * BLOCK_BYTES);
        Arrays.setAll(
                piles,
                i -> all.slice(i * BLOCK_BYTES, BLOCK_BYTES)
                        .order(ByteOrder.nativeOrder())
                        .putLong(NO_BLOCK));
    }

    void add(int row, long window, long packets, long bytes) throws IOException {
        int pile = (int) (hash(row, window, packets, bytes) >>> (Long.SIZE - PILE_BITS));
        ByteBuffer block =
                piles[pile].putInt(row).putLong(window).putLong(packets).putLong(bytes);
        if (!block.hasRemaining()) {
            long position = fileSize;
            for (block.flip(); block.hasRemaining(); ) {
                fileSize += file().write(block, fileSize);
            }
            block.clear().putLong(position);
            blocksOfPile[pile]++;
        }
    }

    /** Tells of every copy after a record's first, from several threads. */
    void find(Listener listener) {
        IntStream.range(0, SEARCHERS).parallel().forEach(first -> {
            try {
                find(first, listener);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private void find(int firstPile, Listener listener) throws IOException {
        ByteBuffer stored = ByteBuffer.allocateDirect(BLOCK_BYTES).order(ByteOrder.nativeOrder());
        var seen = new Seen();
        for (int pile = firstPile; pile < piles.length; pile += SEARCHERS) {
            int passes = (int) (blocksOfPile[pile] * BLOCK_RECORDS / RECORDS_A_PASS) + 1;
            for (int pass = 0; pass < passes; pass++) {
                seen.clear();
                long previous = compare(piles[pile], pass, passes, seen, listener);
                while (previous != NO_BLOCK) {
                    previous = compare(load(previous, stored), pass, passes, seen, listener);
                }
            }
        }
    }

    private static long compare(ByteBuffer block, int pass, int passes, Seen seen, Listener listener) {
        for (int at = Long.BYTES; at < block.position(); at += RECORD_BYTES) {
            int row = block.getInt(at);
            long window = block.getLong(at + Integer.BYTES);
            long packets = block.getLong(at + Integer.BYTES + Long.BYTES);
            long bytes = block.getLong(at + Integer.BYTES + 2 * Long.BYTES);
            boolean inThisPass = passes == 1 || (hash(row, window, packets, bytes) >>> Integer.SIZE) % passes == pass;
            if (inThisPass && !seen.add(row, window, packets, bytes)) {
                listener.repeated(row, packets, bytes);
            }
        }
        return block.getLong(0);
    }

    private ByteBuffer load(long position, ByteBuffer block) throws IOException {
        for (block.clear(); block.hasRemaining(); ) {
            if (file().read(block, position + block.position()) < 0) {
                throw new IOException("the temporary file was cut short");
            }
        }
        return block;
    }

    /** Unlinked as it is opened, so that no way of ending leaves it behind. */
    private FileChannel file() throws IOException {
        if (file == null) {
            file = FileChannel.open(
                    Files.createTempFile(folder, "rdmawatch-flows", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return file;
    }

    private static long hash(long row, long window, long packets, long bytes) {
        return Hash.of(window, bytes, (packets << Integer.SIZE) ^ row);
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    /** A set of records. */
    private static final class Seen {
        private static final int WIDTH = 4;

        private long[] records = new long[1024];

        /** Open addressing; each slot holds the end of a record. */
        private int[] slots = new int[records.length];

        private int end;

        void clear() {
            Arrays.fill(slots, 0);
            end = 0;
        }

        boolean add(long row, long window, long packets, long bytes) {
            int slot = slotOf(row, window, packets, bytes);
            if (slots[slot] != 0) {
                return false;
            }
            records[end++] = row;
            records[end++] = window;
            records[end++] = packets;
            records[end++] = bytes;
            slots[slot] = end;
            if (end == records.length) {
                records = Arrays.copyOf(records, end * 2);
                slots = new int[records.length];
                for (int at = 0; at < end; at += WIDTH) {
                    slots[slotOf(records[at], records[at + 1], records[at + 2], records[at + 3])] = at + WIDTH;
                }
            }
            return true;
        }

        private int slotOf(long row, long window, long packets, long bytes) {
            int slot = (int) hash(row, window, packets, bytes) & (slots.length - 1);
            for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
                int at = slots[slot] - WIDTH;
                if (records[at] == row
                        && records[at + 1] == window
                        && records[at + 2] == packets
                        && records[at + 3] == bytes) {
                    break;
                }
            }
            return slot;
        }
    }
}
