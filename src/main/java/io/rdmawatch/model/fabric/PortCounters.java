package io.rdmawatch.model.fabric;

import java.util.Arrays;

/** The counters of one sweep, by {@link Topology} row: a column for each counter, and masks of what was read. */
public final class PortCounters {
    /** A column is kept in pages, and a page of zeros is left empty: most error counters of most ports are zero. */
    private static final int PAGE_ROWS = 128;

    private static final long[] ZEROS = {};

    private final long[][] pages;
    private final int[] present;
    private final int[] saturated;

    private PortCounters(Builder builder) {
        pages = builder.pages;
        present = builder.present;
        saturated = builder.saturated;
    }

    public boolean has(int row, FabricCounter counter) {
        return (present[row] & bit(counter)) != 0;
    }

    public boolean hasAny(int row) {
        return present[row] != 0;
    }

    /** The unsigned value, which must have been read. */
    public long get(int row, FabricCounter counter) {
        if (!has(row, counter)) {
            throw new IllegalArgumentException(counter + " was not read in row " + row);
        }
        long[] page = pages[pageOf(row, counter, present.length)];
        return page.length == 0 ? 0 : page[row % PAGE_ROWS];
    }

    /** Whether the counter is stuck at its ceiling, where "no increase" proves nothing. */
    public boolean isSaturated(int row, FabricCounter counter) {
        return (saturated[row] & bit(counter)) != 0;
    }

    public boolean hasSaturated(int row) {
        return saturated[row] != 0;
    }

    /** One row, as row 0 of a set of its own. */
    public PortCounters only(int row) {
        if (present.length == 1) {
            return this;
        }
        var one = new Builder(1);
        FabricCounter.ALL.stream()
                .filter(counter -> has(row, counter))
                .forEach(counter -> one.set(0, counter, get(row, counter), Long.SIZE));
        one.saturated[0] = saturated[row];
        return one.build();
    }

    private static int pageOf(int row, FabricCounter counter, int rows) {
        return counter.ordinal() * (rows / PAGE_ROWS + 1) + row / PAGE_ROWS;
    }

    private static int bit(FabricCounter counter) {
        return 1 << counter.ordinal();
    }

    /** Filled by one thread at a time, and not touched after {@link #build}. */
    public static final class Builder {
        private final long[][] pages;
        private final int[] present;
        private final int[] saturated;

        public Builder(int rows) {
            pages = new long[FabricCounter.ALL.size() * (rows / PAGE_ROWS + 1)][];
            Arrays.fill(pages, ZEROS);
            present = new int[rows];
            saturated = new int[rows];
        }

        /** Stores a value that came from a field of the given width. */
        public void set(int row, FabricCounter counter, long value, int bits) {
            int page = pageOf(row, counter, present.length);
            if (value != 0 && pages[page].length == 0) {
                pages[page] = new long[Math.min(PAGE_ROWS, present.length)];
            }
            if (pages[page].length > 0) {
                pages[page][row % PAGE_ROWS] = value;
            }
            present[row] |= bit(counter);
            boolean full = value == -1L >>> (Long.SIZE - bits);
            saturated[row] = full ? saturated[row] | bit(counter) : saturated[row] & ~bit(counter);
        }

        public void forget(int row) {
            present[row] = 0;
            saturated[row] = 0;
        }

        public PortCounters build() {
            return new PortCounters(this);
        }
    }
}
