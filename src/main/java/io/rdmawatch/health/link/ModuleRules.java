package io.rdmawatch.health.link;

import io.rdmawatch.health.ModuleAlarm;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cable.BerLimits;
import io.rdmawatch.model.cable.BitErrorWindow;
import io.rdmawatch.model.cable.Measurement;
import io.rdmawatch.model.cable.PortReading;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.cable.SignalQuality;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.finding.FindingKind;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** What one port's registers say is wrong. Each text starts with the port, and each action names a part by its serial number. */
final class ModuleRules {
    /** From NVIDIA's cable validation tool: both together mean a dirty or damaged fibre. */
    private static final double WEAK_LANE_FACTOR = 10;

    private static final double WEAK_LANE_DECIBELS = 2;

    /** Fewer could be ten times another lane's by chance. */
    private static final long MIN_RAW_ERRORS = 1000;

    private ModuleRules() {}

    /** {@code severe} is for what would drain, if register data may. */
    record Fault(String text, String action, boolean severe, double weight) {}

    /**
     * A limit holds over the whole window. Before the link has been watched that long, the errors must already be more than all of it
     * allows: a few errors in a short time are never a rate.
     */
    static Optional<Fault> highBer(LinkEnd end, PortReading port) {
        if (port.errors() == null || port.errors().errors().isEmpty()) {
            return Optional.empty();
        }
        return port.recentRatios()
                .flatMap(ratios -> port.limits()
                        .flatMap(limits -> pastLimit(end, "symbol", ratios.symbol(), limits.symbol())
                                .or(() -> pastLimit(end, "effective", ratios.effective(), limits.effective()))));
    }

    private static Optional<Fault> pastLimit(
            LinkEnd end, String name, Optional<SignalQuality.Ber> measured, Optional<BerLimits.Limit> published) {
        if (measured.isEmpty() || published.isEmpty()) {
            return Optional.empty();
        }
        SignalQuality.Ber ber = measured.get();
        BerLimits.Limit limit = published.get();
        double allowed = ber.limit().orElseThrow().allowedErrors();
        double excess = ber.errors() / allowed;
        String text = end + ": " + name + " BER " + Wording.ratio(ber.ratio()) + ", from "
                + Wording.count(ber.errors(), "error")
                + " in " + Wording.duration(Duration.ofMillis(Math.round(ber.seconds() * 1e3))) + ". The limit of "
                + Wording.ratio(limit.warning()) + " allows " + Wording.count((long) allowed) + " in "
                + Wording.duration(
                        Duration.ofMillis(Math.max(BitErrorWindow.LENGTH.toMillis(), Math.round(ber.seconds() * 1e3))))
                + ".";
        return Optional.of(new Fault(
                        text, FindingKind.HIGH_BER.action(), excess > limit.error() / limit.warning(), excess))
                .filter(_ -> excess > 1);
    }

    static Optional<Fault> alarm(LinkEnd end, PortReading port, Supplier<String> farPart) {
        return Optional.ofNullable(port.module())
                .flatMap(module -> ModuleAlarm.of(module, port.link().rate() != null, seatOf(end, farPart)))
                .map(alarm -> new Fault(end + ": " + alarm.text() + ".", alarm.action(), true, alarm.quantities()));
    }

    static Optional<Fault> weakLane(LinkEnd end, PortReading port, Supplier<String> farPart) {
        Transceiver module = port.module();
        Measurement light = module == null
                ? null
                : module.diagnostics().ofPort(Quantity.RECEIVE_POWER).orElse(null);
        if (module == null
                || light == null
                || Quantity.dbm(light.max()) - Quantity.dbm(light.min()) <= WEAK_LANE_DECIBELS) {
            return Optional.empty();
        }
        List<Double> bers = port.recentRatios()
                .filter(ratios -> ratios.raw()
                        .filter(raw -> raw.errors() >= MIN_RAW_ERRORS)
                        .isPresent())
                .map(SignalQuality.Ratios::rawByLane)
                .orElse(List.of());
        if (bers.size() != light.values().length) {
            return Optional.empty();
        }
        List<Double> worstFirst =
                bers.stream().sorted(Comparator.reverseOrder()).toList();
        int lane = bers.indexOf(worstFirst.getFirst());
        double below = Quantity.dbm(light.max()) - Quantity.dbm(light.values()[lane]);
        if (below <= WEAK_LANE_DECIBELS || worstFirst.getFirst() < WEAK_LANE_FACTOR * worstFirst.get(1)) {
            return Optional.empty();
        }
        String text = String.format(
                Locale.ROOT,
                "%s: lane %d receives %s, which is %.1f dB less than the best lane. Its raw BER is %s, and the next worst lane's %s.",
                end,
                lane,
                Quantity.RECEIVE_POWER.format(light.values()[lane]),
                below,
                Wording.ratio(worstFirst.getFirst()),
                Wording.ratio(worstFirst.get(1)));
        String action = module.kind().isOnePiece()
                ? "Replace " + module.title() + "."
                : ModuleAlarm.cleanOrReplace(module, seatOf(end, farPart));
        return Optional.of(new Fault(text, action, false, below));
    }

    private static ModuleAlarm.Seat seatOf(LinkEnd end, Supplier<String> farPart) {
        return new ModuleAlarm.Seat(end.toString(), end.wholeDevice().toString(), farPart);
    }
}
