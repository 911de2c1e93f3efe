package io.rdmawatch.health;

import io.rdmawatch.model.health.Event;
import io.rdmawatch.model.health.NodeMemory;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.output.terminal.VerdictText;
import io.rdmawatch.testing.MovingClock;
import io.rdmawatch.testing.SysfsTree;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** A sysfs tree, the rules and their memory, polled on a clock that the test moves. */
final class JudgedNode {
    static final Duration POLL = Duration.ofSeconds(15);

    final SysfsTree tree;
    final MovingClock clock = new MovingClock();
    final List<Event> events = new ArrayList<>();
    HealthRules rules = HealthRules.DEFAULT;
    NodeMemory memory = NodeMemory.BLANK;

    JudgedNode(Path folder) {
        tree = new SysfsTree(folder);
    }

    void thresholds(String... flags) {
        rules = new HealthRules(
                Thresholds.parse(List.of(flags), List::of),
                rules.minPorts(),
                rules.minRate(),
                rules.hold(),
                rules.watched());
    }

    void minimums(OptionalInt ports, double rate) {
        rules = new HealthRules(rules.thresholds(), ports, rate, rules.hold(), rules.watched());
    }

    Verdict poll() {
        return after(POLL);
    }

    Verdict after(Duration time) {
        clock.advance(time);
        Judgement judgement = NodeJudge.judge(rules, memory, tree.pass(time).read(clock));
        memory = judgement.memory();
        events.addAll(judgement.events());
        return memory.verdict();
    }

    Verdict afterMinutes(long minutes) {
        return after(Duration.ofMinutes(minutes));
    }

    /** The next poll's verdict, as a scheduler gets it. */
    String line() {
        return VerdictText.line(poll());
    }
}
