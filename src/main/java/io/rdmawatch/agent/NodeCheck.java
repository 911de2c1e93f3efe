package io.rdmawatch.agent;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Judgement;
import io.rdmawatch.health.Silencing;
import io.rdmawatch.health.node.Acknowledgement;
import io.rdmawatch.health.node.NodeJudge;
import io.rdmawatch.health.node.RuleOverlay;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.health.HostPortState;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.health.Verdict;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** One verdict for a short command: its own, or that of the agent which runs on the same state. */
public record NodeCheck(HealthRules rules, Observer host, NodeStateStore store, InstantSource clock) {

    /** {@code source} says whose verdict it is, unless it is this command's own. {@code remarks} are for the operator too. */
    public record Result(Verdict verdict, Optional<String> source, List<String> remarks) {}

    /** A failure of the check itself is an unknown verdict. */
    public Result check() throws InterruptedException {
        try (NodeStateStore.NodeTransaction transaction = store.begin()) {
            return judge(transaction, true);
        } catch (OperatorException e) {
            return new Result(
                    Verdict.failed(clock.instant(), String.valueOf(e.getMessage())), Optional.empty(), List.of());
        }
    }

    /** What {@link #check} gives without rules of its own, if an agent runs on this state. */
    public static Optional<Result> ofRunningAgent(NodeStateStore store, Instant now) throws InterruptedException {
        NodeStateStore.NodeTransaction stored = store.peek();
        return stored.faults().isEmpty() && stored.isAgentsVerdictAt(now)
                ? Optional.of(asStored(stored.state(), store))
                : Optional.empty();
    }

    /** What {@link #check} would give. It writes nothing, so no baseline moves. */
    public Result preview() throws InterruptedException {
        return judge(store.peek(), false);
    }

    /** Throws {@link OperatorException} if it cannot take effect. */
    public Result acknowledge(Acknowledgement acknowledgement) throws InterruptedException {
        try (NodeStateStore.NodeTransaction transaction = store.begin()) {
            NodeState before = transaction.state();
            Judgement<NodeState, Verdict> judgement =
                    acknowledgement.judge(rules, before, observe(), transaction.isAgentsVerdictAt(clock.instant()));
            if (!transaction.commit(judgement)) {
                throw new OperatorException(
                        "nothing was cleared: " + transaction.faults().getLast());
            }
            var dropped = new LinkedHashMap<>(before.ports());
            dropped.entrySet()
                    .removeIf(port ->
                            !port.getValue().expected() || judgement.state().expects(port.getKey()));
            String labels = dropped.values().stream().map(HostPortState::label).collect(Collectors.joining(", "));
            String remark = acknowledgement == Acknowledgement.REPAIRED
                    ? "the hold has ended; every port that has been up is still expected"
                    : "cleared; "
                            + (dropped.isEmpty()
                                    ? "the ports that are up now are the ones expected"
                                    : "no longer expected: " + labels);
            return new Result(judgement.result().withNotes(transaction.faults()), Optional.empty(), List.of(remark));
        }
    }

    private Result judge(NodeStateStore.NodeTransaction transaction, boolean keep) throws InterruptedException {
        NodeState state = transaction.state();
        if (transaction.isAgentsVerdictAt(clock.instant())) {
            return rules.hasOwnRules()
                    ? agents(
                            state,
                            RuleOverlay.verdict(rules, state, observe()),
                            "with this command's rules applied to a new reading")
                    : asStored(state, store);
        }
        Judgement<NodeState, Verdict> judgement = NodeJudge.judge(rules, state, observe());
        if (keep) {
            transaction.commit(judgement);
        }
        List<String> remarks = judgement.events().stream()
                .filter(event -> event.kind().equals(Event.COUNTERS_RESET))
                .map(Event::text)
                .toList();
        return new Result(judgement.result().withNotes(transaction.faults()), Optional.empty(), remarks);
    }

    private static Result asStored(NodeState state, NodeStateStore store) {
        return agents(state, Silencing.of(state.verdict(), store.silences()), "by its own rules");
    }

    private static Result agents(NodeState state, Verdict verdict, String how) {
        return new Result(
                verdict,
                Optional.of("this is the verdict of the running agent at "
                        + Wording.timeOfDay(state.verdict().time()) + ", " + how),
                List.of());
    }

    private Observation observe() throws InterruptedException {
        return store.withSilences(host).observe();
    }
}
