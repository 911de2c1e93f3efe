package io.rdmawatch.model.counter;

/** What an increase of a counter shows on a RoCE port, whatever the driver calls it. */
public enum Symptom {
    NONE,
    /** Time for which the switch paused this port. */
    PAUSED,
    /** Time for which this port paused the switch. */
    PAUSING,
    PAUSE_STORM,
    /** Frames of one priority that found no buffer. */
    BUFFER_OVERFLOW,
    /** ECN marks and congestion notification packets (CNPs). */
    CONGESTION_NOTICE,
    OUT_OF_SEQUENCE,
    TIMEOUT,
    /** Packets that failed RoCE's end-to-end CRC (ICRC). */
    BAD_PACKET,
    /** Frames that failed Ethernet's CRC, which a cut-through switch passes on from earlier links. */
    BAD_FRAME
}
