package io.rdmawatch.agent;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.SourceStatus;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One source's latest reading. Callers who want a fresh one at the same time share it, so readings never overlap. */
public final class SharedReading<T> {
    private static final Logger LOG = LoggerFactory.getLogger(SharedReading.class);

    /** The value is null if the source gave nothing: an earlier value is never passed off as this one. */
    record Outcome<T>(@Nullable T value, Attempt attempt, Instant endedAt, long errors) {}

    private final SourceSpec<T> spec;
    private final Executor threads;
    private final InstantSource steadyClock;
    private final Consumer<String> warnings;
    private final CountDownLatch first = new CountDownLatch(1);
    private volatile @Nullable Outcome<T> latest;
    private @Nullable CountDownLatch running;

    SharedReading(SourceSpec<T> spec, Executor threads, InstantSource steadyClock, Consumer<String> warnings) {
        this.spec = spec;
        this.threads = threads;
        this.steadyClock = steadyClock;
        this.warnings = warnings;
    }

    /**
     * Reads afresh unless the latest reading is younger than {@code maxAge}, and waits however long that takes.
     *
     * @throws OperatorException with the source's problem if it gave nothing
     */
    public T read(Duration maxAge) throws InterruptedException {
        refresh(maxAge).await();
        Outcome<T> outcome = requireNonNull(latest);
        if (outcome.value() == null) {
            throw new OperatorException(outcome.attempt().problem());
        }
        return outcome.value();
    }

    /** What the latest reading gave, without asking the source. */
    public Optional<T> latest() {
        Outcome<T> last = latest;
        return last == null ? Optional.empty() : Optional.ofNullable(last.value());
    }

    /** Changes the latest reading, to add what is read on another schedule. The change must return at once. */
    public synchronized void amend(UnaryOperator<T> change) {
        Outcome<T> last = latest;
        if (last != null && last.value() != null) {
            latest = new Outcome<>(change.apply(last.value()), last.attempt(), last.endedAt(), last.errors());
        }
    }

    SourceSpec<T> spec() {
        return spec;
    }

    /** Starts a reading if one is due. The latch opens when there is nothing more to wait for. */
    synchronized CountDownLatch refresh(Duration maxAge) {
        if (running != null) {
            return running;
        }
        Outcome<T> last = latest;
        if (last != null && since(last.endedAt()).compareTo(maxAge) < 0) {
            return new CountDownLatch(0);
        }
        var ended = new CountDownLatch(1);
        threads.execute(() -> readAndRelease(ended));
        running = ended;
        return ended;
    }

    /** Whether any reading has ended, or does so in time. */
    boolean awaitFirst(Duration timeout) throws InterruptedException {
        return first.await(timeout.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Adds the value, if any, and the status that goes with it. */
    void report(Map<Class<?>, Object> parts, List<SourceStatus> statuses) {
        Outcome<T> last = latest;
        if (last == null) {
            statuses.add(new SourceStatus(
                    spec.name(), Attempt.timedOut(Duration.ZERO, "the first reading has not ended yet"), 0, null));
            return;
        }
        if (last.value() != null) {
            parts.put(spec.type(), last.value());
        }
        statuses.add(new SourceStatus(spec.name(), last.attempt(), last.errors(), since(last.endedAt())));
    }

    private void readAndRelease(CountDownLatch ended) {
        try {
            readSource();
        } finally {
            synchronized (this) {
                running = null;
            }
            ended.countDown();
            first.countDown();
        }
    }

    private void readSource() {
        Instant start = steadyClock.instant();
        T value = null;
        String problem;
        String fix = "";
        try {
            value = spec.source().read();
            problem = spec.problemIn().apply(value);
        } catch (RuntimeException | Error e) {
            problem = Failures.describe(e);
            fix = e instanceof OperatorException known ? known.fix() : "";
        }
        Outcome<T> before = latest;
        Attempt attempt = problem.isEmpty()
                ? Attempt.ok(since(start))
                : new Attempt(Attempt.Result.FAILED, since(start), problem, fix);
        long errors = (before == null ? 0 : before.errors()) + (attempt.isOk() ? 0 : 1);
        synchronized (this) {
            latest = new Outcome<>(value, attempt, steadyClock.instant(), errors);
        }
        if (problem.equals(before == null ? "" : before.attempt().problem())) {
            return;
        }
        if (attempt.isOk()) {
            LOG.info("{}: can be read again", spec.name());
        } else {
            warnings.accept(spec.name() + ": " + problem);
        }
    }

    private Duration since(Instant then) {
        return Duration.between(then, steadyClock.instant());
    }
}
