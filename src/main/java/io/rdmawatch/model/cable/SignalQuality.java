package io.rdmawatch.model.cable;

import java.util.List;
import java.util.Optional;

/**
 * How well one port receives.
 *
 * @param fec the active forward error correction, as the device names it
 * @param recent from the differences between readings; empty until there are two
 * @param sinceClear over all the time since the device's counters were cleared, which may include an earlier cable's: no fault
 */
public record SignalQuality(
        Optional<String> fec, Optional<Ratios> recent, Optional<Ratios> sinceClear, Optional<Histogram> histogram) {

    /**
     * Bit error rates (BER). Each is empty where the device does not count it.
     *
     * @param raw before FEC
     * @param effective after FEC
     * @param symbol after FEC and retransmission: what jobs feel
     * @param rawByLane for each of the port's lanes, or none
     */
    public record Ratios(Optional<Ber> raw, Optional<Ber> effective, Optional<Ber> symbol, List<Double> rawByLane) {
        public Ratios {
            rawByLane = List.copyOf(rawByLane);
        }
    }

    /** So many errors in so many seconds, and that as a share of the bits. */
    public record Ber(double ratio, long errors, double seconds, Optional<Limit> limit) {}

    /** A published limit, and the errors that it allows in the time that it is meant to be measured over. */
    public record Limit(double ratio, double allowedErrors) {}

    /**
     * FEC code words by how many symbols needed correction. The last bin ends at the most that FEC can correct.
     *
     * @param recent whether it counts only since the reading before
     */
    public record Histogram(boolean recent, List<Bin> bins) {
        public Histogram {
            bins = List.copyOf(bins);
        }
    }

    public record Bin(int minErrors, int maxErrors, long codeWords) {}
}
