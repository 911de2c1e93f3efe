package io.rdmawatch.agent;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Judgement;
import io.rdmawatch.health.NodeJudge;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.health.NodeMemory;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.store.History;
import io.rdmawatch.store.SavedState;
import io.rdmawatch.store.StateFolder;
import io.rdmawatch.store.StateLock;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;

/**
 * The step that {@code check} and {@code serve} share: read, judge, store. Of all processes on one state folder at most one
 * is its agent, and while that one polls, the others give its verdict.
 */
public final class HealthMonitor implements AutoCloseable {
    private static final String AGENT_LOCK = "agent.lock";
    private static final int POLLS_UNTIL_STALE = 3;
    private static final Duration SLOWEST_POLL = Duration.ofSeconds(20);

    /** Takes a fresh reading. */
    public interface Reader {
        HostSnapshot read() throws InterruptedException;
    }

    private final HealthRules rules;
    private final Reader host;
    private final StateFolder folder;
    private final Ledger ledger;
    private final InstantSource clock;
    private final Duration interval;
    private volatile Optional<StateLock> agentLock = Optional.empty();
    private boolean followedAnAgent;

    /** {@code interval} is how often a long-running agent will call {@link #poll}; zero for a single check. */
    public HealthMonitor(
            HealthRules rules,
            Reader host,
            StateFolder folder,
            History history,
            InstantSource clock,
            Duration interval) {
        this.rules = rules;
        this.host = host;
        this.folder = folder;
        this.ledger = new Ledger(folder, history, clock);
        this.clock = clock;
        this.interval = interval;
    }

    /** How old an agent's verdict may grow before the agent counts as stuck. */
    public static Duration staleAfter(Duration interval) {
        return interval.multipliedBy(POLLS_UNTIL_STALE).plus(SLOWEST_POLL);
    }

    /** A failure of the monitor itself is an unknown verdict. */
    public Verdict poll() throws InterruptedException {
        return step(true);
    }

    /** Judges now, but keeps the result only if the verdict changes: asking often must not cut a rise into small ones. */
    public Verdict look() throws InterruptedException {
        return step(false);
    }

    /** Acknowledges a repair. Throws {@link OperatorException} if that cannot take effect. */
    public synchronized void clear() throws InterruptedException {
        try (Ledger.Turn turn = ledger.begin()) {
            SavedState state = turn.state();
            boolean saved = turn.commit(NodeJudge.clear(state.memory(), clock.instant()), state.agentInterval());
            if (!saved && interval.isZero()) {
                throw new OperatorException(
                        "nothing was cleared: " + turn.notes().getLast());
            }
        }
    }

    /** Whether the last verdict was that of another process, reached by that one's rules. */
    public synchronized boolean followedAnAgent() {
        return followedAnAgent;
    }

    @Override
    public void close() {
        agentLock.ifPresent(StateLock::close);
    }

    // The reading is taken under the lock: an older one stored after a newer one would look like a reset.
    private synchronized Verdict step(boolean alwaysKeep) throws InterruptedException {
        try (Ledger.Turn turn = ledger.begin()) {
            NodeMemory memory = turn.state().memory();
            followedAnAgent = anotherAgentPolls(turn.state());
            if (followedAnAgent) {
                return memory.verdict();
            }
            Judgement judgement = NodeJudge.judge(rules, memory, host.read());
            Verdict verdict = judgement.memory().verdict();
            if (alwaysKeep || verdict.health() != memory.verdict().health()) {
                turn.commit(judgement, interval);
            }
            return verdict.withNotes(turn.notes());
        } catch (OperatorException e) {
            return Verdict.failed(clock.instant(), String.valueOf(e.getMessage()));
        }
    }

    private boolean anotherAgentPolls(SavedState state) throws InterruptedException {
        boolean byAnAgent = !state.agentInterval().isZero();
        if (agentLock.isPresent() || (interval.isZero() && !byAnAgent)) {
            return false;
        }
        Duration age = Duration.between(state.memory().verdict().time(), clock.instant())
                .abs();
        boolean fresh = byAnAgent && age.compareTo(staleAfter(state.agentInterval())) <= 0;
        try {
            Optional<StateLock> lock = folder.lock(AGENT_LOCK, Duration.ZERO);
            if (interval.isZero()) {
                lock.ifPresent(StateLock::close);
            } else {
                agentLock = lock;
            }
            return lock.isEmpty() && fresh;
        } catch (IOException _) {
            // A user who may only read the folder cannot try the lock, and goes by the verdict's age.
            return fresh && interval.isZero();
        }
    }
}
