package io.rdmawatch.model.health;

/**
 * A counter's rise between two readings.
 *
 * @param from milliseconds on a steady clock, as is {@code to}
 * @param before the counter's unsigned value at {@code from}
 * @param retraining whether the link fell or was down in that time, which makes errors of its own
 */
public record Rise(long from, long to, long before, long amount, boolean retraining) {}
