package io.rdmawatch.flows.report;

import io.rdmawatch.flows.count.Volume;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Optional;

/** The exact values of a volume, as JSON and CSV give them. A time that is not known is empty. */
final class Figures {
    private Figures() {}

    static Optional<BigDecimal> rate(Volume volume) {
        return volume.start() < volume.end()
                ? Optional.of(BigDecimal.valueOf(volume.bytes())
                        .divide(BigDecimal.valueOf(volume.end() - volume.start()), 3, RoundingMode.HALF_EVEN))
                : Optional.empty();
    }

    static String start(Volume volume) {
        return volume.hasTime() ? Instant.ofEpochSecond(volume.start()).toString() : "";
    }

    static String end(Volume volume) {
        return volume.hasTime() ? Instant.ofEpochSecond(volume.end()).toString() : "";
    }
}
