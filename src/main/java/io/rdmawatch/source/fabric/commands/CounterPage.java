package io.rdmawatch.source.fabric.commands;

import io.rdmawatch.model.fabric.FabricCounter;
import java.util.List;

/** The three sets of counters that {@code perfquery} prints, each under its own heading. */
enum CounterPage {
    EXTENDED("Port extended counters", "-l -x"),
    BASIC("Port counters", "-l"),
    ERROR_DETAILS("PortRcvErrorDetails counters", "-E");

    private static final int CAP_EXTENDED_WIDTH = 0x200;
    private static final int CAP_TRANSMIT_WAIT = 0x1000;
    private static final int CAP_QP1_DROPPED = 0x8000;
    private static final int CAP2_EXTENDED_ERRORS = 0x2;

    final String heading;
    private final String flags;

    CounterPage(String heading, String flags) {
        this.heading = heading;
        this.flags = flags;
    }

    List<String> flags() {
        return List.of(flags.split(" "));
    }

    /**
     * The width of the counter's field, or 0 if a device with these capability masks does not measure it here. Some
     * versions of perfquery print a zero for it all the same.
     */
    int bits(FabricCounter counter, long capabilities, long capabilities2) {
        if (counter.group != (this == ERROR_DETAILS ? FabricCounter.Group.ERROR_DETAILS : FabricCounter.Group.BASE)) {
            return 0;
        }
        return switch (this) {
            case EXTENDED -> isMeasuredWide(counter, capabilities, capabilities2) ? Long.SIZE : 0;
            case BASIC -> basicBits(counter, capabilities);
            case ERROR_DETAILS -> 16;
        };
    }

    private static boolean isMeasuredWide(FabricCounter counter, long capabilities, long capabilities2) {
        return switch (counter) {
            case TRANSMIT_DATA, RECEIVE_DATA, TRANSMIT_PACKETS, RECEIVE_PACKETS -> true;
            case UNICAST_TRANSMIT_PACKETS,
                    UNICAST_RECEIVE_PACKETS,
                    MULTICAST_TRANSMIT_PACKETS,
                    MULTICAST_RECEIVE_PACKETS -> (capabilities & CAP_EXTENDED_WIDTH) != 0;
            default -> (capabilities2 & CAP2_EXTENDED_ERRORS) != 0;
        };
    }

    private static int basicBits(FabricCounter counter, long capabilities) {
        return switch (counter) {
            case TRANSMIT_DATA, RECEIVE_DATA, TRANSMIT_PACKETS, RECEIVE_PACKETS -> 32;
            case QP1_DROPPED -> (capabilities & CAP_QP1_DROPPED) != 0 ? 16 : 0;
            case TRANSMIT_WAIT -> (capabilities & CAP_TRANSMIT_WAIT) != 0 ? 32 : 0;
            case UNICAST_TRANSMIT_PACKETS,
                    UNICAST_RECEIVE_PACKETS,
                    MULTICAST_TRANSMIT_PACKETS,
                    MULTICAST_RECEIVE_PACKETS -> 0;
            case LINK_ERROR_RECOVERIES, LINK_DOWNED, TRANSMIT_CONSTRAINT_ERRORS, RECEIVE_CONSTRAINT_ERRORS -> 8;
            case LOCAL_LINK_INTEGRITY_ERRORS, EXCESSIVE_BUFFER_OVERRUNS -> 4;
            default -> 16;
        };
    }
}
