package io.rdmawatch.health.node;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Judgement;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.WireName;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.health.SignalState;
import io.rdmawatch.model.health.Verdict;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** What an operator can say of this node. Either ends every hold, and makes the next reading a baseline. */
public enum Acknowledgement {
    /** Every port is still expected, at the rate that it had. */
    REPAIRED("an operator reported a repair"),
    /** Only the ports that are up now are expected, as they are now. */
    CLEARED("an operator cleared the findings");

    private final String text;

    Acknowledgement(String text) {
        this.text = text;
    }

    /** With {@code besideAgent}, the findings of minimums that only the running agent knows stay until its next poll. */
    public Judgement<NodeState, Verdict> judge(
            HealthRules rules, NodeState state, Observation now, boolean besideAgent) {
        var ports = new LinkedHashMap<>(this == REPAIRED ? state.ports() : Map.<String, HostPortState>of());
        ports.replaceAll((_, port) -> port.with(Map.of(), SignalState.EMPTY));
        var acknowledged = new NodeState(
                state.machine(), state.clock(), this == REPAIRED && state.rebooted(), ports, state.verdict());
        Stream<Finding> agents = state.verdict().allFindings().stream()
                .filter(finding ->
                        besideAgent && RuleOverlay.isOfAMinimum(finding) && !RuleOverlay.overrides(rules, finding));
        Judgement<NodeState, Verdict> judgement = NodeJudge.judge(
                besideAgent ? RuleOverlay.withRailsOf(state, rules) : rules,
                acknowledged,
                now,
                own -> RuleOverlay.joined(own.stream(), agents));
        Event said = NodeJudge.ofNode(judgement.result().time(), WireName.of(this), text);
        return new Judgement<>(
                judgement.state(),
                judgement.result(),
                Stream.concat(Stream.of(said), judgement.events().stream()).toList(),
                judgement.records());
    }
}
