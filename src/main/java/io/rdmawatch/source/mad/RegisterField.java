package io.rdmawatch.source.mad;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * The fields of access registers that rdmawatch reads. Only a register's first block is asked for:
 *
 * <pre>
 *   0  common header, with the register's id as modifier    24  VS_Key    32  block number    36  the register's first 220 bytes
 * </pre>
 *
 * A row is in NVIDIA's notation: the offset of a big-endian word in the register, and its highest and lowest bit. An array has the bytes
 * from one element to the next after that. A test checks them against mstreg and mstlink.
 */
public enum RegisterField {
    // Indexes
    PORT(0x00, 23, 16),
    IS_IB_PORT(0x00, 15, 14),
    GROUP(0x00, 5, 0),
    PAGE(0x04, 31, 0),
    FAN(0x00, 31, 24),

    // PLIB
    IB_PORT(0x00, 9, 0),

    // PMLP
    HAS_RECEIVE_LANES(0x00, 31, 31),
    MAPPED_LANES(0x00, 7, 0),
    TRANSMIT_LANE(0x04, 19, 16, 4),
    RECEIVE_LANE(0x04, 27, 24, 4),

    // PDDR page 0
    PROTOCOL(0x08, 23, 20),
    STATE(0x0C, 31, 24),
    WIDTH(0x1C, 31, 16),
    SPEED(0x1C, 15, 0),
    FEC(0x24, 31, 16),

    // PDDR page 3. Each limit is a pair: the high one, then the low one.
    TECHNOLOGY(0x08, 31, 24),
    CABLE_TYPE(0x0C, 31, 28),
    LENGTH(0x0C, 23, 16),
    FORM(0x0C, 15, 8),
    MODULE_FIRMWARE(0x40, 31, 0),
    MODULE_TEMPERATURE(0x54, 31, 16),
    VOLTAGE(0x54, 15, 0),
    RECEIVE_POWER(0x58, 31, 16, 2),
    TRANSMIT_POWER(0x68, 31, 16, 2),
    BIAS(0x78, 31, 16, 2),
    TEMPERATURE_LIMITS(0x88, 31, 16, 2),
    VOLTAGE_LIMITS(0x8C, 31, 16, 2),
    RECEIVE_POWER_LIMITS(0x90, 31, 16, 2),
    TRANSMIT_POWER_LIMITS(0x94, 31, 16, 2),
    BIAS_LIMITS(0x98, 31, 16, 2),
    BIAS_SCALE(0xA0, 11, 10),
    MONITORS(0xA4, 15, 8),

    // PDDR page 6
    LOCAL_REASON(0x0C, 7, 0),

    // PPCNT group 0x12
    LINK_DOWNS(0xC8, 31, 0),

    // PPCNT group 0x16. A BER's coefficient is 0 where the firmware does not report it.
    MILLISECONDS(0x08, 63, 0),
    RECEIVED_BITS(0x10, 63, 0),
    SYMBOL_ERRORS(0x18, 63, 0),
    LANE_ERRORS(0x28, 63, 0, 8),
    RAW_COEFFICIENT(0x68, 3, 0),
    EFFECTIVE_COEFFICIENT(0x6C, 3, 0),
    SYMBOL_COEFFICIENT(0x70, 3, 0),
    EFFECTIVE_ERRORS(0x84, 63, 0),

    // PPCNT group 0x23, and PPHCR
    BIN(0x08, 63, 0, 8),
    HISTOGRAM_TYPE(0x00, 31, 28),
    BIN_COUNT(0x04, 23, 16),
    BIN_MIN(0x10, 5, 0, 4),
    BIN_MAX(0x10, 21, 16, 4),

    // MGIR
    UPTIME(0x1C, 31, 0),
    FIRMWARE_VERSION(0x44, 31, 0, 4),

    // MTMP, MFCR, MFSM and FORE
    CHIP_TEMPERATURE(0x04, 15, 0),
    FANS_PRESENT(0x04, 31, 16),
    FAN_RPM(0x04, 15, 0),
    FANS_TOO_SLOW(0x00, 31, 16),
    FANS_TOO_FAST(0x04, 31, 16),

    // MSPS is not documented: these are ibswinfo's readings of it.
    SUPPLY_STATUS(0x00, 31, 28, 0x50),
    SUPPLY_OUTPUT(0x00, 7, 4, 0x50),
    SUPPLY_FAN(0x04, 3, 0, 0x50),
    SUPPLY_WATTS(0x08, 30, 0, 0x50);

    public static final int OFFSET = 36;

    /** Not in a register: the bit of GeneralInfo's capability mask that says that they can be read with Get. */
    public static final BitField READS_WITH_GET = new BitField(160, 31 - 20, 1);

    /** Untrusted text, padded with spaces or NULs at either end. */
    public enum Text {
        VENDOR(0x1C, 16),
        PART_NUMBER(0x2C, 16),
        REVISION(0x3C, 4),
        SERIAL_NUMBER(0x44, 16),
        PSID(0x30, 16),
        CHASSIS_SERIAL_NUMBER(0x00, 24),
        CHASSIS_PART_NUMBER(0x20, 20);

        private final int offset;
        private final int length;

        Text(int offset, int length) {
            this.offset = OFFSET + offset;
            this.length = length;
        }

        public String get(byte[] mad) {
            return NodeInfo.printable(mad, offset, length).strip();
        }

        public void set(byte[] mad, String text) {
            byte[] bytes = text.getBytes(UTF_8);
            ByteBuffer.wrap(mad).put(offset, bytes, 0, Math.min(length, bytes.length));
        }
    }

    private final int offset;
    private final int skip;
    private final int bits;
    private final int stride;

    RegisterField(int offset, int highBit, int lowBit) {
        this(offset, highBit, lowBit, 0);
    }

    RegisterField(int offset, int highBit, int lowBit, int stride) {
        this.offset = OFFSET + offset;
        this.skip = Math.max(0, 31 - highBit);
        this.bits = highBit - lowBit + 1;
        this.stride = stride;
    }

    /** The unsigned value of an element, or with 0 of a field that is no array. */
    public long get(byte[] mad, int element) {
        return position(element).get(mad);
    }

    public int getInt(byte[] mad) {
        return (int) get(mad, 0);
    }

    public void set(byte[] mad, int element, long value) {
        position(element).set(mad, value);
    }

    public void set(byte[] mad, long value) {
        set(mad, 0, value);
    }

    private BitField position(int element) {
        return new BitField(offset + element * stride, skip, bits);
    }
}
