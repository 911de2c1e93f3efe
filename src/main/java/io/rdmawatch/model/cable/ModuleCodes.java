package io.rdmawatch.model.cable;

import java.util.OptionalDouble;
import java.util.Set;

/** Codes of SFF-8636 and CMIS, which a module's EEPROM has, and which access registers pass on. */
public final class ModuleCodes {
    private static final Set<Integer> ACTIVE_COPPER = Set.of(0x0C, 0x0D, 0x0E, 0x0F, 0x12, 0x13, 0x14);

    private ModuleCodes() {}

    public static boolean isOptical(int technology) {
        return technology <= 9 || technology == 0x10 || technology == 0x11;
    }

    public static boolean isActiveCopper(int technology) {
        return ACTIVE_COPPER.contains(technology);
    }

    /** Empty for 0, which is no length. CMIS has tenths of a meter, and a power of ten in the two high bits. */
    public static OptionalDouble meters(int length, boolean cmis) {
        double meters = cmis ? (length & 0x3F) * Math.pow(10, length >> 6) / 10 : length;
        return meters == 0 ? OptionalDouble.empty() : OptionalDouble.of(meters);
    }
}
