package io.rdmawatch.health;

import io.rdmawatch.model.cable.Measurement;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.cable.Transceiver;
import java.util.EnumMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A module's readings that are outside its own alarm limits, on the fabric or in this host.
 *
 * @param text starts with the module, and has no full stop
 * @param quantities how many are outside
 */
public record ModuleAlarm(String text, String action, int quantities) {
    /**
     * Where a module is, in words.
     *
     * @param farPart what sends it light
     */
    public record Seat(String port, String device, Supplier<String> farPart) {}

    /** Lanes count only while the link is up, since they are dark by right while it is down. */
    public static Optional<ModuleAlarm> of(Transceiver module, boolean linkUp, Seat seat) {
        var outside = new EnumMap<Quantity, String>(Quantity.class);
        for (Quantity quantity : Quantity.values()) {
            module.diagnostics()
                    .ofPort(quantity)
                    .filter(_ -> linkUp || !quantity.isByLane())
                    .flatMap(measured -> pastAlarm(quantity, measured))
                    .ifPresent(text -> outside.put(quantity, text));
        }
        return outside.isEmpty()
                ? Optional.empty()
                : Optional.of(new ModuleAlarm(
                        module.title() + " reports " + String.join("; ", outside.values()),
                        actionFor(outside.keySet(), module, seat),
                        outside.size()));
    }

    /** What a port receives comes through the fibre from the other end's lasers. */
    public static String cleanOrReplace(Transceiver module, Seat seat) {
        return "Clean the fibre's connectors, first at " + module.title() + " in " + seat.port
                + ". If the light does not change, replace the fibre, and then " + seat.farPart.get()
                + ", which sends it.";
    }

    private static String actionFor(Set<Quantity> outside, Transceiver module, Seat seat) {
        String part = module.title() + " in " + seat.port;
        if (outside.contains(Quantity.TEMPERATURE)) {
            return "Check the airflow and the fans at " + seat.device + ". If they are well, replace " + part + ".";
        }
        if (!outside.equals(Set.of(Quantity.RECEIVE_POWER)) || module.kind().isOnePiece()) {
            return "Replace " + part + ".";
        }
        Measurement light = module.diagnostics().receivePowerWatts().orElseThrow();
        return light.min() < light.alarm().orElseThrow().low()
                ? cleanOrReplace(module, seat)
                : "Too much light arrives. Check that " + seat.farPart.get()
                        + " is of the same kind, and replace it if it is.";
    }

    private static Optional<String> pastAlarm(Quantity quantity, Measurement measured) {
        Measurement.Limits alarm = measured.alarm().orElse(null);
        double[] values = measured.values();
        for (int lane = 0; alarm != null && lane < values.length; lane++) {
            if (!alarm.contains(values[lane])) {
                boolean high = values[lane] > alarm.high();
                return Optional.of(quantity.noun + " " + quantity.format(values[lane])
                        + (quantity.isByLane() ? " on lane " + lane : "") + (high ? ", above" : ", below")
                        + " its alarm limit of " + quantity.format(high ? alarm.high() : alarm.low()));
            }
        }
        return Optional.empty();
    }
}
