package io.rdmawatch.source.fabric.registers;

import io.rdmawatch.model.cable.BitCounts;
import io.rdmawatch.model.cable.BitErrorWindow;
import io.rdmawatch.model.cable.Fec;
import io.rdmawatch.model.cable.FecHistogram;
import io.rdmawatch.model.cable.LinkDownReason;
import io.rdmawatch.model.cable.PortReading;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.source.mad.Payload;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.source.mad.RegisterField;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one port: its link's state and bit errors each time, and the slower pages when they are due or the link has changed. */
final class PortErrand {
    private static final long NOT_READ = -1;

    /**
     * What the next reading needs of this one.
     *
     * @param linkDowns the register's own count, which unlike the sweep's is as new as the bit errors
     * @param readAt on the steady clock
     * @param farSerialNumber of the module that was last known at the link's other end, or empty text
     */
    record Result(
            PortReading reading,
            PortPages.@Nullable LaneMap lanes,
            long linkDowns,
            Instant readAt,
            String farSerialNumber) {
        static Result dropped(PortReading.LinkMark link, String why, Instant readAt) {
            return new Result(PortReading.dropped(link, why), null, NOT_READ, readAt, "");
        }

        /** The errors that a port receives may be made by the module at the other end, so they are not held against that one's successor. */
        Result facing(String serialNumber) {
            return serialNumber.isEmpty() || serialNumber.equals(farSerialNumber)
                    ? this
                    : new Result(
                            farSerialNumber.isEmpty() ? reading : reading.afresh(),
                            lanes,
                            linkDowns,
                            readAt,
                            serialNumber);
        }
    }

    private final Visit visit;
    private final FabricPort port;
    private final PortReading.LinkMark link;
    private final int index;
    private final boolean byIbPort;
    private final Interner interner;

    /** The link is new to us, or has gone down or come up. */
    private final boolean changed;

    private final String earlierSerialNumber;
    private final String farSerialNumber;
    private boolean stayedUp;
    private boolean disagrees;
    private String problem = "its state could not be read";
    private Fec fec = Fec.UNKNOWN;
    private long linkDowns = NOT_READ;
    private boolean unplugged;
    private PortPages.@Nullable LaneMap lanes;
    private @Nullable Transceiver module;
    private @Nullable Instant moduleReadAt;
    private @Nullable BitErrorWindow errors;
    private @Nullable FecHistogram histogram;
    private @Nullable LinkDownReason lastLinkDown;

    /** {@code index} is the port's InfiniBand number if {@code byIbPort}, and else the chip's own. */
    PortErrand(
            Visit visit,
            FabricPort port,
            PortReading.LinkMark link,
            int index,
            boolean byIbPort,
            @Nullable Result before,
            Interner interner) {
        this.visit = visit;
        this.port = port;
        this.link = link;
        this.index = index;
        this.byIbPort = byIbPort;
        this.interner = interner;
        this.changed = before == null || !before.reading.problem().isEmpty() || link.differsFrom(before.reading.link());
        this.stayedUp = !changed;
        this.disagrees = port.isLinked();
        this.earlierSerialNumber = before == null ? "" : before.reading.serialNumber();
        this.farSerialNumber = before == null ? "" : before.farSerialNumber;
        if (before != null) {
            linkDowns = before.linkDowns;
            errors = before.reading.errors();
            if (changed && before.reading.problem().isEmpty()) {
                visit.memory.forgetRefusalsOf(index);
            } else if (!changed) {
                lanes = before.lanes;
                module = before.reading.module();
                moduleReadAt = before.reading.moduleReadAt();
                unplugged = before.reading.unplugged();
                histogram = before.reading.histogram();
                lastLinkDown = before.reading.lastLinkDown();
            }
        }
    }

    void ask(boolean slowPagesDue, Instant now) {
        read(Register.LINK_STATE, state -> {
            disagrees = !PortPages.agrees(state, port);
            problem = disagrees ? "its registers and PortInfo disagree about the link, so they were dropped" : "";
            if (disagrees) {
                return;
            }
            fec = PortPages.fec(state);
            LinkRate rate = link.rate();
            if (changed && (rate == null || link.linkDowns() != 0)) {
                read(Register.LINK_DOWN_REASON, mad -> lastLinkDown = PortPages.linkDownReason(mad));
            }
            // A module that was read just as its link came up may not have measured its light yet.
            if (changed
                    || slowPagesDue
                    || (module != null && module.diagnostics().hasAlarm())) {
                readModule(rate, now);
            }
            if (rate != null) {
                read(
                        Register.BIT_ERRORS,
                        mad -> takeCounts(PortPages.bitCounts(
                                mad, rate.lanes(), visit.device.details().deviceId())));
                if (changed || slowPagesDue) {
                    visit.then(this::readHistogram);
                }
            }
        });
    }

    /** Whether the device knows no such link as PortInfo does: it gives another state, or none for a port that is up. */
    boolean disagrees() {
        return disagrees;
    }

    Result result(Instant steadyNow) {
        if (!problem.isEmpty()) {
            return Result.dropped(link, problem, steadyNow);
        }
        var reading = new PortReading(link, fec, module, moduleReadAt, unplugged, errors, histogram, lastLinkDown, "");
        return new Result(reading, lanes, linkDowns, steadyNow, farSerialNumber);
    }

    private void readModule(@Nullable LinkRate rate, Instant now) {
        if (changed && rate != null && !byIbPort) {
            read(Register.LANE_MAP, mad -> lanes = interner.sharedOrNull(PortPages.laneMap(mad, rate.lanes())));
        }
        module = null;
        read(Register.MODULE, mad -> {
            var page = new ModulePage(mad);
            DeviceMemory memory = visit.memory;
            if (memory.powerUnit == DeviceMemory.PowerUnit.UNKNOWN && page.showsPowerUnit()) {
                read(Register.MODULE_IN_DBM, inDbm -> memory.powerUnit = page.unitBeside(new ModulePage(inDbm)));
            }
            visit.then(() -> {
                module = page.module(memory.powerUnit, lanes, interner::shared);
                moduleReadAt = now;
                // A link inside a director is up without a module.
                unplugged = page.isUnplugged() && rate == null;
                if (unplugged || (module != null && !module.serialNumber().equals(earlierSerialNumber))) {
                    errors = null;
                    histogram = null;
                }
            });
        });
    }

    /** The sweep may not have seen a link-down of a moment ago, whose retraining would pass for errors of the cable. */
    private void takeCounts(BitCounts counts) {
        if (changed || errors == null || counts.hasErrorsSince(errors.latest())) {
            read(Register.LINK_DOWN_COUNT, mad -> {
                long count = RegisterField.LINK_DOWNS.get(mad, 0);
                stayedUp &= linkDowns == NOT_READ || count == linkDowns;
                linkDowns = count;
            });
        }
        visit.then(() -> errors = errors == null ? BitErrorWindow.startingAt(counts) : errors.next(counts, stayedUp));
    }

    private void readHistogram() {
        read(Register.HISTOGRAM_BINS, bins -> {
            List<FecHistogram.Range> ranges = interner.shared(PortPages.bins(bins));
            FecHistogram earlier =
                    stayedUp && histogram != null && histogram.ranges().equals(ranges) ? histogram : null;
            histogram = null;
            if (!ranges.isEmpty()) {
                read(
                        Register.HISTOGRAM,
                        mad -> histogram = new FecHistogram(ranges, PortPages.binCounts(mad, ranges.size()), earlier));
            }
        });
    }

    private void read(Register register, Consumer<byte[]> reader) {
        visit.read(new Payload.RegisterRead(register, index, byIbPort), reader);
    }
}
