package io.rdmawatch.report.verify;

import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cabling.CablingReport.Fault;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.PortCounters;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Cable;
import java.util.ArrayList;
import java.util.List;

/** Error counters that are already high. They may be old, so {@code links} does not judge them, but a new cluster should have none. */
final class ErrorCounts {
    private static final long HIGH = 100;

    /** For what each plugging or reboot adds one to. */
    private static final long HIGH_FOR_EVENTS = 10;

    private static final Counter RECOVERIES = Counters.named("LinkErrorRecoveryCounter");

    private ErrorCounts() {}

    static void check(FabricSnapshot sweep, List<Cable> links, Faults faults) {
        int unread = 0;
        for (Cable link : links) {
            var evidence = new ArrayList<String>();
            boolean read = true;
            for (LinkEnd end : link.ends()) {
                int row = sweep.topology().rowOf(end.id());
                boolean hasCounters = row >= 0 && sweep.counters().hasAny(row);
                read &= hasCounters;
                List<String> high = hasCounters ? highIn(sweep.counters().row(row)) : List.of();
                if (!high.isEmpty()) {
                    evidence.add(
                            faults.describe(end).name() + ", since last cleared: " + String.join(", ", high) + ".");
                }
            }
            unread += read ? 0 : 1;
            if (!evidence.isEmpty()) {
                faults.add(Fault.of(
                        FindingKind.HIGH_ERROR_COUNT,
                        Health.DEGRADED,
                        faults.describe(link.a()).name(),
                        String.join(" ", evidence),
                        Faults.hostsOf(List.of(link)),
                        List.of(faults.task(link))));
            }
        }
        if (unread > 0) {
            faults.cannotCheck(
                    unread == links.size()
                            ? "Error counters, since none were read. A live fabric or a snapshot has them."
                            : "The error counters of " + Wording.count(unread, "link")
                                    + ", which were not read at one end or both.");
        }
    }

    private static List<String> highIn(PortCounters.Row port) {
        var high = new ArrayList<String>(0);
        for (Counter counter : Counters.LINK_ERRORS) {
            long count = port.value(counter).orElse(0);
            long limit = counter.equals(Counters.LINK_DOWNED) || counter.equals(RECOVERIES) ? HIGH_FOR_EVENTS : HIGH;
            if (port.isSaturated(counter) || Long.compareUnsigned(count, limit) >= 0) {
                high.add(counter.specName() + " " + Wording.count(count)
                        + (port.isSaturated(counter) ? " (saturated)" : ""));
            }
        }
        return high;
    }
}
