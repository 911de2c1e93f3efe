package io.rdmawatch.source.mad;

import java.util.ArrayDeque;
import java.util.Deque;

/** Tells a fabric that loses MADs from one where a device is slow or dead: on the first, retries to several devices succeed. */
final class RecentLoss {
    private static final int DEVICES = 3;
    private static final int WITHIN_REPLIES = 1000;

    private record Loss(Route route, long atReply) {}

    private final Deque<Loss> latest = new ArrayDeque<>();
    private long replies;

    void noteReply(Request request) {
        replies++;
        if (request.tries > 1) {
            Route route = request.query.route();
            latest.removeIf(loss -> loss.route().equals(route));
            latest.addLast(new Loss(route, replies));
            if (latest.size() > DEVICES) {
                latest.removeFirst();
            }
        }
    }

    boolean isFabricLossy() {
        return latest.size() == DEVICES && replies - latest.getFirst().atReply() < WITHIN_REPLIES;
    }
}
