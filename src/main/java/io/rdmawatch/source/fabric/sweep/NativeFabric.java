package io.rdmawatch.source.fabric.sweep;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.Discovery;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.source.fabric.mad.RequestEngine;
import io.rdmawatch.source.fabric.mad.Transport;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The fabric, read with datagrams of our own. It opens the local port when first needed and again after losing it. A
 * sweep interrupts background work, so it never waits for a discovery or for a silent device's probe.
 */
public final class NativeFabric implements Source<FabricSnapshot> {
    private static final Logger LOG = LoggerFactory.getLogger(NativeFabric.class);

    private final Supplier<Transport> opener;
    private final NativeSettings settings;
    private final InstantSource clock;
    private final ReentrantLock lock = new ReentrantLock(true);
    private volatile boolean closed;
    private @Nullable Open open;

    private record Open(Transport transport, FabricSession session) {}

    /** The opener throws {@link OperatorException} where there is no port to use. */
    public NativeFabric(Supplier<Transport> opener, NativeSettings settings, InstantSource clock) {
        this.opener = opener;
        this.settings = settings;
        this.clock = clock;
    }

    @Override
    public FabricSnapshot read() {
        lock.lock();
        try {
            if (open == null) {
                Transport transport = opener.get();
                open = new Open(
                        transport, new FabricSession(new RequestEngine(transport, settings.pace()), settings, clock));
            }
            return open.session().sweep(() -> closed);
        } catch (OperatorException e) {
            release();
            Attempt failure = Attempt.failed(Duration.ZERO, String.valueOf(e.getMessage()));
            return FabricSnapshot.undiscovered(settings.scope(), Discovery.failed(clock.instant(), failure));
        } catch (RuntimeException e) {
            release();
            throw e;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void tend() {
        boolean done = false;
        while (!done && !closed) {
            lock.lock();
            try {
                done = open == null || open.session().tend(() -> closed || lock.hasQueuedThreads());
            } catch (OperatorException e) {
                LOG.warn("{}", e.getMessage());
                release();
            } finally {
                lock.unlock();
            }
        }
    }

    @Override
    public void reload() {
        lock.lock();
        try {
            if (open != null) {
                open.session().forgetTopology();
            }
        } finally {
            lock.unlock();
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
        // At shutdown a port with replies still to come is left to the end of the process: ibsim crashes on them
        // otherwise.
        if (open != null && (!closed || open.session().isIdle())) {
            open.transport().close();
        }
        open = null;
    }
}
