package io.rdmawatch.source.fabric.commands;

import io.rdmawatch.source.process.CommandResult;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A command line that a site's sudoers rule or wrapper may not allow. Refusals are logged and mailed, so it soon rests. */
final class OptionalCall {
    private static final Logger LOG = LoggerFactory.getLogger(OptionalCall.class);
    static final int MAX_REFUSALS = 8;
    private static final Duration REST = Duration.ofHours(1);

    private final String loss;
    private final InstantSource clock;
    private int refusals;
    private Instant refusedAt = Instant.EPOCH;
    private boolean warned;

    /** {@code loss} says what goes missing, and which command line to allow. */
    OptionalCall(String loss, InstantSource clock) {
        this.loss = loss;
        this.clock = clock;
    }

    synchronized boolean isWorthTrying() {
        return refusals < MAX_REFUSALS
                || Duration.between(refusedAt, clock.instant()).abs().compareTo(REST) >= 0;
    }

    /** Whether the call was let through: it gave its response, ran out of time, or failed as the tool itself fails. */
    synchronized boolean wasAllowed(CommandResult result, boolean responded) {
        if (responded || result.attempt().isTimedOut() || result.mentions("iberror")) {
            refusals = 0;
            return true;
        }
        refusals++;
        refusedAt = clock.instant();
        if (!warned) {
            warned = true;
            LOG.warn("{} ({})", loss, CommandResult.lastWarning(result.out(), result.err()));
        }
        return false;
    }
}
