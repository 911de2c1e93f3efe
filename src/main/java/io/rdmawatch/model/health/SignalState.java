package io.rdmawatch.model.health;

import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What the rules remember of the counters of one port, on this host or on the fabric.
 *
 * @param increases the recent ones, oldest first, by {@link Counter#key}
 */
public record SignalState(Map<String, List<Increase>> increases, List<Held> held) {
    public static final SignalState EMPTY = new SignalState(Map.of(), List.of());

    /**
     * A finding that outlasts its cause.
     *
     * @param lastSeen when the cause was last seen, on the steady clock; {@code time} is the same by the wall clock
     * @param latched whether its counter is saturated, so that a lack of new errors is no sign of a repair
     */
    public record Held(
            FindingKind kind,
            Health health,
            String counter,
            String text,
            double weight,
            Instant time,
            long lastSeen,
            boolean latched) {
        public Finding about(Subject subject) {
            String evidence = latched ? text + "; the counter is saturated, so this holds until it is cleared" : text;
            return Finding.of(kind, subject, health, evidence)
                    .withCounter(counter)
                    .withWeight(weight);
        }
    }

    public SignalState {
        increases = increases.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(increases));
        held = List.copyOf(held);
    }

    public boolean isEmpty() {
        return increases.isEmpty() && held.isEmpty();
    }

    public List<Increase> increasesOf(Counter counter) {
        return increases.getOrDefault(counter.key(), List.of());
    }

    public SignalState without(Predicate<Held> ended) {
        return new SignalState(increases, held.stream().filter(ended.negate()).toList());
    }

    /** Without what has happened since then, on the steady clock. A saturated counter still cannot show a repair. */
    public SignalState asOf(long clock) {
        var earlier = new LinkedHashMap<>(increases);
        earlier.replaceAll((_, all) ->
                all.stream().filter(increase -> increase.to() < clock).toList());
        earlier.values().removeIf(List::isEmpty);
        return new SignalState(earlier, held).without(each -> each.lastSeen() >= clock && !each.latched());
    }
}
