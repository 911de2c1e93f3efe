package io.rdmawatch.sim.fabric;

import static io.rdmawatch.model.fabric.SwitchHardware.ERROR;
import static io.rdmawatch.model.fabric.SwitchHardware.OK;
import static java.util.Objects.requireNonNullElse;

import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.SwitchHardware;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.source.mad.RegisterField;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The registers that are about a whole device. */
final class ChassisRegisters {
    private ChassisRegisters() {}

    static int response(SimDevice device, Register register, byte[] mad) {
        SimFirmware firmware = device.firmware();
        SwitchHardware chassis = firmware.chassis.get();
        if (register == Register.FIRMWARE) {
            firmware(device, chassis, mad);
            return 0;
        }
        if (device.kind != NodeKind.SWITCH) {
            return SimFirmware.NO_SUCH_REGISTER;
        }
        switch (register) {
            case CHASSIS -> {
                RegisterField.Text.CHASSIS_PART_NUMBER.set(
                        mad, chassis.identity().partNumber());
                RegisterField.Text.CHASSIS_SERIAL_NUMBER.set(
                        mad, chassis.identity().serialNumber());
            }
            case TEMPERATURE ->
                RegisterField.CHIP_TEMPERATURE.set(mad, Math.round(requireNonNullElse(chassis.celsius(), 0.0) * 8));
            case FANS ->
                RegisterField.FANS_PRESENT.set(
                        mad,
                        chassis.fanRpm().keySet().stream()
                                .mapToInt(fan -> 1 << fan)
                                .sum());
            case FAN_SPEED ->
                RegisterField.FAN_RPM.set(
                        mad,
                        chassis.fanRpm()
                                .getOrDefault(RegisterField.FAN.getInt(mad), 0.0)
                                .longValue());
            case FAN_ALARMS ->
                RegisterField.FANS_TOO_SLOW.set(mad, chassis.fanStatus().equals(ERROR) ? 1 << 2 : 0);
            case POWER_SUPPLIES -> chassis.powerSupplies().forEach(supply -> powerSupply(supply, mad));
            default -> throw new IllegalArgumentException(register + " is not of a chassis");
        }
        return 0;
    }

    private static void firmware(SimDevice device, SwitchHardware chassis, byte[] mad) {
        SimFirmware firmware = device.firmware();
        boolean ofChassis = !chassis.identity().firmware().isEmpty();
        List<Integer> version = ofChassis
                ? Stream.of(chassis.identity().firmware().split("\\."))
                        .map(Integer::valueOf)
                        .toList()
                : firmware.version;
        IntStream.range(0, version.size())
                .forEach(part -> RegisterField.FIRMWARE_VERSION.set(mad, part, version.get(part)));
        RegisterField.Text.PSID.set(mad, ofChassis ? chassis.identity().psid() : firmware.psid);
        RegisterField.UPTIME.set(
                mad,
                chassis.uptime() != null
                        ? chassis.uptime().toSeconds()
                        : (long) device.port(1).secondsCounted());
    }

    private static void powerSupply(SwitchHardware.PowerSupply supply, byte[] mad) {
        int bay = supply.number();
        RegisterField.SUPPLY_STATUS.set(mad, bay, supply.status().equals(OK) ? 5 : 4);
        RegisterField.SUPPLY_OUTPUT.set(mad, bay, supply.dcStatus().equals(OK) ? 1 : 0);
        RegisterField.SUPPLY_FAN.set(
                mad, bay, supply.fanStatus().isEmpty() ? 3 : supply.fanStatus().equals(OK) ? 2 : 1);
        RegisterField.SUPPLY_WATTS.set(
                mad, bay, requireNonNullElse(supply.watts(), 0.0).longValue());
    }
}
