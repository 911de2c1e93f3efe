package io.rdmawatch.health.node;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Judgement;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.silence.Silences;
import io.rdmawatch.output.terminal.VerdictText;
import io.rdmawatch.testing.MovingClock;
import io.rdmawatch.testing.SysfsTree;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/** A sysfs tree, the rules and their memory, polled on a clock that the test moves. */
final class JudgedNode {
    static final Duration POLL = Duration.ofSeconds(15);

    final SysfsTree tree;
    final MovingClock clock = new MovingClock();
    final List<Event> events = new ArrayList<>();
    HealthRules rules = HealthRules.DEFAULT;
    NodeState state = NodeState.BLANK;
    Silences silences = Silences.NONE;
    UnaryOperator<HostSnapshot> interfaces = UnaryOperator.identity();

    JudgedNode(Path folder) {
        tree = new SysfsTree(folder);
    }

    void thresholds(String... flags) {
        rules = new HealthRules(
                Thresholds.parse(List.of(flags), _ -> List.of()),
                rules.minPorts(),
                rules.minRate(),
                rules.hold(),
                rules.watched(),
                rules.rails());
    }

    void minimums(OptionalInt ports, double rate) {
        rules = new HealthRules(rules.thresholds(), ports, rate, rules.hold(), rules.watched(), rules.rails());
    }

    Verdict poll() {
        return after(POLL);
    }

    Verdict after(Duration time) {
        clock.advance(time);
        return take(NodeJudge.judge(
                rules, state, Observation.of(interfaces.apply(tree.pass(time).read(clock)), silences)));
    }

    Verdict acknowledge(Acknowledgement said) {
        return take(said.judge(rules, state, Observation.of(interfaces.apply(tree.read(clock))), false));
    }

    private Verdict take(Judgement<NodeState, Verdict> judgement) {
        state = judgement.state();
        events.addAll(judgement.events());
        return state.verdict();
    }

    Verdict afterMinutes(long minutes) {
        return after(Duration.ofMinutes(minutes));
    }

    /** The next poll's verdict, as a scheduler gets it. */
    String line() {
        return VerdictText.line(poll());
    }
}
