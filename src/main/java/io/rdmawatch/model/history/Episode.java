package io.rdmawatch.model.history;

import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;

/**
 * The time for which a finding stood.
 *
 * @param text as it last read
 * @param span from the last poll before it to the last poll that had it
 * @param times how often it began anew in that span
 */
public record Episode(
        FindingKind kind,
        Health health,
        String counter,
        String text,
        String action,
        Span span,
        int times,
        boolean silenced) {
    public static Episode of(Finding finding, Span span) {
        return new Episode(
                finding.kind(),
                finding.health(),
                finding.counter(),
                finding.text(),
                finding.action(),
                span,
                1,
                finding.isSilenced());
    }

    /** Such a finding is held after its counter has stopped, so only the counts say when something happened. */
    public boolean outlastsItsCause() {
        return !kind.equals(FindingKind.SATURATED)
                && (!counter.isEmpty()
                        || kind.isAnyOf(
                                FindingKind.PHYSICAL_ERRORS,
                                FindingKind.THRESHOLD,
                                FindingKind.FLAPPING,
                                FindingKind.LINK_WENT_DOWN,
                                FindingKind.RECURRING));
    }

    /** Of the same finding at another time. */
    public Episode plus(Episode other) {
        Episode later = other.span.to().isAfter(span.to()) ? other : this;
        return new Episode(
                kind,
                health,
                counter,
                later.text,
                later.action,
                span.joined(other.span),
                Math.max(times, other.times) + (span.overlaps(other.span) ? 0 : Math.min(times, other.times)),
                silenced);
    }
}
