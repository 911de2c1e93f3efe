package io.rdmawatch.flows.read;

/** What a row turned out to be. */
public enum RowKind {
    EFA,
    /** IPv4 or IPv6. */
    OTHER,
    NODATA,
    SKIPDATA,
    OUTSIDE_RANGE,
    BAD
}
