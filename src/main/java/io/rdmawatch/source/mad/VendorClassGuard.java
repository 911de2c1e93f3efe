package io.rdmawatch.source.mad;

import java.nio.ByteBuffer;

/**
 * The last look at a MAD of the vendor class before it leaves. It goes by the bytes alone, and on purpose shares no table with the code
 * that builds them, so that it takes two mistakes to clear a counter.
 */
public final class VendorClassGuard {
    private static final int PORT_BITS = 0x00FF_0000;
    private static final int BY_IB_PORT = 0x0000_4000;
    private static final int FAN_BITS = 0x0F00_0000;

    private VendorClassGuard() {}

    /** Throws {@link IllegalStateException} for a MAD of that class that is not on the list. */
    public static void check(byte[] mad) {
        if (mad[1] == 0x0A && !isHarmless(ByteBuffer.wrap(mad))) {
            throw new IllegalStateException(
                    "a vendor-class MAD that is not on the list of harmless reads was not sent");
        }
    }

    private static boolean isHarmless(ByteBuffer mad) {
        for (int offset = 4; offset < Field.MAD_BYTES; offset += 4) {
            boolean mayBeSet = offset == 12 || offset == 16 || offset == 20 || offset == 36 || offset == 40;
            if (!mayBeSet && mad.getInt(offset) != 0) {
                return false;
            }
        }
        int modifier = mad.getInt(20);
        int first = mad.getInt(36);
        int second = mad.getInt(40);
        return mad.getInt(0) == 0x010A_0101
                && switch (mad.getInt(16)) {
                    case 0x0017_0000 -> modifier == 0 && first == 0 && second == 0;
                    case 0x0051_0000 -> isHarmlessRegister(modifier, first, second);
                    default -> false;
                };
    }

    private static boolean isHarmlessRegister(int id, int first, int second) {
        boolean onePort = (first & PORT_BITS) != 0 && (first & PORT_BITS) != PORT_BITS;
        int rest = first & ~(PORT_BITS | BY_IB_PORT);
        return switch (id) {
            case 0x5002, 0x500A -> onePort && (first & ~PORT_BITS) == 0 && second == 0;
            case 0x5008 -> onePort && (rest == 0x12 || rest == 0x16 || rest == 0x23) && second == 0;
            case 0x5031 -> onePort && rest == 0 && (second == 0 || second == 3 || second == 0x2000_0003 || second == 6);
            case 0x503E -> onePort && rest == 0 && second == 0;
            case 0x9003 -> first != 0 && (first & ~FAN_BITS) == 0 && second == 0;
            case 0x9001, 0x9007, 0x900A, 0x900D, 0x9020, 0x9021 -> first == 0 && second == 0;
            default -> false;
        };
    }
}
