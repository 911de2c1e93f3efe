package io.rdmawatch.model.cable;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A port's bit errors over the time that it was watched. That time stands still over an interval in which the link went down or the
 * counters were cleared, since training makes errors that say nothing about the cable.
 *
 * @param lastStep the latest interval that counted
 * @param errors the intervals within the window that had errors past FEC
 */
public record BitErrorWindow(BitCounts latest, @Nullable BitCounts lastStep, long watchedMillis, List<Errors> errors) {
    /** What NVIDIA's limits are measured over: at 400 Gb/s, a BER of 1e-15 is three errors in this time. */
    public static final Duration LENGTH = Duration.ofMinutes(125);

    /** From and to are in watched time. */
    public record Errors(long from, long to, long effective, long symbol) {}

    public static BitErrorWindow startingAt(BitCounts first) {
        return new BitErrorWindow(first, null, 0, List.of());
    }

    public BitErrorWindow next(BitCounts now, boolean linkStayedUp) {
        BitCounts step = now.since(latest).filter(_ -> linkStayedUp).orElse(null);
        if (step == null) {
            return new BitErrorWindow(now, lastStep, watchedMillis, errors);
        }
        long watched = watchedMillis + step.millis();
        var added = new Errors(
                watchedMillis,
                watched,
                step.effective().orElse(0),
                step.symbol().orElse(0));
        return new BitErrorWindow(
                now,
                step,
                watched,
                List.copyOf(Stream.concat(errors.stream(), Stream.of(added))
                        .filter(each ->
                                (each.effective > 0 || each.symbol > 0) && each.to > watched - LENGTH.toMillis())
                        .toList()));
    }

    /** Whether few errors mean that the link is well, and not just that it has not been watched for long. */
    public boolean isFull() {
        return watchedMillis >= LENGTH.toMillis();
    }

    Optional<SignalQuality.Ratios> sinceClear() {
        return Optional.of(latest).filter(BitCounts::isPossible).map(BitCounts::ratios);
    }

    /** The raw BER is that of the last interval, and the others are over the window. */
    Optional<SignalQuality.Ratios> recent(BerLimits limits) {
        if (lastStep == null) {
            return Optional.empty();
        }
        SignalQuality.Ratios last = lastStep.ratios();
        double bitsPerMilli = (double) lastStep.bits() / lastStep.millis();
        return Optional.of(new SignalQuality.Ratios(
                last.raw(),
                last.effective().map(_ -> ber(Errors::effective, bitsPerMilli, limits.effective())),
                last.symbol().map(_ -> ber(Errors::symbol, bitsPerMilli, limits.symbol())),
                last.rawByLane()));
    }

    private SignalQuality.Ber ber(ToLongFunction<Errors> kind, double bitsPerMilli, Optional<BerLimits.Limit> limit) {
        long count = (long) errors.stream().mapToDouble(kind::applyAsLong).sum();
        // An interval that began before the window counts whole, with all its time.
        long millis = Math.max(
                Math.min(watchedMillis, LENGTH.toMillis()),
                errors.isEmpty() ? 0 : watchedMillis - errors.getFirst().from);
        double allowedBits = bitsPerMilli * Math.max(millis, LENGTH.toMillis());
        return new SignalQuality.Ber(
                count / (bitsPerMilli * millis),
                count,
                millis / 1e3,
                limit.map(known -> new SignalQuality.Limit(known.warning(), known.warning() * allowedBits)));
    }
}
