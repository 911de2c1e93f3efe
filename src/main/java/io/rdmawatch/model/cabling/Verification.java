package io.rdmawatch.model.cabling;

/** A report, and the wiring that it is about. That is empty if the fabric could not be read. */
public record Verification(Wiring wiring, CablingReport report) {}
