package io.rdmawatch.model.cable;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * What a port's receiver has counted since it was cleared, or between two readings. All are unsigned.
 *
 * @param raw errors on each lane before FEC; none where the device does not count them
 * @param effective errors after FEC
 * @param symbol errors after FEC and retransmission
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared, and there is one for each port of the fabric.
public record BitCounts(long millis, long bits, long[] raw, OptionalLong effective, OptionalLong symbol) {
    /** Empty if they were cleared in between, or if no bit came. */
    Optional<BitCounts> since(BitCounts earlier) {
        if (raw.length != earlier.raw.length) {
            return Optional.empty();
        }
        long[] lanes = new long[raw.length];
        Arrays.setAll(lanes, lane -> raw[lane] - earlier.raw[lane]);
        var step = new BitCounts(
                millis - earlier.millis,
                bits - earlier.bits,
                lanes,
                minus(effective, earlier.effective),
                minus(symbol, earlier.symbol));
        return Optional.of(step).filter(_ -> step.bits > 0 && step.isPossible());
    }

    /** Whether time has passed, and no count is below zero or above that of the bits. */
    boolean isPossible() {
        return millis > 0
                && bits != 0
                && Stream.of(Arrays.stream(raw), effective.stream(), symbol.stream())
                        .flatMapToLong(counts -> counts)
                        .allMatch(count ->
                                count >= 0 && count < Long.MAX_VALUE >> 8 && Long.compareUnsigned(count, bits) <= 0);
    }

    /** Whether an error has got past FEC since then. */
    public boolean hasErrorsSince(BitCounts earlier) {
        return !effective.equals(earlier.effective) || !symbol.equals(earlier.symbol);
    }

    SignalQuality.Ratios ratios() {
        return new SignalQuality.Ratios(
                raw.length == 0
                        ? Optional.empty()
                        : Optional.of(ber(Arrays.stream(raw).sum())),
                effective.stream().mapToObj(this::ber).findFirst(),
                symbol.stream().mapToObj(this::ber).findFirst(),
                Arrays.stream(raw)
                        .mapToObj(errors -> shareOfBits(errors) * raw.length)
                        .toList());
    }

    private SignalQuality.Ber ber(long errors) {
        return new SignalQuality.Ber(shareOfBits(errors), errors, millis / 1e3, Optional.empty());
    }

    private double shareOfBits(long errors) {
        return errors / (bits < 0 ? bits + 0x1p64 : bits);
    }

    private static OptionalLong minus(OptionalLong now, OptionalLong earlier) {
        return now.isPresent() && earlier.isPresent()
                ? OptionalLong.of(now.getAsLong() - earlier.getAsLong())
                : OptionalLong.empty();
    }
}
