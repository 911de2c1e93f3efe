package io.rdmawatch.agent;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.health.Judgement;
import io.rdmawatch.model.GoDuration;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.finding.Assessment;
import io.rdmawatch.platform.log.ProblemLog;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A running agent's step for this node and for the fabric alike: read, judge, store, publish, and go stale if that stops. */
public final class Monitor<S, R extends Assessment<R>> implements AutoCloseable {
    private static final int POLLS_UNTIL_STALE = 3;
    private static final Duration MAX_POLL_TIME = Duration.ofSeconds(20);

    /** What a monitor watches. */
    public interface Target<S, R> {
        /** Takes a fresh reading and judges it. Throws {@link OperatorException} if there is none. */
        Judgement<S, R> judge(S state) throws InterruptedException;

        /** The result when the monitor itself has failed. */
        R failed(String problem);

        /** The result as it is published, given the faults in storing it. */
        default R publishing(R result, List<String> faults) {
            return result;
        }
    }

    /** A step other than a poll, such as an operator's. */
    public interface Step<S, R> {
        Judgement<S, R> apply(S state) throws InterruptedException;
    }

    /** A large report is made stale once, not for each request. */
    private record Published<R>(Optional<R> result, Instant staleAt, AtomicReference<@Nullable R> stale) {}

    private final Target<S, R> target;
    private final StateStore<S> store;
    private final Duration staleAfter;
    private final InstantSource steadyClock;
    private final ProblemLog log = new ProblemLog("state");
    private final ReentrantLock steps = new ReentrantLock(true);
    private final SharedLook<R> looks = new SharedLook<>(
            () -> pollKeeping(result -> !latest().map(Assessment::health).equals(Optional.of(result.health()))));
    private volatile Published<R> published;

    /** {@code initial} is published until the first poll has ended. */
    public Monitor(
            Target<S, R> target,
            StateStore<S> store,
            Optional<R> initial,
            Duration interval,
            InstantSource steadyClock) {
        this.target = target;
        this.store = store;
        this.staleAfter = staleAfter(interval);
        this.steadyClock = steadyClock;
        publish(initial, Duration.ZERO);
    }

    /** How old a result may grow before its agent counts as stuck. */
    public static Duration staleAfter(Duration interval) {
        return interval.multipliedBy(POLLS_UNTIL_STALE).plus(MAX_POLL_TIME);
    }

    /** Never waits. If the polls have stopped, the last result is not passed off as current. */
    public Optional<R> latest() {
        Published<R> last = published;
        if (!steadyClock.instant().isAfter(last.staleAt())) {
            return last.result();
        }
        String why = "no poll has ended in the last " + GoDuration.format(staleAfter);
        return last.result()
                .map(result ->
                        requireNonNull(last.stale().updateAndGet(made -> made != null ? made : result.asStale(why))));
    }

    public R poll() throws InterruptedException {
        return pollKeeping(_ -> true);
    }

    /** Judges now, but keeps the result only if its level changes: asking often must not cut an increase into small ones. */
    public R look() throws InterruptedException {
        return looks.take();
    }

    /** Throws {@link OperatorException} if the step cannot be taken. */
    public R change(Step<S, R> step) throws InterruptedException {
        steps.lockInterruptibly();
        try {
            return run(step, _ -> true);
        } finally {
            steps.unlock();
        }
    }

    @Override
    public void close() {
        store.close();
    }

    private R pollKeeping(Predicate<R> keep) throws InterruptedException {
        steps.lockInterruptibly();
        try {
            return run(target::judge, keep);
        } catch (OperatorException e) {
            store.invalidate();
            R failure = target.publishing(target.failed(String.valueOf(e.getMessage())), List.of());
            publish(Optional.of(failure), Duration.ZERO);
            return failure;
        } catch (RuntimeException e) {
            store.invalidate();
            throw e;
        } finally {
            steps.unlock();
        }
    }

    // The reading is taken within the transaction: an older one stored after a newer one would look like a reset.
    private R run(Step<S, R> step, Predicate<R> keep) throws InterruptedException {
        Instant start = steadyClock.instant();
        try (StateStore.Transaction<S> transaction = store.begin()) {
            Judgement<S, R> judgement = step.apply(transaction.state());
            if (!keep.test(judgement.result())) {
                return judgement.result();
            }
            transaction.commit(judgement);
            log.update(transaction.faults());
            R result = target.publishing(judgement.result(), transaction.faults());
            publish(Optional.of(result), Duration.between(start, steadyClock.instant()));
            return result;
        }
    }

    /** A fabric whose sweeps are slow but do end gets that much longer. */
    private void publish(Optional<R> result, Duration took) {
        published =
                new Published<>(result, steadyClock.instant().plus(staleAfter).plus(took), new AtomicReference<>());
    }
}
