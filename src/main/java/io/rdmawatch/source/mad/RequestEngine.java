package io.rdmawatch.source.mad;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a window of queries in flight, matches replies to them, and retries. It has no thread: whoever calls {@link
 * #run} does the work, one caller at a time. Every try has a transaction id of its own, so a late, doubled or stray reply
 * matches nothing.
 */
public final class RequestEngine {
    private static final List<ManagementClass> CLASSES = List.of(ManagementClass.values());
    private static final int TRIES = 3;

    /** Firmware may have to wait for a module's slow bus, and should not be asked again meanwhile. */
    private static final Duration MIN_VENDOR_TIMEOUT = Duration.ofSeconds(1);

    private static final int VENDOR_TRIES = 2;
    private static final int MAX_DEFERRALS = 5;
    private static final int SLOT_BITS = 8;
    private static final int SLOTS = 1 << SLOT_BITS;
    private static final long MAX_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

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

    private int inFlight;
    private int lastTransactionId;

    public RequestEngine(Transport transport, MadLimits limits) {
        this.transport = transport;
        this.timeout = limits.timeout();
        this.vendorTimeout = Collections.max(List.of(timeout, MIN_VENDOR_TIMEOUT));
        this.subnetWindow = new Window(limits.subnetWindow());
        this.generalWindow = new Window(limits.performanceWindow());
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
                collect();
            }
        }
    }

    /** Handles every reply that has come, waiting for the first. Sending after each would wake every party once a MAD. */
    private void collect() {
        if (!(inFlight >= MANY_IN_FLIGHT && receive(GATHER_NANOS)) && !receive(MAX_WAIT_NANOS)) {
            expireOverdue();
            return;
        }
        settle(0);
    }

    /** Handles replies until one does not come in time. */
    private void settle(long waitNanos) {
        for (int expected = inFlight; expected > 0 && inFlight > 0; expected--) {
            if (!receive(waitNanos)) {
                return;
            }
        }
    }

    private void send(Batch batch, Queue<Request> line, Window window) {
        while (!line.isEmpty() && window.hasRoom(batch.background)) {
            Request request = line.remove();
            if (request.destination.isGivenUp()) {
                request.destination.finishWithoutResponse(request);
                continue;
            }
            do {
                lastTransactionId++;
            } while (lastTransactionId == 0 || slots[slotOf(lastTransactionId)] != null);
            request.transactionId = lastTransactionId;
            long now = transport.nanoTime();
            request.destination.noteSent(now);
            // The kernel reports a timeout itself, but not a send that fails late; this deadline covers that.
            request.deadline = now + timeoutOf(request).toNanos() * 5 / 4;
            request.resting = false;
            request.tries++;
            slots[slotOf(lastTransactionId)] = request;
            inFlight++;
            window.enter();
            batch.sent++;
            transport.send(request.query, request.transactionId, timeoutOf(request));
        }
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
            expireOverdue();
        } else if (arrival == Transport.Arrival.NO_RESPONSE || !request.query.matchesResponse(mad)) {
            timeOut(request);
        } else {
            handleReply(request, mad);
        }
        return true;
    }

    private void handleReply(Request request, byte[] mad) {
        int status = Field.STATUS.getInt(mad);
        windowOf(request).noteReply();
        if (status == Reply.Refused.BUSY && defer(request)) {
            request.resting = true;
            request.deadline = transport.nanoTime() + timeoutOf(request).toNanos() / 10;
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
    private void expireOverdue() {
        long now = transport.nanoTime();
        for (Request request : slots) {
            if (request == null || now - request.deadline < 0) {
                continue;
            }
            if (request.resting) {
                release(request);
                request.destination.batch.enqueue(request);
            } else {
                timeOut(request);
            }
        }
    }

    private void timeOut(Request request) {
        release(request);
        Destination destination = request.destination;
        destination.noteTimeout();
        if (!destination.batch.background) {
            windowOf(request).noteTimeout();
        }
        if (request.tries < (isVendor(request) ? VENDOR_TRIES : TRIES)) {
            destination.batch.enqueue(request);
        } else {
            destination.finishWithoutResponse(request);
        }
    }

    private void release(Request request) {
        slots[slotOf(request.transactionId)] = null;
        inFlight--;
        windowOf(request).leave();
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
