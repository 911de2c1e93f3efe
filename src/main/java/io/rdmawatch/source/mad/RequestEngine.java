package io.rdmawatch.source.mad;

import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a window of queries in flight, matches replies to them, and retries. It has no thread: whoever calls {@link
 * #run} does the work, one caller at a time. Every try has a transaction id of its own, so a doubled or stray reply
 * matches nothing.
 *
 * <p>A query to a device that is known to be quick is retried early, and the reply to either try counts. The last try is never early, so
 * a device has as long to respond as without this. At 1 % loss, a scrape takes 1.5 times as long as with none, not 12.
 */
public final class RequestEngine {
    private static final List<ManagementClass> CLASSES = List.of(ManagementClass.values());
    private static final int TRIES = 3;

    /** At 1 % loss, three tries would fail in one sweep of twelve on 10,000 hosts. */
    private static final int TRIES_ON_LOSSY_FABRIC = 4;

    /** Firmware may have to wait for a module's slow bus, and should not be asked again meanwhile. */
    private static final Duration MIN_VENDOR_TIMEOUT = Duration.ofSeconds(1);

    private static final int VENDOR_TRIES = 2;
    private static final int MAX_DEFERRALS = 5;
    private static final int SLOT_BITS = 8;
    private static final int SLOTS = 1 << SLOT_BITS;
    private static final long MAX_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
    private static final long FOREGROUND_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /** With so many replies to come, a short pause lets them gather: a third less time for a sweep in ibsim. */
    private static final int MANY_IN_FLIGHT = 8;

    private static final long GATHER_NANOS = TimeUnit.MICROSECONDS.toNanos(20);

    private final Transport transport;
    private final Duration timeout;
    private final Duration vendorTimeout;
    private final Window subnetWindow;
    private final Window generalWindow;
    private final Reply.Responded response = new Reply.Responded();

    /** The requests in flight, by the low bits of their transaction ids. */
    private final @Nullable Request[] slots = new Request[SLOTS];

    /** The tries that were retried early, by transaction id, the oldest first. */
    private final Map<Integer, EarlierTry> earlierTries = new LinkedHashMap<>();

    private final RecentLoss loss = new RecentLoss();
    private int inFlight;
    private int lastTransactionId;

    /** Whatever had arrived by this time has been handled. Round trips end here, so a pause of this process is no part of them. */
    private long caughtUpAt;

    /** No deadline and no early retry is due before this. */
    private long nextDue;

    private record EarlierTry(Request request, long sentAt, long deadline) {}

    public RequestEngine(Transport transport, MadLimits limits) {
        this.transport = transport;
        this.timeout = limits.timeout();
        this.vendorTimeout = Collections.max(List.of(timeout, MIN_VENDOR_TIMEOUT));
        this.subnetWindow = new Window(limits.subnetWindow());
        this.generalWindow = new Window(limits.performanceWindow());
        this.caughtUpAt = transport.nanoTime();
        this.nextDue = caughtUpAt;
    }

    public List<Integer> planes() {
        return transport.planes();
    }

    public long nanoTime() {
        return transport.nanoTime();
    }

    public boolean isIdle() {
        return inFlight == 0;
    }

    /**
     * Works on a batch until it is finished or {@code shouldPause} says so. A paused batch can be run again later;
     * replies to it are handled meanwhile, but it sends nothing.
     */
    public void run(Batch batch, BooleanSupplier shouldPause) {
        while (!batch.isFinished()) {
            if (shouldPause.getAsBoolean()) {
                // So that the next batch finds no device still at work.
                settle(MAX_WAIT_NANOS);
                return;
            }
            for (ManagementClass each : CLASSES) {
                send(batch, batch.lineOf(each), windowOf(each));
            }
            if (inFlight > 0) {
                collect(batch);
            }
        }
    }

    /** Handles every reply that has come, waiting for the first. Sending after each would wake every party once a MAD. */
    private void collect(Batch batch) {
        if (!(inFlight >= MANY_IN_FLIGHT && receive(GATHER_NANOS))) {
            receive(batch.background ? MAX_WAIT_NANOS : FOREGROUND_WAIT_NANOS);
        }
        long now = transport.nanoTime();
        if (settle(0)) {
            return;
        }
        caughtUpAt = now;
        if (now - nextDue >= 0) {
            expireOverdue(now);
            retryEarly(batch, now);
        }
    }

    /** Handles as many arrivals as there are requests in flight. False if one does not come in time. */
    private boolean settle(long waitNanos) {
        for (int expected = inFlight; expected > 0 && inFlight > 0; expected--) {
            if (!receive(waitNanos)) {
                return false;
            }
        }
        return true;
    }

    private void send(Batch batch, Queue<Request> line, Window window) {
        boolean lossy = loss.isFabricLossy();
        while (!line.isEmpty() && window.hasRoom(batch.background, lossy)) {
            Request request = line.remove();
            if (request.finished) {
                continue;
            }
            if (request.destination.isGivenUp()) {
                request.destination.finishWithoutResponse(request);
                continue;
            }
            inFlight++;
            transmit(request, timeoutOf(request));
            if (request.tries == 1) {
                request.firstSentAt = request.sentAt;
                request.onLossyFabric = lossy;
            }
            noteDue(request);
        }
    }

    private void transmit(Request request, Duration wait) {
        do {
            lastTransactionId++;
        } while (lastTransactionId == 0 || slots[slotOf(lastTransactionId)] != null);
        request.transactionId = lastTransactionId;
        request.resting = false;
        request.tries++;
        slots[slotOf(lastTransactionId)] = request;
        windowOf(request).enter(request);
        request.destination.batch.sent++;
        transport.send(request.query, request.transactionId, wait);
        request.sentAt = transport.nanoTime();
        request.destination.noteSent(request.sentAt);
        // The kernel reports a timeout itself, but not a send that fails late; this deadline covers that.
        request.deadline = request.sentAt + wait.toNanos() * 5 / 4;
    }

    /** Handles one arrival; false if there was none. */
    private boolean receive(long waitNanos) {
        byte[] mad = response.mad;
        Transport.Arrival arrival = transport.receive(mad, waitNanos);
        if (arrival == Transport.Arrival.NOTHING) {
            return false;
        }
        int transactionId = Field.TRANSACTION_ID.getInt(mad);
        Request request = slots[slotOf(transactionId)];
        if (request == null || request.transactionId != transactionId || request.resting) {
            handleOther(transactionId, arrival, mad);
        } else if (request.finished) {
            release(request);
        } else if (arrival == Transport.Arrival.NO_RESPONSE || !request.query.matchesResponse(mad)) {
            timeOut(request);
        } else {
            handleReply(request, mad);
        }
        return true;
    }

    /** The end of a try that was retried early, or a stray MAD. */
    private void handleOther(int transactionId, Transport.Arrival arrival, byte[] mad) {
        EarlierTry earlier = earlierTries.remove(transactionId);
        if (earlier == null) {
            // Or a flood of strays would put every deadline off.
            expireOverdue(transport.nanoTime());
            return;
        }
        Request request = earlier.request();
        if (request.places > 1) {
            windowOf(request).leave(request, 1);
        }
        if (arrival == Transport.Arrival.REPLY && request.query.matchesResponse(mad)) {
            request.destination.noteRoundTrip(transactionId, caughtUpAt - earlier.sentAt(), caughtUpAt);
            if (!request.finished && Field.STATUS.get(mad) == 0) {
                request.destination.finishWithResponse(request, response);
            }
        }
    }

    private void handleReply(Request request, byte[] mad) {
        int status = Field.STATUS.getInt(mad);
        windowOf(request).noteReply();
        loss.noteReply(request);
        request.destination.noteRoundTrip(request.transactionId, caughtUpAt - request.sentAt, caughtUpAt);
        if (status == Reply.Refused.BUSY && defer(request)) {
            request.resting = true;
            request.deadline = transport.nanoTime() + timeoutOf(request).toNanos() / 10;
            noteDue(request);
            return;
        }
        release(request);
        if (status == Reply.Refused.REDIRECT && canFollow(request, mad) && defer(request)) {
            var route = new Route.ByLid(
                    Field.REDIRECT_LID.getInt(mad),
                    Field.REDIRECT_QUEUE_PAIR.getInt(mad),
                    Field.REDIRECT_SERVICE_LEVEL.getInt(mad),
                    0);
            request.query = request.query.via(route);
            request.destination.batch.enqueue(request);
        } else {
            request.destination.finishWithResponse(request, status == 0 ? response : new Reply.Refused(status));
        }
    }

    private static boolean canFollow(Request request, byte[] redirect) {
        return request.query.managementClass() == ManagementClass.PERFORMANCE
                && Route.ByLid.isUnicast(Field.REDIRECT_LID.getInt(redirect))
                && Field.REDIRECT_QUEUE_PAIR.get(redirect) != 0;
    }

    /** "Busy" and "ask elsewhere" use up no try, but have a limit of their own. */
    private static boolean defer(Request request) {
        if (request.deferrals == MAX_DEFERRALS) {
            return false;
        }
        request.deferrals++;
        request.tries--;
        return true;
    }

    /** Not called while replies are queueing, so a pause of this process is not taken for a device's timeout. */
    private void expireOverdue(long now) {
        Iterator<EarlierTry> oldest = earlierTries.values().iterator();
        while (oldest.hasNext() && now - oldest.next().deadline() > 0) {
            oldest.remove();
        }
        for (Request request : slots) {
            if (request == null || now - request.deadline < 0) {
                continue;
            }
            if (request.finished) {
                release(request);
            } else if (request.resting) {
                release(request);
                request.destination.batch.enqueue(request);
            } else {
                timeOut(request);
            }
        }
    }

    private void retryEarly(Batch batch, long now) {
        nextDue = now + timeout.toNanos();
        for (Request request : slots) {
            if (request == null) {
                continue;
            }
            if (now - request.sentAt >= earlyWaitOf(request)
                    && request.destination.batch.equals(batch)
                    && request.destination.hasRoomToRetry(request)
                    && windowOf(request).hasRoomToRetry()) {
                earlierTries.put(request.transactionId, new EarlierTry(request, request.sentAt, request.deadline));
                slots[slotOf(request.transactionId)] = null;
                noteTimeout(request);
                request.earlyRetries++;
                // It waits until the third try would have left anyway.
                transmit(
                        request,
                        Collections.max(
                                List.of(timeout, timeout.multipliedBy(2).minusNanos(now - request.firstSentAt))));
            }
            noteDue(request);
        }
    }

    private static long earlyWaitOf(Request request) {
        boolean mayBeEarly = request.tries == request.earlyRetries + 1
                && request.tries < maxTriesOf(request) - 1
                && request.deferrals == 0
                && !request.finished;
        return mayBeEarly ? request.destination.waitNanos() : Long.MAX_VALUE;
    }

    private void noteDue(Request request) {
        long due = request.sentAt + Math.min(earlyWaitOf(request), request.deadline - request.sentAt);
        if (due - nextDue < 0) {
            nextDue = due;
        }
    }

    private void timeOut(Request request) {
        release(request);
        noteTimeout(request);
        if (request.tries < maxTriesOf(request)) {
            request.destination.batch.enqueue(request);
        } else {
            request.destination.finishWithoutResponse(request);
        }
    }

    private void noteTimeout(Request request) {
        request.destination.noteTimeout();
        if (!request.destination.batch.background) {
            windowOf(request).noteTimeout();
        }
    }

    private void release(Request request) {
        slots[slotOf(request.transactionId)] = null;
        inFlight--;
        windowOf(request).leave(request, request.places);
    }

    private static int maxTriesOf(Request request) {
        if (isVendor(request)) {
            return VENDOR_TRIES;
        }
        return request.onLossyFabric ? TRIES_ON_LOSSY_FABRIC : TRIES;
    }

    private Window windowOf(Request request) {
        return windowOf(request.query.managementClass());
    }

    private Window windowOf(ManagementClass managementClass) {
        return managementClass.isSubnet() ? subnetWindow : generalWindow;
    }

    private Duration timeoutOf(Request request) {
        return isVendor(request) ? vendorTimeout : timeout;
    }

    private static boolean isVendor(Request request) {
        return request.query.managementClass() == ManagementClass.VENDOR;
    }

    private static int slotOf(int transactionId) {
        return transactionId & (SLOTS - 1);
    }
}
