package io.rdmawatch.model.cable;

import io.rdmawatch.model.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * How far one end is from its nearest limit. It ranks cables, and no finding rests on it.
 *
 * @param ratio 1 for ample, 0 at the limit, and down to -1 past it
 * @param limitedBy the reading that gives it, such as {@code receive power -7.9 dBm}
 * @param at the {@link CablePort#brief} of that end
 */
public record Margin(double ratio, String limitedBy, String at) {
    private static final double AMPLE_CELSIUS = 20;
    private static final double AMPLE_DECIBELS = 5;
    private static final double AMPLE_DECADES = 4;

    /** About what Reed-Solomon FEC can still correct. */
    private static final double MAX_RAW_BER = 2e-4;

    /** The text is made only for the least of them. */
    private record Candidate(double ratio, Supplier<String> text) {}

    /** Empty if nothing with a limit was measured. */
    public static Optional<Margin> of(CableEnd end) {
        var all = new ArrayList<Candidate>();
        end.module().ifPresent(module -> {
            for (Quantity quantity : Quantity.values()) {
                module.diagnostics().ofPort(quantity).ifPresent(measured -> addModule(quantity, measured, all));
            }
        });
        end.signal().flatMap(SignalQuality::recent).ifPresent(ratios -> addRatios(ratios, all));
        end.signal()
                .flatMap(SignalQuality::histogram)
                .filter(SignalQuality.Histogram::recent)
                .ifPresent(histogram -> addHistogram(histogram.bins(), all));
        return all.stream()
                .min(Comparator.comparingDouble(Candidate::ratio))
                .map(least -> new Margin(
                        Math.round(Math.clamp(least.ratio(), -1, 1) * 1e3) / 1e3,
                        least.text().get(),
                        end.port().brief()));
    }

    private static void addModule(Quantity quantity, Measurement measured, List<Candidate> all) {
        measured.alarm().ifPresent(alarm -> {
            for (double value : measured.values()) {
                double ratio = switch (quantity) {
                    case TEMPERATURE -> Math.min(alarm.high() - value, value - alarm.low()) / AMPLE_CELSIUS;
                    // Light fades; too much of it counts only once it is past the limit.
                    case RECEIVE_POWER, TRANSMIT_POWER ->
                        (value > alarm.high()
                                        ? Quantity.dbm(alarm.high()) - Quantity.dbm(value)
                                        : Quantity.dbm(value) - Quantity.dbm(alarm.low()))
                                / AMPLE_DECIBELS;
                    // These sit anywhere in their range by design.
                    case VOLTAGE, BIAS -> alarm.contains(value) ? Double.MAX_VALUE : -1;
                };
                all.add(new Candidate(ratio, () -> quantity.noun + " " + quantity.format(value)));
            }
        });
    }

    private static void addRatios(SignalQuality.Ratios ratios, List<Candidate> all) {
        ratios.raw()
                .ifPresent(raw -> all.add(new Candidate(
                        Math.max(0, Math.log10(MAX_RAW_BER / raw.ratio()) / AMPLE_DECADES),
                        () -> "raw BER " + Wording.ratio(raw.ratio()))));
        ratios.effective().ifPresent(ber -> addLimited("effective", ber, all));
        ratios.symbol().ifPresent(ber -> addLimited("symbol", ber, all));
    }

    private static void addLimited(String name, SignalQuality.Ber ber, List<Candidate> all) {
        ber.limit()
                .filter(_ -> ber.errors() > 0)
                .ifPresent(limit -> all.add(new Candidate(
                        1 - ber.errors() / limit.allowedErrors(), () -> name + " BER " + Wording.ratio(ber.ratio()))));
    }

    /** A link that uses a third of what FEC can correct is well. */
    private static void addHistogram(List<SignalQuality.Bin> bins, List<Candidate> all) {
        int used = bins.stream()
                .filter(bin -> bin.codeWords() > 0)
                .mapToInt(SignalQuality.Bin::minErrors)
                .max()
                .orElse(0);
        int correctable =
                bins.stream().mapToInt(SignalQuality.Bin::maxErrors).max().orElse(0);
        if (used > 0 && correctable >= used) {
            all.add(new Candidate(
                    1.5 * (correctable - used) / correctable, () -> "FEC bin " + used + " of " + correctable));
        }
    }
}
