package io.rdmawatch.model.drain;

import io.rdmawatch.model.links.Link;
import java.util.List;
import java.util.Map;

/**
 * What {@code drain} keeps between runs. Which hosts it holds is not here: the scheduler knows that.
 *
 * @param blamed by node, the links that it was drained for
 */
public record DrainLedger(long drained, long resumed, long failed, Map<String, List<BlamedLink>> blamed) {
    public static final DrainLedger EMPTY = new DrainLedger(0, 0, 0, Map.of());

    /** A link with the serial numbers at its ends, each empty until it is known. */
    public record BlamedLink(String id, String a, String b) {
        public static BlamedLink of(Link link) {
            return new BlamedLink(link.id(), link.a().serialNumber(), link.b().serialNumber());
        }

        /** A cable's serial number is read more slowly than its errors. */
        public BlamedLink completedBy(Link now) {
            return new BlamedLink(
                    id,
                    a.isEmpty() ? now.a().serialNumber() : a,
                    b.isEmpty() ? now.b().serialNumber() : b);
        }

        /** The same two modules, each at the other end, are no repair. */
        public boolean isReplacedIn(Link now) {
            return isNew(a, now.a().serialNumber()) || isNew(b, now.b().serialNumber());
        }

        private boolean isNew(String before, String now) {
            return !before.isEmpty() && !now.isEmpty() && !now.equals(a) && !now.equals(b);
        }
    }

    public DrainLedger {
        blamed = Map.copyOf(blamed);
    }

    public DrainLedger with(Map<String, List<BlamedLink>> links) {
        return new DrainLedger(drained, resumed, failed, links);
    }

    public DrainLedger counting(DrainReport.Action action) {
        return new DrainLedger(
                drained + (action == DrainReport.Action.DRAIN ? 1 : 0),
                resumed + (action == DrainReport.Action.RESUME ? 1 : 0),
                failed + (action == DrainReport.Action.FAIL ? 1 : 0),
                blamed);
    }
}
