package io.rdmawatch.source.netdev;

import io.rdmawatch.model.cable.LinkDownReason;
import io.rdmawatch.model.cable.LinkDownReason.Cause;
import java.util.List;

/** Words for {@code enum ethtool_link_ext_state} and its substates. */
final class LinkDownReasons {
    /** By state: its own words, then those of its substates, which count from 1. */
    private static final List<List<String>> WORDS = List.of(
            List.of(
                    "autonegotiation failed",
                    "no partner was detected",
                    "no acknowledgement came",
                    "the next page exchange failed",
                    "no partner was detected in forced mode",
                    "the FEC modes differ",
                    "the ends share no speed"),
            List.of(
                    "link training failed",
                    "no frame lock",
                    "it timed out",
                    "the partner's receiver was not ready",
                    "the partner reports a fault"),
            List.of(
                    "the ends' speed or FEC do not match",
                    "no block lock",
                    "no alignment marker lock",
                    "the lanes are not aligned",
                    "Base-R FEC is not locked",
                    "RS-FEC is not locked"),
            List.of(
                    "the signal is bad",
                    "too many physical errors",
                    "the rate is not supported",
                    "the reference clock was lost",
                    "loss of signal"),
            List.of("no cable is plugged in"),
            List.of("the cable has a problem", "it is not supported", "it failed its test"),
            List.of("the module's EEPROM cannot be read"),
            List.of("calibration failed"),
            List.of("the module needs more power than the port gives"),
            List.of("the module is overheated"),
            List.of("the module has a problem", "it is not ready"));

    private LinkDownReasons() {}

    /** {@code substate} is 0 if there is none. */
    static LinkDownReason of(int state, int substate) {
        if (state >= WORDS.size()) {
            return new LinkDownReason(Cause.OTHER, "the driver gives reason " + state);
        }
        List<String> words = WORDS.get(state);
        return new LinkDownReason(
                causeOf(state),
                words.getFirst() + (substate > 0 && substate < words.size() ? " (" + words.get(substate) + ")" : ""));
    }

    private static Cause causeOf(int state) {
        return switch (state) {
            case 1, 3 -> Cause.SIGNAL;
            case 4 -> Cause.UNPLUGGED;
            case 5, 6, 8, 9, 10 -> Cause.MODULE;
            default -> Cause.OTHER;
        };
    }
}
