package io.rdmawatch.source.netdev;

import io.rdmawatch.model.cable.Diagnostics;
import io.rdmawatch.model.cable.Measurement;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.source.netdev.NetdevQueries.EepromPage;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Gathers what a module measures. Every standard has the same units, and a high alarm limit followed by the low one. */
final class ModuleLevels {
    /** -30 dBm. No link runs on less. */
    private static final double DARK_WATTS = 1e-6;

    private final ModuleMemory memory;
    private final int lanes;
    private final EepromPage limits;
    private final int biasFactor;
    private final Map<Quantity, Measurement> measured = new EnumMap<>(Quantity.class);

    /** {@code limits} need not have been fetched: its zeros are no limits. */
    ModuleLevels(ModuleMemory memory, int lanes, EepromPage limits, int biasFactor) {
        this.memory = memory;
        this.lanes = lanes;
        this.limits = limits;
        this.biasFactor = biasFactor;
    }

    /** A temperature or a voltage of exactly zero is one that is not measured. */
    void add(Quantity quantity, EepromPage page, int offset, int limitsOffset) {
        if (quantity.isByLane() || memory.u16(page, offset) != 0) {
            measured.put(
                    quantity,
                    new Measurement(
                            IntStream.range(0, quantity.isByLane() ? lanes : 1)
                                    .mapToDouble(lane -> value(quantity, page, offset + 2 * lane))
                                    .toArray(),
                            Measurement.Limits.of(
                                    value(quantity, limits, limitsOffset + 2), value(quantity, limits, limitsOffset))));
        }
    }

    /** The kernel does not say which lanes a port uses. A link that is up has light on all of its own, so a dark one is spare. */
    Diagnostics diagnostics(boolean linkUp) {
        int fitted = IntStream.rangeClosed(1, lanes)
                .filter(count -> isFitted(count - 1))
                .max()
                .orElse(lanes);
        measured.replaceAll((quantity, all) ->
                quantity.isByLane() ? new Measurement(Arrays.copyOf(all.values(), fitted), all.alarm()) : all);
        Measurement light = measured.get(Quantity.RECEIVE_POWER);
        return Diagnostics.of(linkUp && light != null && light.min() > DARK_WATTS, measured);
    }

    private boolean isFitted(int lane) {
        return measured.entrySet().stream()
                .anyMatch(each -> each.getKey().isByLane() && each.getValue().values()[lane] != 0);
    }

    private double value(Quantity quantity, EepromPage page, int offset) {
        int raw = memory.u16(page, offset);
        return switch (quantity) {
            case TEMPERATURE -> (short) raw / 256.0;
            case VOLTAGE -> raw / 1e4;
            case RECEIVE_POWER, TRANSMIT_POWER -> raw / 1e7;
            case BIAS -> raw * 2 * biasFactor / 1e6;
        };
    }
}
