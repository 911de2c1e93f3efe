package io.rdmawatch.model.cable;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a module measures. Passive copper measures nothing.
 *
 * @param portLanes whether the lanes are those of this port, in its order. If not, they are all the module's, of which some may be
 *     unused or another port's, and none is judged
 */
public record Diagnostics(
        boolean portLanes,
        Optional<Measurement> temperatureCelsius,
        Optional<Measurement> voltageVolts,
        Optional<Measurement> receivePowerWatts,
        Optional<Measurement> transmitPowerWatts,
        Optional<Measurement> biasAmperes) {
    public static final Diagnostics NONE = of(false, Map.of());

    public static Diagnostics of(boolean portLanes, Map<Quantity, Measurement> measured) {
        return new Diagnostics(
                portLanes,
                Optional.ofNullable(measured.get(Quantity.TEMPERATURE)),
                Optional.ofNullable(measured.get(Quantity.VOLTAGE)),
                Optional.ofNullable(measured.get(Quantity.RECEIVE_POWER)),
                Optional.ofNullable(measured.get(Quantity.TRANSMIT_POWER)),
                Optional.ofNullable(measured.get(Quantity.BIAS)));
    }

    public Optional<Measurement> get(Quantity quantity) {
        return switch (quantity) {
            case TEMPERATURE -> temperatureCelsius;
            case VOLTAGE -> voltageVolts;
            case RECEIVE_POWER -> receivePowerWatts;
            case TRANSMIT_POWER -> transmitPowerWatts;
            case BIAS -> biasAmperes;
        };
    }

    /** The same, but empty for lanes that may not be this port's. */
    public Optional<Measurement> ofPort(Quantity quantity) {
        return portLanes || !quantity.isByLane() ? get(quantity) : Optional.empty();
    }

    /** Whether a value that is known to be this port's is outside the module's limits. */
    public boolean hasAlarm() {
        return Stream.of(Quantity.values())
                .flatMap(quantity -> ofPort(quantity).stream())
                .anyMatch(Measurement::isAlarming);
    }
}
