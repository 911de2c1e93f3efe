package io.rdmawatch.output.cloudwatch;

import io.rdmawatch.model.Backoff;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that drains an outbox, and pauses after a failure. */
final class Sender implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Sender.class);
    private static final Duration FLUSH_WITHIN = Duration.ofSeconds(1);
    private static final Duration PAUSE_IN_FLUSH = Duration.ofMillis(200);

    private final Outbox outbox;
    private final Sink sink;
    private final Backoff backoff = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(20));
    private final Semaphore work = new Semaphore(0);
    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread thread =
            Thread.ofPlatform().name("cloudwatch sender").daemon().unstarted(this::run);

    Sender(Outbox outbox, Sink sink) {
        this.outbox = outbox;
        this.sink = sink;
    }

    synchronized void wake() {
        if (thread.getState() == Thread.State.NEW) {
            thread.start();
        }
        work.release();
    }

    private void run() {
        try {
            while (closing.getCount() > 0) {
                work.drainPermits();
                if (outbox.drain()) {
                    backoff.reset();
                    awaitWork();
                } else {
                    var _ = closing.await(backoff.next().toNanos(), TimeUnit.NANOSECONDS);
                }
            }
            while (!outbox.drain()) {
                Thread.sleep(PAUSE_IN_FLUSH);
            }
        } catch (InterruptedException _) {
            // The time to flush is over.
        } finally {
            sink.close();
        }
    }

    /** The permit that {@link #close} gave may have been drained. */
    private void awaitWork() throws InterruptedException {
        if (closing.getCount() > 0) {
            work.acquire();
        }
    }

    /** Flushes for a second at most. */
    @Override
    public void close() {
        closing.countDown();
        wake();
        try {
            thread.join(FLUSH_WITHIN);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        thread.interrupt();
        int left = outbox.delivery().waiting();
        if (left > 0) {
            LOG.warn("cloudwatch: stopping with {} records undelivered", left);
        }
    }
}
