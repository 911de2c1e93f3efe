package io.rdmawatch.source.fabric.registers;

import static io.rdmawatch.model.cable.LinkDownReason.Cause.COMMAND;
import static io.rdmawatch.model.cable.LinkDownReason.Cause.MODULE;
import static io.rdmawatch.model.cable.LinkDownReason.Cause.OTHER;
import static io.rdmawatch.model.cable.LinkDownReason.Cause.PEER;
import static io.rdmawatch.model.cable.LinkDownReason.Cause.SIGNAL;
import static io.rdmawatch.model.cable.LinkDownReason.Cause.UNPLUGGED;

import io.rdmawatch.model.cable.LinkDownReason;

/** The firmware's reasons for a link going down. Their list grows with each release, so one that is not known goes by its number. */
final class LinkDownCodes {
    private LinkDownCodes() {}

    static LinkDownReason reasonOf(int code) {
        LinkDownReason reason = switch (code) {
            case 2, 49 -> new LinkDownReason(SIGNAL, "high BER");
            case 3, 4, 5, 6 -> new LinkDownReason(SIGNAL, "the receiver lost its lock on the signal");
            case 7, 8, 9, 11 -> new LinkDownReason(SIGNAL, "too many receive errors");
            case 10, 45, 58 -> new LinkDownReason(SIGNAL, "too many retransmissions");
            case 43 -> new LinkDownReason(SIGNAL, "too many recoveries");
            case 47 -> new LinkDownReason(SIGNAL, "high symbol error rate");
            case 28, 29, 30, 39 -> new LinkDownReason(SIGNAL, "fast recovery from bit errors");
            // A fabric manager that isolates a bad link leaves these, so the cable is still at fault.
            case 16, 18 -> new LinkDownReason(SIGNAL, "shut down by command while its BER was high");
            case 12, 31 -> new LinkDownReason(OTHER, "no flow-control credits came");
            case 13, 14, 42 -> new LinkDownReason(OTHER, "a link-layer error");
            case 15, 17, 19, 22, 48, 52, 53 -> new LinkDownReason(COMMAND, "shut down by command");
            case 38 -> new LinkDownReason(COMMAND, "reset by command");
            case 40, 44, 61, 62 -> new LinkDownReason(OTHER, "the device took the port down by itself");
            case 23 -> new LinkDownReason(UNPLUGGED, "the cable was unplugged");
            case 24 -> new LinkDownReason(MODULE, "the module could not be read");
            case 25 -> new LinkDownReason(MODULE, "the module overheated");
            case 26, 27 -> new LinkDownReason(MODULE, "the module drew too much power");
            case 46 -> new LinkDownReason(MODULE, "a fault of the external laser");
            case 60 -> new LinkDownReason(MODULE, "the module reset itself or lost power");
            case 20, 21, 50, 51, 59 -> new LinkDownReason(PEER, "the other end took the link down");
            case 32, 33, 34, 36 -> new LinkDownReason(PEER, "the other end was shut down");
            case 35 -> new LinkDownReason(PEER, "the other end overheated");
            case 37 -> new LinkDownReason(PEER, "the other end was reset");
            default -> new LinkDownReason(OTHER, "an unknown reason");
        };
        return new LinkDownReason(reason.cause(), reason.text() + " (code " + code + ")");
    }
}
