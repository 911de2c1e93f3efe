package io.rdmawatch.agent;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Lets a crowd ask for a fresh result at the cost of one caller. Each gets a result whose work began after it asked. */
final class SharedLook<R> {
    private static final Duration MAX_REST = Duration.ofSeconds(1);

    interface Work<R> {
        R run() throws InterruptedException;
    }

    private record Done<R>(long number, R result, long restUntil) {}

    private final Work<R> work;
    private final ReentrantLock queue = new ReentrantLock(true);
    private final AtomicLong begun = new AtomicLong();
    private @Nullable Done<R> last;

    SharedLook(Work<R> work) {
        this.work = work;
    }

    R take() throws InterruptedException {
        long asked = begun.get();
        queue.lockInterruptibly();
        try {
            Done<R> before = last;
            if (before != null && before.number() > asked) {
                return before.result();
            }
            // Under a crowd it rests as long as it worked, so that other processes get the state's lock too.
            if (before != null && queue.hasQueuedThreads()) {
                TimeUnit.NANOSECONDS.sleep(before.restUntil() - System.nanoTime());
            }
            long number = begun.incrementAndGet();
            long start = System.nanoTime();
            R result = work.run();
            long end = System.nanoTime();
            last = new Done<>(number, result, end + Math.min(end - start, MAX_REST.toNanos()));
            return result;
        } finally {
            queue.unlock();
        }
    }
}
