package io.rdmawatch.model.links;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import io.rdmawatch.model.WireName;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.counter.Unsigned;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Both ends of a cable, and what is wrong with it.
 *
 * @param rate null unless it is up at a known rate
 * @param findings worst first, at most one of each kind
 */
public record Link(Side a, Side b, State state, @Nullable LinkRate rate, List<Finding> findings) {
    public enum State {
        ACTIVE,
        /** Up, but not brought into service by a subnet manager. */
        INITIALIZE,
        DOWN,
        /** Neither end can be seen, or one is up and the other unresponsive. */
        @JsonEnumDefaultValue
        UNKNOWN;

        public String wireName() {
            return WireName.of(this);
        }
    }

    /**
     * One end.
     *
     * @param sentBytesPerSecond empty without two readings
     * @param errorTotals by name, the error counters that are above zero since they were last cleared: history, not a fault
     * @param serialNumber of the module or cable in its port; empty if it is not known
     */
    public record Side(
            LinkEnd end, OptionalDouble sentBytesPerSecond, Map<String, Long> errorTotals, String serialNumber) {
        public Side(LinkEnd end, OptionalDouble sentBytesPerSecond, Map<String, Long> errorTotals) {
            this(end, sentBytesPerSecond, errorTotals, "");
        }

        public Side {
            errorTotals =
                    errorTotals.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(errorTotals));
        }
    }

    public Link {
        findings = findings.isEmpty()
                ? List.of()
                : findings.stream().sorted(Finding.WORST_FIRST).toList();
    }

    /** Stays the same while the cable stays where it is: {@code GUID/PORT-GUID/PORT}. */
    public String id() {
        return subject().id();
    }

    public String title() {
        return subject().title();
    }

    /** Unknown if it went dark with a switch or a host, which has a finding of its own. */
    public Health health() {
        if (findings.isEmpty()) {
            return state == State.DOWN || state == State.UNKNOWN ? Health.UNKNOWN : Health.HEALTHY;
        }
        return findings.getFirst().health();
    }

    /** Whether it has a fault of its own, which no silence covers. */
    public boolean isBad() {
        return (health() == Health.DEGRADED || health() == Health.UNHEALTHY) && !isSilenced();
    }

    public boolean isSilenced() {
        return !findings.isEmpty() && findings.getFirst().isSilenced();
    }

    public List<LinkEnd> ends() {
        return List.of(a.end(), b.end());
    }

    /** At the rate that it has now. */
    public Cable cable() {
        return new Cable(a.end(), b.end(), rate);
    }

    public List<Side> sides() {
        return List.of(a, b);
    }

    /** The share of its rate that the busier direction uses. */
    public OptionalDouble load() {
        OptionalDouble there = a.sentBytesPerSecond();
        OptionalDouble back = b.sentBytesPerSecond();
        return rate == null || (there.isEmpty() && back.isEmpty())
                ? OptionalDouble.empty()
                : OptionalDouble.of(Math.max(there.orElse(0), back.orElse(0)) / rate.dataBytesPerSecond());
    }

    /** All that its ends have counted since they were cleared. Both count each link-down. */
    public double errorsSinceCleared() {
        var totals = new HashMap<String, Double>();
        for (Side side : sides()) {
            side.errorTotals()
                    .forEach((name, total) -> totals.merge(
                            name,
                            Unsigned.big(total).doubleValue(),
                            name.equals(Counters.LINK_DOWNED.specName()) ? Math::max : Double::sum));
        }
        return totals.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    public Subject subject() {
        return new Subject.Link(a.end(), b.end());
    }

    /** Whether it has errors from earlier and no fault now. */
    public boolean hasOnlyOldErrors() {
        return health() == Health.HEALTHY
                && !(a.errorTotals().isEmpty() && b.errorTotals().isEmpty());
    }
}
