package io.rdmawatch.output.cloudwatch;

/**
 * What became of the records so far. Each is in exactly one of the four counts.
 *
 * @param dropped pushed out of the full queue
 * @param rejected refused for good by the receiver
 * @param failures tries that failed, and whose records were kept
 * @param problem why the latest try failed or had records rejected, or empty text
 */
public record Delivery(long sent, long dropped, long rejected, int waiting, long failures, String problem) {}
