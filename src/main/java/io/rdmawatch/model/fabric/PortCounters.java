package io.rdmawatch.model.fabric;

/** The counters of one sweep, by {@link Topology} row: a column for each counter, and masks of what was read. */
public final class PortCounters {
    private final long[][] columns;
    private final int[] present;
    private final int[] saturated;

    private PortCounters(Builder builder) {
        columns = builder.columns;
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
        long[] column = columns[counter.ordinal()];
        if (!has(row, counter)) {
            throw new IllegalArgumentException(counter + " was not read in row " + row);
        }
        return column[row];
    }

    /** Whether the counter is stuck at its ceiling, where "no increase" proves nothing. */
    public boolean isSaturated(int row, FabricCounter counter) {
        return (saturated[row] & bit(counter)) != 0;
    }

    public boolean hasSaturated(int row) {
        return saturated[row] != 0;
    }

    private static int bit(FabricCounter counter) {
        return 1 << counter.ordinal();
    }

    /** Filled by one thread at a time, and not touched after {@link #build}. */
    public static final class Builder {
        private final long[][] columns = new long[FabricCounter.ALL.size()][0];
        private final int[] present;
        private final int[] saturated;

        public Builder(int rows) {
            present = new int[rows];
            saturated = new int[rows];
        }

        /** Stores a value that came from a field of the given width. */
        public void set(int row, FabricCounter counter, long value, int bits) {
            long[] column = columns[counter.ordinal()];
            if (column.length == 0) {
                column = new long[present.length];
                columns[counter.ordinal()] = column;
            }
            column[row] = value;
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
