package io.rdmawatch.flows.count;

/** Which way a record's traffic passed the interface that logged it. */
public enum Direction {
    UNKNOWN,
    INGRESS,
    EGRESS
}
