package io.rdmawatch.model.cable;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A port's FEC histogram as it was last read, and what it gained since the reading before. Empty bins at the end take no room. */
public final class FecHistogram {
    /** The symbol errors of the code words that one bin counts. */
    public record Range(int min, int max) {}

    private final List<Range> ranges;
    private final long[] totals;
    private final long @Nullable [] gained;

    /** {@code earlier} is null if there is none to compare with. */
    public FecHistogram(List<Range> ranges, long[] totals, @Nullable FecHistogram earlier) {
        this.ranges = ranges;
        this.totals = trimmed(totals);
        long[] increase = new long[ranges.size()];
        Arrays.setAll(increase, bin -> earlier == null ? -1 : at(totals, bin) - at(earlier.totals, bin));
        this.gained = Arrays.stream(increase).allMatch(count -> count >= 0) ? trimmed(increase) : null;
    }

    public List<Range> ranges() {
        return ranges;
    }

    SignalQuality.Histogram shown() {
        long[] counts = gained == null ? totals : gained;
        return new SignalQuality.Histogram(
                gained != null,
                IntStream.range(0, ranges.size())
                        .mapToObj(
                                bin -> new SignalQuality.Bin(ranges.get(bin).min, ranges.get(bin).max, at(counts, bin)))
                        .toList());
    }

    private static long at(long[] counts, int bin) {
        return bin < counts.length ? counts[bin] : 0;
    }

    private static long[] trimmed(long[] counts) {
        int length = counts.length;
        while (length > 0 && counts[length - 1] == 0) {
            length--;
        }
        return Arrays.copyOf(counts, length);
    }
}
