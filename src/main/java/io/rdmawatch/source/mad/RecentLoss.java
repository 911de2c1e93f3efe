package io.rdmawatch.source.mad;

import java.util.ArrayDeque;
import java.util.Deque;

/** Tells a fabric that loses MADs from one where a device is slow or dead: on the first, retries to several devices succeed. */
final class RecentLoss {
    private static final int DEVICES = 3;
    private static final int MAX_REPLIES_PER_LOSS = 400;

    /** Retries succeed in bursts, and thousands of other replies can come while one waits. */
    private static final int REPLIES_TO_REMEMBER = 20_000;

    private final Deque<Route> lastLosers = new ArrayDeque<>();
    private int replies;
    private int losses;

    void noteReply(Request request) {
        if (request.tries > 1 && !lastLosers.contains(request.query.route())) {
            losses++;
            lastLosers.addLast(request.query.route());
            if (lastLosers.size() == DEVICES) {
                lastLosers.removeFirst();
            }
        }
        if (++replies == REPLIES_TO_REMEMBER) {
            replies /= 2;
            losses /= 2;
        }
    }

    boolean isFabricLossy() {
        return losses >= DEVICES && losses * MAX_REPLIES_PER_LOSS > replies;
    }
}
