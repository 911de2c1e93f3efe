package io.rdmawatch.source.fabric.registers;

import io.rdmawatch.model.cable.Diagnostics;
import io.rdmawatch.model.cable.Measurement;
import io.rdmawatch.model.cable.ModuleCodes;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.source.mad.RegisterField;
import java.util.EnumMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** PDDR's page 3, in which the firmware has already decoded the module's EEPROM. */
final class ModulePage {
    private static final int ACTIVE_CABLE = 1;
    private static final int OPTICAL_MODULE = 2;
    private static final int PASSIVE_COPPER = 3;
    private static final int UNPLUGGED = 4;
    private static final int MODULE_LANES = 8;
    private static final Set<Integer> CMIS_FORMS = Set.of(5, 6, 7, 8, 10);

    private final byte[] mad;

    ModulePage(byte[] response) {
        this.mad = response.clone();
    }

    boolean isUnplugged() {
        return RegisterField.CABLE_TYPE.getInt(mad) == UNPLUGGED;
    }

    /** Whether reading it in both units can tell which of them the firmware gives. */
    boolean showsPowerUnit() {
        return isOptical() && highReceiveLimit() != 0;
    }

    DeviceMemory.PowerUnit unitBeside(ModulePage inDbm) {
        if (!inDbm.serialNumber().equals(serialNumber()) || !inDbm.isOptical()) {
            return DeviceMemory.PowerUnit.UNKNOWN;
        }
        return inDbm.highReceiveLimit() == highReceiveLimit()
                ? DeviceMemory.PowerUnit.WHOLE_DBM
                : DeviceMemory.PowerUnit.MICROWATTS;
    }

    /**
     * Null if there is no module, or the firmware has not read it yet.
     *
     * @param shared gives the copy of equal limits that is kept
     */
    @Nullable
    Transceiver module(
            DeviceMemory.PowerUnit unit,
            PortPages.@Nullable LaneMap lanes,
            UnaryOperator<Optional<Measurement.Limits>> shared) {
        String partNumber = RegisterField.Text.PART_NUMBER.get(mad);
        if (isUnplugged() || (partNumber.isEmpty() && serialNumber().isEmpty())) {
            return null;
        }
        var measured = new EnumMap<Quantity, Measurement>(Quantity.class);
        for (Quantity quantity : Quantity.values()) {
            layoutOf(quantity, unit, lanes)
                    .filter(layout -> isMeasured(quantity, layout))
                    .ifPresent(layout -> measured.put(quantity, measure(layout, shared)));
        }
        long firmware = RegisterField.MODULE_FIRMWARE.get(mad, 0);
        return new Transceiver(
                RegisterField.Text.VENDOR.get(mad),
                partNumber,
                serialNumber(),
                RegisterField.Text.REVISION.get(mad),
                firmware == 0 ? "" : (firmware >> 24) + "." + (firmware >> 16 & 0xFF) + "." + (firmware & 0xFFFF),
                kind(),
                meters(),
                Diagnostics.of(lanes != null, measured));
    }

    /** {@code monitor} is its bit among those that say what the module measures. */
    private record Layout(
            RegisterField values, RegisterField limits, int monitor, List<Integer> lanes, IntToDoubleFunction scale) {}

    private Optional<Layout> layoutOf(Quantity quantity, DeviceMemory.PowerUnit unit, PortPages.@Nullable LaneMap map) {
        List<Integer> all = IntStream.range(0, MODULE_LANES).boxed().toList();
        List<Integer> transmit = map == null ? all : map.transmit();
        List<Integer> receive = map == null ? all : map.receive();
        Optional<IntToDoubleFunction> watts = switch (unit) {
            case UNKNOWN -> Optional.empty();
            case MICROWATTS -> Optional.of(raw -> raw / 1e6);
            case WHOLE_DBM -> Optional.of(raw -> Quantity.watts(Math.clamp((short) raw, -40, 40)));
        };
        int biasMicroamperes = 2 << RegisterField.BIAS_SCALE.getInt(mad);
        return switch (quantity) {
            case TEMPERATURE ->
                Optional.of(new Layout(
                        RegisterField.MODULE_TEMPERATURE,
                        RegisterField.TEMPERATURE_LIMITS,
                        0,
                        List.of(0),
                        raw -> (short) raw / 256.0));
            case VOLTAGE ->
                Optional.of(new Layout(
                        RegisterField.VOLTAGE, RegisterField.VOLTAGE_LIMITS, 1, List.of(0), raw -> raw / 1e4));
            case TRANSMIT_POWER ->
                watts.map(scale -> new Layout(
                        RegisterField.TRANSMIT_POWER, RegisterField.TRANSMIT_POWER_LIMITS, 2, transmit, scale));
            case RECEIVE_POWER ->
                watts.map(scale ->
                        new Layout(RegisterField.RECEIVE_POWER, RegisterField.RECEIVE_POWER_LIMITS, 3, receive, scale));
            case BIAS ->
                Optional.of(new Layout(
                        RegisterField.BIAS,
                        RegisterField.BIAS_LIMITS,
                        4,
                        transmit,
                        raw -> raw * biasMicroamperes / 1e6));
        };
    }

    /** Old firmware leaves the mask at 0. Zeros on all lanes then mean "not measured", as 0 degrees or volts always do. */
    private boolean isMeasured(Quantity quantity, Layout layout) {
        int monitors = RegisterField.MONITORS.getInt(mad);
        boolean hasValue = IntStream.range(0, quantity.isByLane() ? MODULE_LANES : 1)
                .anyMatch(lane -> layout.values.get(mad, lane) != 0);
        boolean listed = (monitors >> layout.monitor & 1) == 1;
        return quantity.isByLane()
                ? isOptical() && (monitors == 0 ? hasValue : listed)
                : kind() != Transceiver.Kind.PASSIVE_COPPER && hasValue && (monitors == 0 || listed);
    }

    private Measurement measure(Layout layout, UnaryOperator<Optional<Measurement.Limits>> shared) {
        return new Measurement(
                layout.lanes.stream()
                        .mapToDouble(lane -> layout.scale.applyAsDouble((int) layout.values.get(mad, lane)))
                        .toArray(),
                shared.apply(Measurement.Limits.of(
                        layout.scale.applyAsDouble((int) layout.limits.get(mad, 1)),
                        layout.scale.applyAsDouble((int) layout.limits.get(mad, 0)))));
    }

    private Transceiver.Kind kind() {
        int technology = RegisterField.TECHNOLOGY.getInt(mad);
        return switch (RegisterField.CABLE_TYPE.getInt(mad)) {
            case ACTIVE_CABLE ->
                ModuleCodes.isOptical(technology) ? Transceiver.Kind.ACTIVE_OPTICAL : Transceiver.Kind.ACTIVE_COPPER;
            case OPTICAL_MODULE -> Transceiver.Kind.OPTICAL_MODULE;
            case PASSIVE_COPPER ->
                ModuleCodes.isActiveCopper(technology)
                        ? Transceiver.Kind.ACTIVE_COPPER
                        : Transceiver.Kind.PASSIVE_COPPER;
            default -> Transceiver.Kind.UNKNOWN;
        };
    }

    private boolean isOptical() {
        return kind().isOptical();
    }

    private OptionalDouble meters() {
        return ModuleCodes.meters(
                RegisterField.LENGTH.getInt(mad), CMIS_FORMS.contains(RegisterField.FORM.getInt(mad)));
    }

    private String serialNumber() {
        return RegisterField.Text.SERIAL_NUMBER.get(mad);
    }

    private int highReceiveLimit() {
        return RegisterField.RECEIVE_POWER_LIMITS.getInt(mad);
    }
}
