package io.rdmawatch.model.counter;

/** What a counter's file counts. */
public enum CounterUnit {
    BYTES("bytes", 1),
    /** InfiniBand counts data in words of four bytes, at any link width. */
    WORDS("bytes", 4),
    PACKETS("packets", 1),
    REQUESTS("requests", 1),
    EVENTS("events", 1),
    BLOCKS("blocks", 1),
    BITS("bits", 1),
    TICKS("ticks", 1),
    SECONDS("s", 1),
    MILLISECONDS("ms", 1),
    MICROSECONDS("us", 1),
    NONE("", 1);

    /** The unit once the file's value is multiplied by {@link #scale}. */
    public final String label;

    public final int scale;

    CounterUnit(String label, int scale) {
        this.label = label;
        this.scale = scale;
    }
}
