package io.rdmawatch.action;

import java.util.List;

/** A cluster's scheduler, as far as draining goes. A failure is an {@link OperatorException}. */
public interface Scheduler extends AutoCloseable {
    enum Hold {
        NONE,
        /** Drained by this command. */
        OURS,
        /** Drained, cordoned or set down by anyone else, the node's own health check included. */
        OTHERS
    }

    /**
     * One of the scheduler's nodes.
     *
     * @param hostname where it differs from its name
     * @param off whether the scheduler has lost touch with it, or has powered it down
     */
    record Node(String name, String hostname, Hold hold, boolean off, String reason) {}

    List<Node> nodes();

    /** Keeps new jobs off the node, and leaves running ones alone. False if someone has drained it meanwhile. */
    boolean drain(String node, String reason);

    /** False if the drain is no longer this command's. */
    boolean resume(String node);

    /** Completes what a run that was killed between two writes has left. */
    default void fixHalfDone() {}

    @Override
    default void close() {}
}
