package io.rdmawatch.health;

import io.rdmawatch.model.counter.Symptom;
import java.time.Duration;
import java.util.Optional;

/**
 * How far a counter may increase before it counts: {@code count} itself is already too far.
 *
 * @param window zero for "since the last poll"
 */
public record Limit(long count, Duration window) {
    /** The default for symbol errors, receive errors and link recoveries. */
    public static final Limit LINK_ERRORS = new Limit(10, Duration.ofHours(1));

    /** How often a link must go down to be flapping. */
    public static final Limit FLAPS = new Limit(3, Duration.ofHours(1));

    /** AWS's own alarm level for an EFA's drops, failed work requests, timeouts and troubled peers. */
    public static final Limit EFA_PATH = new Limit(100, Duration.ofSeconds(60));

    /** How much of a symptom is sustained on a RoCE port; empty for one that is not judged. Pauses are in microseconds. */
    public static Optional<Limit> ofRoce(Symptom symptom) {
        long inAMinute = switch (symptom) {
            case NONE -> 0;
            case PAUSE_STORM, BUFFER_OVERFLOW -> 1;
            case TIMEOUT, BAD_PACKET, BAD_FRAME -> EFA_PATH.count();
            case OUT_OF_SEQUENCE -> 60 * 100;
            case CONGESTION_NOTICE -> 60 * 500_000;
            case PAUSING -> 12_000_000;
            case PAUSED -> 30_000_000;
        };
        return inAMinute == 0 ? Optional.empty() : Optional.of(new Limit(inAMinute, EFA_PATH.window()));
    }
}
