package io.rdmawatch.source.fabric.registers;

import io.rdmawatch.model.cable.BitCounts;
import io.rdmawatch.model.cable.Fec;
import io.rdmawatch.model.cable.FecHistogram;
import io.rdmawatch.model.cable.LinkDownReason;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.source.mad.RegisterField;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decodes what PDDR, PPCNT, PPHCR and PMLP say of a port's link. Any bytes give a value or none, and never an exception. */
final class PortPages {
    private static final int INFINIBAND = 1;
    private static final int ACTIVE = 3;
    private static final int PHYSICALLY_UP = 5;
    private static final int MAX_LANES = 8;
    private static final int MAX_BINS = 21;

    /** Switch-IB, Switch-IB 2, Connect-IB, ConnectX-4 and ConnectX-5 count effective errors where later chips count symbol errors. */
    private static final Set<Integer> CHIPS_BEFORE_HDR = Set.of(0xCB20, 0xCF08, 0x1011, 0x1013, 0x1017, 0x1019);

    private PortPages() {}

    /** The module's lane for each of the port's. */
    record LaneMap(List<Integer> transmit, List<Integer> receive) {}

    /** Whether the register is about the same link as PortInfo: both down, or both up at one width and speed. */
    static boolean agrees(byte[] linkState, FabricPort port) {
        int state = RegisterField.STATE.getInt(linkState);
        LinkRate rate = port.rate();
        if (state != ACTIVE && state != PHYSICALLY_UP) {
            return !port.isLinked();
        }
        int speed = RegisterField.SPEED.getInt(linkState);
        return rate != null
                && RegisterField.PROTOCOL.getInt(linkState) == INFINIBAND
                && RegisterField.WIDTH.getInt(linkState) == rate.lanes()
                // Only some chips let a sweep tell FDR10 from QDR.
                && (speed == 1 << rate.speed().ordinal()
                        || (rate.speed() == LinkSpeed.QDR && speed == 1 << LinkSpeed.FDR10.ordinal()));
    }

    static Fec fec(byte[] linkState) {
        return switch (RegisterField.FEC.getInt(linkState)) {
            case 0 -> Fec.NONE;
            case 1 -> Fec.FIRE_CODE;
            case 2 -> Fec.RS_528;
            case 3 -> Fec.RS_271;
            case 4, 6, 7 -> Fec.RS_544;
            case 5, 8 -> Fec.RS_546_PLR;
            case 9, 10 -> Fec.RS_272;
            case 11, 12 -> Fec.RS_544_PLR;
            case 13 -> Fec.RS_271_PLR;
            case 14, 15 -> Fec.RS_272_PLR;
            case 16, 17, 18 -> Fec.RS_288_PLR;
            default -> Fec.UNKNOWN;
        };
    }

    /** Null unless it names distinct lanes for a link of just this width: of a narrower link, it is not known which lanes run. */
    static @Nullable LaneMap laneMap(byte[] mad, int lanes) {
        if (RegisterField.MAPPED_LANES.getInt(mad) != lanes || lanes > MAX_LANES) {
            return null;
        }
        List<Integer> transmit = lanesIn(mad, RegisterField.TRANSMIT_LANE, lanes);
        List<Integer> receive = RegisterField.HAS_RECEIVE_LANES.getInt(mad) == 1
                ? lanesIn(mad, RegisterField.RECEIVE_LANE, lanes)
                : transmit;
        return transmit.size() == lanes && receive.size() == lanes ? new LaneMap(transmit, receive) : null;
    }

    private static List<Integer> lanesIn(byte[] mad, RegisterField field, int lanes) {
        return IntStream.range(0, lanes)
                .mapToObj(lane -> (int) field.get(mad, lane))
                .filter(lane -> lane < MAX_LANES)
                .distinct()
                .toList();
    }

    static BitCounts bitCounts(byte[] mad, int lanes, int deviceId) {
        long[] raw = new long[Math.min(lanes, MAX_LANES)];
        Arrays.setAll(raw, lane -> RegisterField.LANE_ERRORS.get(mad, lane));
        boolean countsRaw = RegisterField.RAW_COEFFICIENT.getInt(mad) != 0
                || Arrays.stream(raw).anyMatch(count -> count != 0);
        boolean old = CHIPS_BEFORE_HDR.contains(deviceId);
        return new BitCounts(
                RegisterField.MILLISECONDS.get(mad, 0),
                RegisterField.RECEIVED_BITS.get(mad, 0),
                countsRaw ? raw : new long[0],
                count(
                        mad,
                        old ? RegisterField.SYMBOL_ERRORS : RegisterField.EFFECTIVE_ERRORS,
                        RegisterField.EFFECTIVE_COEFFICIENT),
                old ? OptionalLong.empty() : count(mad, RegisterField.SYMBOL_ERRORS, RegisterField.SYMBOL_COEFFICIENT));
    }

    /** Old firmware leaves a count that it does not keep at zero, and its BER too. */
    private static OptionalLong count(byte[] mad, RegisterField errors, RegisterField coefficient) {
        long count = errors.get(mad, 0);
        return count != 0 || coefficient.getInt(mad) != 0 ? OptionalLong.of(count) : OptionalLong.empty();
    }

    /** None unless the link keeps a histogram of real traffic. */
    static List<FecHistogram.Range> bins(byte[] mad) {
        int type = RegisterField.HISTOGRAM_TYPE.getInt(mad);
        int count = RegisterField.BIN_COUNT.getInt(mad);
        return IntStream.range(0, type >= 1 && type <= 3 && count <= MAX_BINS ? count : 0)
                .mapToObj(bin -> new FecHistogram.Range(
                        (int) RegisterField.BIN_MIN.get(mad, bin), (int) RegisterField.BIN_MAX.get(mad, bin)))
                .toList();
    }

    static long[] binCounts(byte[] mad, int bins) {
        return IntStream.range(0, bins)
                .mapToLong(bin -> RegisterField.BIN.get(mad, bin))
                .toArray();
    }

    /** Null if the link has not gone down. */
    static @Nullable LinkDownReason linkDownReason(byte[] mad) {
        int code = RegisterField.LOCAL_REASON.getInt(mad);
        return code == 0 ? null : LinkDownCodes.reasonOf(code);
    }
}
