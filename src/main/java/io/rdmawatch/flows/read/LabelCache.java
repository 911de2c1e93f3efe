package io.rdmawatch.flows.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rdmawatch.flows.count.Tally;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Spares one thread a string and a lock for each id that it has seen lately. */
final class LabelCache {
    private static final int SLOT_BITS = 13;

    private final Tally tally;
    private final byte[] @Nullable [] ids = new byte[1 << SLOT_BITS][];
    private final int[] numbers = new int[ids.length];

    LabelCache(Tally tally) {
        this.tally = tally;
    }

    int numberOf(byte[] bytes, int from, int to) {
        // Ids differ most at their end.
        long tail = to - from >= Long.BYTES ? Words.at(bytes, to - Long.BYTES) : bytes[to - 1];
        int slot = (int) ((tail * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - SLOT_BITS));
        byte[] id = ids[slot];
        if (id == null || !Arrays.equals(id, 0, id.length, bytes, from, to)) {
            ids[slot] = Arrays.copyOfRange(bytes, from, to);
            numbers[slot] = tally.label(new String(bytes, from, to - from, UTF_8)
                    .replace('\u00a0', ' ')
                    .strip()
                    .toLowerCase(Locale.ROOT));
        }
        return numbers[slot];
    }
}
