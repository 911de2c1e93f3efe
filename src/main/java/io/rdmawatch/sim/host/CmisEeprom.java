package io.rdmawatch.sim.host;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.rdmawatch.sim.fabric.SimModule;
import java.nio.ByteBuffer;

/** A simulated module of four lanes as the pages of a CMIS EEPROM. */
public final class CmisEeprom {
    private static final int LANES = 4;
    private static final int OSFP = 0x19;
    private static final int MPO = 0x0C;

    private CmisEeprom() {}

    /** All 256 bytes that the page's offsets reach. */
    public static byte[] page(SimModule module, int number, boolean linkUp) {
        ByteBuffer page = ByteBuffer.allocate(256);
        int[] limits = module.limits;
        switch (number) {
            case 0 ->
                page.put(0, (byte) OSFP)
                        .putShort(14, (short) (module.celsius * 256))
                        .putShort(16, (short) module.voltage)
                        .putShort(39, (short) (module.firmware >> 16))
                        .put(129, module.vendor.getBytes(US_ASCII))
                        .put(148, module.partNumber.getBytes(US_ASCII))
                        .put(164, module.revision.getBytes(US_ASCII))
                        .put(166, module.serialNumber.getBytes(US_ASCII))
                        .put(203, (byte) MPO);
            case 1 -> page.put(160, (byte) 0b111);
            case 2 -> {
                put(page, 128, 1, limits[0], limits[1]);
                put(page, 136, 1, limits[2], limits[3]);
                put(page, 192, 10, limits[4], limits[5]);
                put(page, 176, 10, limits[6], limits[7]);
                put(page, 184, 1, limits[8], limits[9]);
            }
            case 0x11 -> {
                for (int lane = 0; lane < LANES; lane++) {
                    put(page, 154 + 2 * lane, 10, module.transmitMicrowatts[lane]);
                    put(page, 170 + 2 * lane, 1, module.bias[lane]);
                    put(page, 186 + 2 * lane, linkUp ? 10 : 0, module.receiveMicrowatts[lane]);
                }
            }
            default -> {}
        }
        return page.array();
    }

    private static void put(ByteBuffer page, int offset, int factor, int... values) {
        for (int i = 0; i < values.length; i++) {
            page.putShort(offset + 2 * i, (short) (values[i] * factor));
        }
    }
}
