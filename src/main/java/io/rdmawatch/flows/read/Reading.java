package io.rdmawatch.flows.read;

import io.rdmawatch.flows.count.Volume;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;

/** What reading came across, apart from the traffic. That of several inputs is added up in their order. */
public final class Reading {
    private static final int BAD_ROWS_NAMED = 5;

    /** An input that could not be read to its end. */
    public record Failure(String input, String problem) {}

    private final long[] rows = new long[RowKind.values().length];
    private final List<String> badRows = new ArrayList<>();
    final Set<Gap> gaps = EnumSet.noneOf(Gap.class);
    final Set<String> skipping = new TreeSet<>();
    final List<Failure> failures = new ArrayList<>();
    final List<String> passedOver = new ArrayList<>();
    int inputs;
    private long start = Volume.NONE.start();
    private long end = Volume.NONE.end();

    public long rows(RowKind kind) {
        return rows[kind.ordinal()];
    }

    /** Rows of every kind but the bad. */
    public long records() {
        return LongStream.of(rows).sum() - rows(RowKind.BAD);
    }

    /** The first few, each with its file, line and fault. */
    public List<String> badRows() {
        return List.copyOf(badRows);
    }

    public Set<Gap> gaps() {
        return Collections.unmodifiableSet(gaps);
    }

    /** The interfaces with SKIPDATA records. */
    public List<String> skipping() {
        return List.copyOf(skipping);
    }

    public List<Failure> failures() {
        return List.copyOf(failures);
    }

    /** Files found in a folder that are something other than a flow log. */
    public List<String> passedOver() {
        return List.copyOf(passedOver);
    }

    public int inputs() {
        return inputs;
    }

    /** The time that the records in range cover, as a volume without traffic. */
    public Volume time() {
        return new Volume(0, 0, start, end);
    }

    void count(RowKind kind) {
        rows[kind.ordinal()]++;
    }

    void cover(long from, long to) {
        start = Math.min(start, from);
        end = Math.max(end, to);
    }

    void badRow(String description) {
        count(RowKind.BAD);
        if (badRows.size() < BAD_ROWS_NAMED) {
            badRows.add(description);
        }
    }

    void add(Reading other) {
        Arrays.setAll(rows, i -> rows[i] + other.rows[i]);
        other.badRows.stream().limit(BAD_ROWS_NAMED - badRows.size()).forEach(badRows::add);
        gaps.addAll(other.gaps);
        skipping.addAll(other.skipping);
        failures.addAll(other.failures);
        passedOver.addAll(other.passedOver);
        inputs += other.inputs;
        cover(other.start, other.end);
    }
}
