package io.rdmawatch.source.mad;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;

/** The queries of one job, such as a sweep or a discovery. */
public final class Batch {
    final boolean background;
    private final Map<ManagementClass, Deque<Request>> lines = new EnumMap<>(ManagementClass.class);
    int unfinished;
    long sent;

    private Batch(boolean background) {
        this.background = background;
    }

    /** Work that somebody waits for. */
    public static Batch foreground() {
        return new Batch(false);
    }

    /** Work that keeps to half of each window, and whose timeouts, being expected, do not shrink them. */
    public static Batch background() {
        return new Batch(true);
    }

    public Destination newDestination() {
        return new Destination(this, null, false);
    }

    /** A device whose round trips are noted. With {@code retryEarly}, they decide when a MAD to it is taken for lost. */
    public Destination newDestination(RoundTrips roundTrips, boolean retryEarly) {
        return new Destination(this, roundTrips, retryEarly);
    }

    public boolean isFinished() {
        return unfinished == 0;
    }

    /** MADs sent, retries included. */
    public long sent() {
        return sent;
    }

    /** A device that has been started goes first, so that it is read within a short time and an unresponsive one is known early. */
    void enqueue(Request request) {
        Deque<Request> line = lineOf(request.query.managementClass());
        if (request.destination.isStarted()) {
            line.addFirst(request);
        } else {
            line.addLast(request);
        }
    }

    Deque<Request> lineOf(ManagementClass managementClass) {
        return lines.computeIfAbsent(managementClass, _ -> new ArrayDeque<>());
    }
}
