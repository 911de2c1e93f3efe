package io.rdmawatch.sim.fabric;

import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.source.mad.Attribute;
import io.rdmawatch.source.mad.Field;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.source.mad.RegisterField;
import io.rdmawatch.source.mad.Reply;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A device's responses in the vendor class. It goes by the request's bytes alone, so that other programs can ask it too. */
public final class RegisterAgent {
    private static final int BINS = 8;
    private static final int BITS_PER_CODE_WORD = 2720;

    private RegisterAgent() {}

    /** As on real switches, the chip's own port numbers are sparse, and in another order than the InfiniBand ones. */
    public static int localPortOf(SimPort port) {
        return port.device.kind == NodeKind.SWITCH ? 2 * (port.device.ports.size() - port.number) + 1 : port.number;
    }

    /** Fills in the attribute and gives the status. */
    public static int response(SimDevice device, byte[] mad) {
        SimFirmware firmware = device.firmware();
        if (Field.ATTRIBUTE.get(mad) == Attribute.GENERAL_INFO.id) {
            RegisterField.READS_WITH_GET.set(mad, firmware.support == SimFirmware.Support.FULL ? 1 : 0);
            return 0;
        }
        Register register = Register.askedIn(mad).orElse(null);
        if (register == null || firmware.refused.contains(register)) {
            return SimFirmware.NO_SUCH_REGISTER;
        }
        if (register.index == Register.Index.NONE || register.index == Register.Index.FAN) {
            return ChassisRegisters.response(device, register, mad);
        }
        int index = RegisterField.PORT.getInt(mad);
        boolean byIbPort = RegisterField.IS_IB_PORT.getInt(mad) == 1 && firmware.knowsIbPorts;
        int number = byIbPort || device.kind != NodeKind.SWITCH
                ? index
                : index % 2 == 1 ? device.ports.size() - index / 2 : 0;
        if (!device.hasPort(number)) {
            return Reply.Refused.BAD_FIELD;
        }
        ofPort(device.port(number), register, mad);
        return 0;
    }

    private static void ofPort(SimPort port, Register register, byte[] mad) {
        SimReceiver receiver = port.receiver();
        long linkDowns = port.counts().applyAsLong(Counters.LINK_DOWNED);
        switch (register) {
            case PORT_MAP -> RegisterField.IB_PORT.set(mad, port.number);
            case LANE_MAP -> {
                RegisterField.MAPPED_LANES.set(mad, port.best.lanes());
                IntStream.range(0, port.best.lanes())
                        .forEach(lane -> RegisterField.TRANSMIT_LANE.set(mad, lane, receiver.moduleLane(lane)));
            }
            case LINK_STATE -> linkState(port, mad);
            case MODULE, MODULE_IN_DBM ->
                module(receiver.module, register == Register.MODULE && port.device.firmware().givesMicrowatts, mad);
            case LINK_DOWN_REASON -> RegisterField.LOCAL_REASON.set(mad, linkDowns == 0 ? 0 : receiver.linkDownReason);
            case LINK_DOWN_COUNT -> RegisterField.LINK_DOWNS.set(mad, linkDowns);
            case BIT_ERRORS -> bitErrors(port, mad);
            case HISTOGRAM -> histogram(port, mad);
            case HISTOGRAM_BINS -> {
                RegisterField.HISTOGRAM_TYPE.set(mad, port.isLinked() ? 2 : 0);
                RegisterField.BIN_COUNT.set(mad, BINS);
                for (int bin = 0; bin < BINS; bin++) {
                    RegisterField.BIN_MIN.set(mad, bin, bin);
                    RegisterField.BIN_MAX.set(mad, bin, bin);
                }
            }
            default -> throw new IllegalArgumentException(register + " is not of a port");
        }
    }

    private static void linkState(SimPort port, byte[] mad) {
        RegisterField.PROTOCOL.set(mad, 1);
        RegisterField.STATE.set(mad, port.isLinked() ? 3 : 2);
        if (port.isLinked()) {
            RegisterField.WIDTH.set(mad, port.rate.lanes());
            RegisterField.SPEED.set(mad, 1L << port.rate.speed().ordinal());
            RegisterField.FEC.set(mad, port.receiver().fec);
        }
    }

    private static void module(@Nullable SimModule module, boolean microwatts, byte[] mad) {
        if (module == null) {
            RegisterField.CABLE_TYPE.set(mad, 4);
            return;
        }
        IntUnaryOperator power =
                value -> microwatts || module.cableType == 3 ? value : (int) Math.round(Quantity.dbm(value / 1e6));
        RegisterField.TECHNOLOGY.set(mad, module.technology);
        RegisterField.CABLE_TYPE.set(mad, module.cableType);
        RegisterField.LENGTH.set(mad, module.length);
        RegisterField.FORM.set(mad, module.form);
        RegisterField.Text.VENDOR.set(mad, "%-16s".formatted(module.vendor));
        RegisterField.Text.PART_NUMBER.set(mad, "%-16s".formatted(module.partNumber));
        RegisterField.Text.SERIAL_NUMBER.set(mad, "%-16s".formatted(module.serialNumber));
        RegisterField.Text.REVISION.set(mad, "\0".repeat(4 - module.revision.length()) + module.revision);
        RegisterField.MODULE_FIRMWARE.set(mad, module.firmware);
        RegisterField.MODULE_TEMPERATURE.set(mad, Math.round(module.celsius * 256));
        RegisterField.VOLTAGE.set(mad, module.voltage);
        RegisterField.BIAS_SCALE.set(mad, module.biasScale);
        RegisterField.MONITORS.set(mad, module.monitors);
        for (int lane = 0; lane < SimModule.LANES; lane++) {
            RegisterField.RECEIVE_POWER.set(mad, lane, power.applyAsInt(module.receiveMicrowatts[lane]));
            RegisterField.TRANSMIT_POWER.set(mad, lane, power.applyAsInt(module.transmitMicrowatts[lane]));
            RegisterField.BIAS.set(mad, lane, module.bias[lane]);
        }
        for (int i = 0; i < 2; i++) {
            RegisterField.TEMPERATURE_LIMITS.set(mad, i, module.limits[i]);
            RegisterField.VOLTAGE_LIMITS.set(mad, i, module.limits[2 + i]);
            RegisterField.RECEIVE_POWER_LIMITS.set(mad, i, power.applyAsInt(module.limits[4 + i]));
            RegisterField.TRANSMIT_POWER_LIMITS.set(mad, i, power.applyAsInt(module.limits[6 + i]));
            RegisterField.BIAS_LIMITS.set(mad, i, module.limits[8 + i]);
        }
    }

    private static void bitErrors(SimPort port, byte[] mad) {
        SimReceiver receiver = port.receiver();
        long symbolErrors = port.counts().applyAsLong(Counters.SYMBOL_ERRORS);
        RegisterField.MILLISECONDS.set(mad, (long) (port.secondsCounted() * 1e3));
        RegisterField.RECEIVED_BITS.set(mad, (long) (port.secondsCounted() * receiver.bitsPerSecond()));
        RegisterField.SYMBOL_ERRORS.set(mad, symbolErrors);
        RegisterField.EFFECTIVE_ERRORS.set(mad, symbolErrors + receiver.effectiveErrors());
        IntStream.range(0, port.rate.lanes())
                .forEach(lane -> RegisterField.LANE_ERRORS.set(mad, lane, receiver.laneErrors(lane)));
        // The firmware's own one-digit averages. Only that they are there is of use.
        Stream.of(RegisterField.RAW_COEFFICIENT, RegisterField.EFFECTIVE_COEFFICIENT, RegisterField.SYMBOL_COEFFICIENT)
                .forEach(coefficient -> coefficient.set(mad, 15));
    }

    /** Errors come in bursts, so a bin has far more than chance would give it. */
    private static void histogram(SimPort port, byte[] mad) {
        double words = port.secondsCounted() * port.receiver().bitsPerSecond() / BITS_PER_CODE_WORD;
        double share = Math.min(0.5, port.receiver().worstRawBer() * BITS_PER_CODE_WORD / SimReceiver.LANES);
        for (int bin = 0; bin < BINS; bin++) {
            RegisterField.BIN.set(mad, bin, (long) words);
            words *= bin == 0 ? share : Math.sqrt(share) / 10;
        }
    }
}
