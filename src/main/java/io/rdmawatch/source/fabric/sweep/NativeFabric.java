package io.rdmawatch.source.fabric.sweep;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.Discovery;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.source.mad.MadSession;
import io.rdmawatch.source.mad.RequestEngine;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The fabric, read with MADs of our own. A sweep interrupts background work, so it never waits for a discovery or a probe. */
public final class NativeFabric implements Source<FabricSnapshot> {
    private static final Logger LOG = LoggerFactory.getLogger(NativeFabric.class);

    private final MadSession port;
    private final NativeSettings settings;
    private final InstantSource clock;
    private final AtomicBoolean reloaded = new AtomicBoolean();

    /** Used only in the port's work, which one thread does at a time. */
    private @Nullable FabricSweeper sweeper;

    /** Closing this source closes the port. */
    public NativeFabric(MadSession port, NativeSettings settings, InstantSource clock) {
        this.port = port;
        this.settings = settings;
        this.clock = clock;
    }

    /** For other sources that send MADs, which then share its windows. */
    public MadSession port() {
        return port;
    }

    @Override
    public FabricSnapshot read() {
        try {
            return port.inForeground((engine, cancelled) -> sweeperOn(engine).sweep(cancelled));
        } catch (OperatorException e) {
            return FabricSnapshot.undiscovered(
                    settings.scope(), Discovery.failed(clock.instant(), Attempt.failed(Duration.ZERO, e)));
        }
    }

    @Override
    public void runMaintenance() {
        try {
            port.inBackground((engine, shouldPause) -> sweeperOn(engine).runMaintenance(shouldPause));
        } catch (OperatorException e) {
            LOG.warn("{}", e.getMessage());
        }
    }

    @Override
    public void reload() {
        reloaded.set(true);
    }

    @Override
    public void close() {
        port.close();
    }

    /** What was learnt through a port that has been lost since is not trusted. */
    private FabricSweeper sweeperOn(RequestEngine engine) {
        if (sweeper == null || !sweeper.uses(engine)) {
            sweeper = new FabricSweeper(engine, settings, clock);
        }
        if (reloaded.getAndSet(false)) {
            sweeper.forgetTopology();
        }
        return sweeper;
    }
}
