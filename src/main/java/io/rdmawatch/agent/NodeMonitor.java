package io.rdmawatch.agent;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.health.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** This node's verdict in a running agent. {@code naming} adds what is not stored with a finding, such as the pods that it hits, and must not wait. */
public record NodeMonitor(Monitor<NodeState, Verdict> monitor, NodeTarget target, UnaryOperator<Verdict> naming) {
    public static NodeMonitor of(
            HealthRules rules,
            Observer host,
            NodeStateStore store,
            Duration interval,
            InstantSource steadyClock,
            UnaryOperator<Verdict> naming) {
        var target = new NodeTarget(rules, store.withSilences(host), naming);
        return new NodeMonitor(
                new Monitor<>(
                        target, store, Optional.of(Verdict.beforeFirstReading(Instant.now())), interval, steadyClock),
                target,
                naming);
    }

    public Verdict latest() {
        return naming.apply(monitor.latest().orElseThrow());
    }

    public Verdict look() throws InterruptedException {
        return naming.apply(monitor.look());
    }

    /** As {@code check --clear}. Throws {@link OperatorException} if that cannot take effect. */
    public void clear() throws InterruptedException {
        monitor.change(target::clear);
    }
}
