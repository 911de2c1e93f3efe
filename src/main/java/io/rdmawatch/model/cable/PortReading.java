package io.rdmawatch.model.cable;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.LinkRate;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a device's registers say of one of its ports. A part that it did not give is null.
 *
 * @param link as the sweep before this reading saw it
 * @param moduleReadAt when its module, or that it has none, was last read
 * @param unplugged the device says that no module is in it
 * @param problem why it was dropped, or empty text
 */
public record PortReading(
        LinkMark link,
        Fec fec,
        @Nullable Transceiver module,
        @Nullable Instant moduleReadAt,
        boolean unplugged,
        @Nullable BitErrorWindow errors,
        @Nullable FecHistogram histogram,
        @Nullable LinkDownReason lastLinkDown,
        String problem) {

    /**
     * Changes whenever the link goes down or comes up.
     *
     * @param rate null if it is down
     * @param linkDowns its LinkDownedCounter, or {@link #NOT_READ}
     */
    public record LinkMark(@Nullable LinkRate rate, long linkDowns) {
        private static final long NOT_READ = -1;

        public static LinkMark of(FabricSnapshot sweep, int row) {
            return new LinkMark(
                    sweep.topology().portAt(row).rate(),
                    sweep.counters().has(row, Counters.LINK_DOWNED)
                            ? sweep.counters().get(row, Counters.LINK_DOWNED)
                            : NOT_READ);
        }

        /** A sweep that missed the counter shows no change. */
        public boolean differsFrom(LinkMark other) {
            return !Objects.equals(rate, other.rate)
                    || (linkDowns != other.linkDowns && linkDowns != NOT_READ && other.linkDowns != NOT_READ);
        }
    }

    public static PortReading dropped(LinkMark link, String why) {
        return new PortReading(link, Fec.UNKNOWN, null, null, false, null, null, null, why);
    }

    /** Without the errors that have been counted so far. */
    public PortReading afresh() {
        BitErrorWindow none = errors == null ? null : BitErrorWindow.startingAt(errors.latest());
        return new PortReading(link, fec, module, moduleReadAt, unplugged, none, null, lastLinkDown, problem);
    }

    /** Empty if it is not known. */
    public String serialNumber() {
        return module == null ? "" : module.serialNumber();
    }

    /** Empty while the link is down. */
    public Optional<BerLimits> limits() {
        return link.rate == null || errors == null
                ? Optional.empty()
                : Optional.of(BerLimits.of(
                        link.rate.speed(), fec, errors.latest().symbol().isPresent()));
    }

    public Optional<SignalQuality.Ratios> recentRatios() {
        return limits().flatMap(limits -> requireNonNull(errors).recent(limits));
    }

    Optional<SignalQuality> signal() {
        return link.rate == null || !problem.isEmpty()
                ? Optional.empty()
                : Optional.of(new SignalQuality(
                        Optional.of(fec).filter(known -> known != Fec.UNKNOWN).map(known -> known.title),
                        recentRatios(),
                        Optional.ofNullable(errors).flatMap(BitErrorWindow::sinceClear),
                        Optional.ofNullable(histogram).map(FecHistogram::shown)));
    }
}
