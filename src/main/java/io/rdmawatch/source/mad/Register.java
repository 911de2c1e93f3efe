package io.rdmawatch.source.mad;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * The closed list of what may be asked of NVIDIA's access registers. A request is zeros but for the two words here and an index: a
 * single other bit could clear a port's counters, on a Get too.
 */
public enum Register {
    PORT_MAP("PLIB", 0x500A, Index.LOCAL_PORT, 0, 0),
    LANE_MAP("PMLP", 0x5002, Index.LOCAL_PORT, 0, 0),
    LINK_STATE("PDDR page 0", 0x5031, Index.PORT, 0, 0),
    /** Asks for power in microwatts, which older firmware ignores. */
    MODULE("PDDR page 3", 0x5031, Index.PORT, 0, 0x2000_0003),
    MODULE_IN_DBM("PDDR page 3 in dBm", 0x5031, Index.PORT, 0, 3),
    LINK_DOWN_REASON("PDDR page 6", 0x5031, Index.PORT, 0, 6),
    LINK_DOWN_COUNT("PPCNT group 0x12", 0x5008, Index.PORT, 0x12, 0),
    BIT_ERRORS("PPCNT group 0x16", 0x5008, Index.PORT, 0x16, 0),
    HISTOGRAM("PPCNT group 0x23", 0x5008, Index.PORT, 0x23, 0),
    HISTOGRAM_BINS("PPHCR", 0x503E, Index.PORT, 0, 0),
    FIRMWARE("MGIR", 0x9020, Index.NONE, 0, 0),
    CHASSIS("MSGI", 0x9021, Index.NONE, 0, 0),
    /** Sensor 0, the chip's hottest diode. */
    TEMPERATURE("MTMP", 0x900A, Index.NONE, 0, 0),
    FANS("MFCR", 0x9001, Index.NONE, 0, 0),
    FAN_SPEED("MFSM", 0x9003, Index.FAN, 0, 0),
    FAN_ALARMS("FORE", 0x9007, Index.NONE, 0, 0),
    POWER_SUPPLIES("MSPS", 0x900D, Index.NONE, 0, 0);

    /** What picks one of several. Port 255 would mean all ports. */
    public enum Index {
        NONE(0, 0),
        FAN(1, 15),
        /** The chip's own port number, which is not the InfiniBand one. */
        LOCAL_PORT(1, 254),
        /** Either number. */
        PORT(1, 254);

        public final int min;
        public final int max;

        Index(int min, int max) {
            this.min = min;
            this.max = max;
        }
    }

    /** As NVIDIA's tools name it. */
    public final String title;

    public final int id;
    public final Index index;
    final int group;
    final int page;

    Register(String title, int id, Index index, int group, int page) {
        this.title = title;
        this.id = id;
        this.index = index;
        this.group = group;
        this.page = page;
    }

    /** What a request asks for, if it is on the list. */
    public static Optional<Register> askedIn(byte[] mad) {
        return Stream.of(values())
                .filter(each -> each.id == Field.MODIFIER.getInt(mad)
                        && each.group == RegisterField.GROUP.getInt(mad)
                        && each.page == RegisterField.PAGE.getInt(mad))
                .findFirst();
    }
}
