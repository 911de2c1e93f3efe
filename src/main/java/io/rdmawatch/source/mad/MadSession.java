package io.rdmawatch.source.mad;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one owner of the local port, which any number of sources share, and so share its windows. It opens the port when first
 * needed and again after losing it.
 */
public final class MadSession implements AutoCloseable {
    /** Runs batches on the engine. {@code shouldPause} tells {@link RequestEngine#run} when to give the port up. */
    public interface Work<T> {
        T run(RequestEngine engine, BooleanSupplier shouldPause);
    }

    private record Open(Transport transport, RequestEngine engine) {}

    private final Supplier<Transport> opener;
    private final MadLimits limits;
    private final ReentrantLock lock = new ReentrantLock(true);

    /** The threads that wait for the port, or have it, by how urgent their work is. */
    private final AtomicInteger foreground = new AtomicInteger();

    private final AtomicInteger background = new AtomicInteger();
    private volatile boolean closed;
    private @Nullable Open open;

    /** The opener throws {@link OperatorException} where there is no port to use. */
    public MadSession(Supplier<Transport> opener, MadLimits limits) {
        this.opener = opener;
        this.limits = limits;
    }

    /** For work that somebody waits for: it pauses only at shutdown. A failure closes the port, and the next work gets a new engine. */
    public <T> T inForeground(Work<T> work) {
        foreground.incrementAndGet();
        try {
            return run(work);
        } finally {
            foreground.decrementAndGet();
        }
    }

    private <T> T run(Work<T> work) {
        lock.lock();
        try {
            if (open == null) {
                Transport transport = opener.get();
                open = new Open(transport, new RequestEngine(transport, limits));
            }
            return work.run(open.engine(), () -> closed);
        } catch (RuntimeException e) {
            release();
            throw e;
        } finally {
            lock.unlock();
        }
    }

    /** Repeats the work until it returns true, and makes way whenever foreground work waits. It never opens the port. */
    public void inBackground(Work<Boolean> work) {
        background.incrementAndGet();
        try {
            repeat(work, () -> foreground.get() > 0);
        } finally {
            background.decrementAndGet();
        }
    }

    /** Runs a batch that makes way for all other work. It stays unfinished if the port is not open, or is lost meanwhile. */
    public void whenIdle(Batch batch) {
        var first = new AtomicReference<@Nullable RequestEngine>();
        repeat(
                (engine, shouldPause) -> {
                    first.compareAndSet(null, engine);
                    if (!engine.equals(first.get())) {
                        return true;
                    }
                    engine.run(batch, shouldPause);
                    return batch.isFinished();
                },
                () -> foreground.get() + background.get() > 0);
    }

    private void repeat(Work<Boolean> work, BooleanSupplier othersWait) {
        for (boolean done = false; !done && !closed; ) {
            lock.lock();
            try {
                done = open == null || run((engine, _) -> work.run(engine, () -> closed || othersWait.getAsBoolean()));
            } finally {
                lock.unlock();
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        lock.lock();
        try {
            release();
        } finally {
            lock.unlock();
        }
    }

    private void release() {
        // At shutdown a port with replies still to come is left to the end of the process, or ibsim crashes on them.
        if (open != null && (!closed || open.engine().isIdle())) {
            open.transport().close();
        }
        open = null;
    }
}
