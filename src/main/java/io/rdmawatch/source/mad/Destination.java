package io.rdmawatch.source.mad;

import java.util.ArrayDeque;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The queries of one batch to one device. It gets one at a time until it responds, two from then on, and one again after
 * a timeout or on a lossy fabric. Once it has shown itself unresponsive, the rest time out without being sent.
 */
public final class Destination {
    private static final int MISSES_TO_GIVE_UP = 3;
    private static final Reply TIMED_OUT = new Reply.TimedOut();

    final Batch batch;
    private final Queue<Request> waiting = new ArrayDeque<>(2);
    private final @Nullable RoundTrips roundTrips;
    private final boolean retryEarly;
    private int admitted;
    private int lastRespondedTo;
    private int limit = 1;
    private boolean hasResponded;
    private int missesInARow;
    private OptionalLong firstSentAt = OptionalLong.empty();

    Destination(Batch batch, @Nullable RoundTrips roundTrips, boolean retryEarly) {
        this.batch = batch;
        this.roundTrips = roundTrips;
        this.retryEarly = retryEarly;
    }

    /** Queues a query. The callback runs exactly once, on the thread that runs the engine, and may ask more. */
    public void ask(Query query, Consumer<Reply> then) {
        batch.unfinished++;
        waiting.add(new Request(this, query, then));
        admit();
    }

    /** When its first query left, on the engine's clock. */
    public OptionalLong firstSentAt() {
        return firstSentAt;
    }

    boolean isStarted() {
        return firstSentAt.isPresent();
    }

    void noteSent(long now) {
        if (!isStarted()) {
            firstSentAt = OptionalLong.of(now);
        }
    }

    boolean isGivenUp() {
        return missesInARow >= (hasResponded ? MISSES_TO_GIVE_UP : 1);
    }

    void noteRoundTrip(int transactionId, long nanos, long now) {
        lastRespondedTo = transactionId;
        if (roundTrips != null) {
            roundTrips.note(nanos, now);
        }
    }

    /** How long a try may go without a reply before an early retry; {@link Long#MAX_VALUE} if there is to be none. */
    long waitNanos() {
        return retryEarly && roundTrips != null ? roundTrips.waitNanos() : Long.MAX_VALUE;
    }

    /** Two queries without a reply may both be waiting in the device, unless it has responded to a later one. */
    boolean hasRoomToRetry(Request request) {
        return admitted == 1 || (hasResponded && lastRespondedTo - request.transactionId > 0);
    }

    void noteTimeout() {
        limit = 1;
    }

    void finishWithoutResponse(Request request) {
        missesInARow++;
        finish(request, TIMED_OUT);
    }

    void finishWithResponse(Request request, Reply reply) {
        hasResponded = true;
        missesInARow = 0;
        limit = request.tries == 1 && !request.onLossyFabric ? 2 : 1;
        finish(request, reply);
    }

    private void finish(Request request, Reply reply) {
        request.finished = true;
        admitted--;
        batch.unfinished--;
        admit();
        request.then.accept(reply);
    }

    /** A request joins the batch's line only when its device has room, which interleaves the devices. */
    private void admit() {
        while (admitted < limit && !waiting.isEmpty()) {
            admitted++;
            batch.enqueue(waiting.remove());
        }
    }
}
