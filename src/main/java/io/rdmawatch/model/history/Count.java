package io.rdmawatch.model.history;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterClass;
import io.rdmawatch.model.counter.CounterRole;
import java.time.Duration;

/**
 * What one counter of one port counted.
 *
 * @param place the end that counted it, as findings name it
 * @param span from the last poll before its first increase to the poll that saw its last
 * @param timed false if the polls were so far apart that it may have happened at any time in the span
 */
public record Count(Kind kind, String place, String counter, long amount, Span span, boolean timed) {
    public enum Kind {
        LINK_DOWN,
        LINK_ERROR,
        /** Retries, timeouts and drops: they say that a job suffered here, and not where the fault was. */
        TRANSPORT,
        /** Its amount is the seconds for which the link was congested. */
        CONGESTION,
        /** A counter that a threshold or another rule named. */
        @JsonEnumDefaultValue
        OTHER;

        public static Kind of(Counter counter) {
            if (counter.role() == CounterRole.LINK_DOWN) {
                return LINK_DOWN;
            }
            if (counter.isLinkError()) {
                return LINK_ERROR;
            }
            return counter.counterClass() == CounterClass.REMOTE_ERROR ? TRANSPORT : OTHER;
        }
    }

    /** Between two polls. */
    public static Count of(Kind kind, String place, String counter, long amount, Span span) {
        return new Count(kind, place, counter, amount, span, !span.isGap());
    }

    /** Of the same counter at another time. */
    public Count plus(Count other) {
        return new Count(kind, place, counter, total(amount, other.amount), span.joined(other.span), timed);
    }

    /** Of two amounts. It stops at the largest long, where a plain sum would turn negative. */
    public static long total(long one, long other) {
        return (long) ((double) one + other);
    }

    /** A sentence, without its time. */
    public String text() {
        return place + ": "
                + switch (kind) {
                    case LINK_DOWN ->
                        "the link went down" + (amount == 1 ? "" : " " + Wording.count(amount, "time")) + " (" + counter
                                + " +" + amount + ")";
                    case CONGESTION -> "congested for " + Wording.duration(Duration.ofSeconds(amount));
                    case LINK_ERROR, TRANSPORT, OTHER -> counter + " increased by " + Wording.count(amount);
                };
    }
}
