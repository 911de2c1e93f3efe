package io.rdmawatch.health.node;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Poll;
import io.rdmawatch.health.SignalJudge;
import io.rdmawatch.health.Silencing;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.health.PortRole;
import io.rdmawatch.model.health.SignalState;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.silence.Silences;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Applies one process's rules to the state of a running agent, which has rules of its own. */
public final class RuleOverlay {
    private RuleOverlay() {}

    /** The agent's findings, but for what these rules decide. Its thresholds stay in force unless they are turned off. */
    public static Verdict verdict(HealthRules rules, NodeState agents, Observation now) {
        // What a silence covered at the agent's last poll stays covered until its next, which drops what is over.
        Stream<Finding> kept = Silencing.of(agents.verdict(), Silences.in(now)).allFindings().stream()
                .filter(finding -> !overrides(rules, finding));
        Predicate<Finding> decided = finding -> rules.rails().isPresent()
                || finding.kind().equals(FindingKind.THRESHOLD)
                || isOfAMinimum(finding)
                || isRaised(rules, finding)
                || finding.subject().equals(new Subject.Node())
                || (finding.kind().equals(FindingKind.UNREADABLE)
                        || rules.thresholds().names(finding.counter()));
        return NodeJudge.judge(
                        withRailsOf(agents, rules),
                        replayed(rules, agents, _ -> false),
                        now,
                        own -> joined(own.stream().filter(decided), kept))
                .result();
    }

    /** For a second agent: the same ports and counts, judged by its own thresholds alone. */
    public static NodeState adopt(HealthRules rules, NodeState agents) {
        return replayed(rules, agents, held -> held.kind().equals(FindingKind.THRESHOLD));
    }

    /** The agent may have held it at degraded. */
    private static boolean isRaised(HealthRules rules, Finding finding) {
        return rules.thresholds().netdevDrains() && InterfaceFindings.isOfAStatistic(finding);
    }

    static boolean isOfAMinimum(Finding finding) {
        return finding.kind().isAnyOf(FindingKind.TOO_FEW_PORTS, FindingKind.TOO_SLOW);
    }

    static boolean overrides(HealthRules rules, Finding finding) {
        return rules.thresholds().names(finding.counter())
                || (rules.rails().isPresent() && !isOfAMinimum(finding))
                || (rules.minPorts().isPresent()
                        && finding.kind()
                                .isAnyOf(FindingKind.TOO_FEW_PORTS, FindingKind.NOTHING_TO_CHECK, FindingKind.NEVER_UP))
                || (rules.minRate() > 0 && finding.kind().equals(FindingKind.TOO_SLOW));
    }

    /** The rails that an agent was given stay in force, unless these rules name their own. */
    static HealthRules withRailsOf(NodeState agents, HealthRules rules) {
        List<String> named = agents.ports().values().stream()
                .filter(port -> port.role() == PortRole.NAMED)
                .map(port -> Pattern.quote(port.device()))
                .toList();
        return rules.rails().isPresent() || named.isEmpty()
                ? rules
                : rules.withRails(Pattern.compile("^(" + String.join("|", named) + ")$"));
    }

    /** Where both have the same finding, the first one's stands. */
    static List<Finding> joined(Stream<Finding> first, Stream<Finding> second) {
        var seen = new HashSet<List<Object>>();
        return Stream.concat(first, second)
                .filter(finding -> seen.add(List.of(finding.kind(), finding.subject(), finding.counter())))
                .toList();
    }

    private static NodeState replayed(HealthRules rules, NodeState state, Predicate<SignalState.Held> dropped) {
        var poll = new NodePoll(new Poll(rules, state.verdict().time(), state.clock()), false, false);
        var ports = new LinkedHashMap<>(state.ports());
        ports.replaceAll((_, port) -> {
            SignalJudge signals =
                    poll.signalsOf(port.with(port.counters(), port.signals().without(dropped)), false);
            port.signals()
                    .increases()
                    .keySet()
                    .forEach(key -> CounterCatalogue.byKey(key, false).ifPresent(signals::replayThreshold));
            return port.with(port.counters(), signals.state());
        });
        return new NodeState(state.machine(), state.clock(), state.rebooted(), ports, state.verdict());
    }
}
