package io.rdmawatch.source.mad;

/** A limit on outstanding MADs. It halves after a timeout and grows back by one for every few replies. */
final class Window {
    private static final int REPLIES_PER_STEP = 16;

    private static final int MAX_EARLY_RETRIES = 8;

    private final int widest;
    private int width;
    private int inFlight;
    private int inBackground;
    private int earlyRetries;
    private int repliesSinceChange;

    Window(int widest) {
        this.widest = widest;
        this.width = widest;
    }

    /**
     * Background work gets half, so that a sweep never waits for its timeouts. On a lossy fabric one place is kept for early retries, or
     * lost MADs would fill them all.
     */
    boolean hasRoom(boolean background, boolean lossy) {
        return background
                ? inFlight < half()
                : inFlight - inBackground < width && inFlight < (lossy ? Math.max(1, widest - 1) : widest);
    }

    /** The earlier try keeps its place, since it may only be late. Retries that bring no reply soon put a stop to further ones. */
    boolean hasRoomToRetry() {
        return earlyRetries < MAX_EARLY_RETRIES && inFlight < widest;
    }

    void enter(Request request) {
        count(request, 1);
    }

    void leave(Request request, int places) {
        count(request, -places);
    }

    private void count(Request request, int places) {
        earlyRetries -= Math.max(0, request.places - 1);
        request.places += places;
        earlyRetries += Math.max(0, request.places - 1);
        inFlight += places;
        inBackground += request.destination.batch.background ? places : 0;
    }

    void noteReply() {
        if (width < widest && ++repliesSinceChange == REPLIES_PER_STEP) {
            width++;
            repliesSinceChange = 0;
        }
    }

    void noteTimeout() {
        width = half();
        repliesSinceChange = 0;
    }

    private int half() {
        return Math.max(1, widest / 2);
    }
}
