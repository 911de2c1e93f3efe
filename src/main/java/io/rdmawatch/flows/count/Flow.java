package io.rdmawatch.flows.count;

/** All that one MAC address sent to another, either accepted or rejected. */
public record Flow(long src, long dst, boolean rejected, Volume volume) {}
