package io.rdmawatch.flows.read;

/** What EFA records lacked, in a custom format or as a dash. */
public enum Gap {
    /** Anything that tells which end logged them. */
    INTERFACE,
    ACTION,
    PACKETS,
    TIME
}
