package io.rdmawatch.platform.process;

import java.util.function.LongSupplier;

/**
 * Keeps a long-running process near the size of what it holds. The serial collector grows its old generation up to the
 * JVM's limit, a quarter of the machine, before it collects it. A fixed limit would not do: one agent holds 5 MB, another 100.
 */
public final class HeapTrimmer {
    private static final long MIN_GROWTH_BYTES = 4L << 20;

    private final LongSupplier heapBytes;
    private final Runnable collect;
    private long trimmedTo;

    HeapTrimmer(LongSupplier heapBytes, Runnable collect) {
        this.heapBytes = heapBytes;
        this.collect = collect;
    }

    public static HeapTrimmer ofThisProcess() {
        return ofThisProcess(0);
    }

    /** One that leaves a heap of up to that size alone. */
    public static HeapTrimmer ofThisProcess(long smallBytes) {
        return new HeapTrimmer(() -> Math.max(0, Runtime.getRuntime().totalMemory() - smallBytes), System::gc);
    }

    /** Collects if the heap has grown by a tenth since the last time. */
    public void trim() {
        if (heapBytes.getAsLong() - trimmedTo > Math.max(MIN_GROWTH_BYTES, trimmedTo / 10)) {
            collect.run();
            trimmedTo = heapBytes.getAsLong();
        }
    }
}
