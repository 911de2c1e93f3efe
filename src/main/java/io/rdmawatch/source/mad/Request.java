package io.rdmawatch.source.mad;

import java.util.function.Consumer;

/** A query on its way through the engine. */
final class Request {
    final Destination destination;
    final Consumer<Reply> then;
    Query query;
    int transactionId;
    long firstSentAt;
    long sentAt;
    long deadline;
    int tries;
    int earlyRetries;
    int deferrals;

    /** Its places in the window: one for each try that may still be on its way. */
    int places;

    /** Whether the fabric was losing MADs when the first try left. */
    boolean onLossyFabric;

    /** Its callback has run, though a try may still be on its way. */
    boolean finished;

    /** The device said "busy", and the deadline is the time to ask again. */
    boolean resting;

    Request(Destination destination, Query query, Consumer<Reply> then) {
        this.destination = destination;
        this.query = query;
        this.then = then;
    }
}
