package io.rdmawatch.model.fabric;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.WireName;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

public record LinkRate(int lanes, LinkSpeed speed) {
    private static final Pattern WRITTEN = Pattern.compile("(1|2|4|8|12)X[ -]?(\\w++)");

    public double dataBytesPerSecond() {
        return Math.rint(lanes * speed.dataGbps * 1e9 / 8);
    }

    public double signalBytesPerSecond() {
        return lanes * speed.signalGbps * 1e9 / 8;
    }

    /** As the InfiniBand tools print it: {@code 4x NDR}. */
    @Override
    public String toString() {
        return lanes + "x " + speed;
    }

    /** The rate that sysfs gives, so that a host and a switch allow one link the same errors. */
    public double nominalGigabits() {
        return lanes
                * switch (speed) {
                    case SDR, DDR, QDR -> speed.signalGbps;
                    case FDR -> 14;
                    default -> speed.dataGbps;
                };
    }

    /** Reads {@code 4xNDR} or {@code 4x NDR}, in any case. */
    public static Optional<LinkRate> parse(String text) {
        Matcher parts = WRITTEN.matcher(text.strip().toUpperCase(Locale.ROOT));
        return parts.matches()
                ? Optional.ofNullable(parse(
                        OptionalInt.of(Integer.parseInt(requireNonNull(parts.group(1)))),
                        Optional.ofNullable(parts.group(2))))
                : Optional.empty();
    }

    /** Null without both, or for a speed that this release does not know. */
    public static @Nullable LinkRate parse(OptionalInt lanes, Optional<String> speed) {
        return speed.filter(_ -> lanes.isPresent())
                .flatMap(word -> WireName.parse(LinkSpeed.class, word))
                .map(known -> new LinkRate(lanes.getAsInt(), known))
                .orElse(null);
    }
}
