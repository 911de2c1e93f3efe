package io.rdmawatch.app;

import io.rdmawatch.agent.SteadyClock;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Judgement;
import io.rdmawatch.health.SignalRules;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.health.link.LinkJudge;
import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.history.Trouble;
import io.rdmawatch.model.history.Troubles;
import io.rdmawatch.model.links.Cable;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.terminal.Progress;
import io.rdmawatch.platform.process.HeapTrimmer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The link rules for a short command, which keeps their state in memory. */
public final class LinkWatch {
    /** Enough for errors that continue to show as such, with a reading to spare. */
    private static final int STEPS = 4;

    /** Past this, each step's garbage is collected. On 45,000 hosts that halves the peak memory. */
    private static final long LARGE_HEAP_BYTES = 128L << 20;

    private final Source<FabricSnapshot> source;
    private final HealthRules rules;
    private final UnaryOperator<Observation> atBothEnds;
    private final Troubles seen = new Troubles();
    private final HeapTrimmer heap = HeapTrimmer.ofThisProcess(LARGE_HEAP_BYTES);
    private FabricState state = FabricState.BLANK;

    public LinkWatch(Source<FabricSnapshot> source, HealthRules rules) {
        this(source, rules, now -> now);
    }

    /** {@code atBothEnds} adds slow readings to the first and the last sweep of a {@link #watch}. */
    LinkWatch(Source<FabricSnapshot> source, HealthRules rules, UnaryOperator<Observation> atBothEnds) {
        this.atBothEnds = atBothEnds;
        this.source = source;
        this.rules = rules;
    }

    /** The rules for a watch of that length, in which no finding clears. */
    public static HealthRules rules(Thresholds thresholds, Duration interval) {
        return new HealthRules(thresholds, OptionalInt.empty(), 0, interval.plus(SignalRules.HOUR), _ -> true);
    }

    /** Sweeps once more. A fabric that cannot be discovered gives a report that says so. */
    LinkReport next() {
        return judge(sweep(), null);
    }

    /** Sweeps at the start, at the end, and in between as often as there is time. Only the first and the last discover afresh. */
    public LinkReport watch(Duration interval, Progress progress) throws InterruptedException {
        Observation first = sweep();
        FabricSnapshot start = discovered(first);
        judge(atBothEnds.apply(first), null);
        // The first sweep may have spent much of the interval waiting for unresponsive devices.
        long left = Math.max(interval.minus(start.took()).toNanos(), interval.toNanos() / 2);
        long began = System.nanoTime();
        for (int step = 1; ; step++) {
            long due = began + left / STEPS * step;
            boolean late = System.nanoTime() - due > 0;
            while (System.nanoTime() - due < 0) {
                long seconds =
                        Duration.ofNanos(began + left - System.nanoTime()).toSeconds() + 1;
                progress.update(() -> "watching the counters for " + seconds + "s more");
                heap.trim();
                source.runMaintenance();
                Thread.sleep(Duration.ofNanos(Math.min(due - System.nanoTime(), TimeUnit.SECONDS.toNanos(1))));
            }
            if (step == STEPS) {
                source.reload();
                return judge(atBothEnds.apply(lastSweep()), start);
            } else if (!late) {
                next();
            }
        }
    }

    /** Compares one sweep with a saved one, by the wall clock. */
    public LinkReport since(FabricSnapshot saved, String name) {
        FabricSnapshot now = discovered(lastSweep());
        if (saved.topology().devices().stream()
                .noneMatch(device -> now.topology().indexOf(device.guid()) >= 0)) {
            throw new OperatorException(name
                    + " shares no device with this fabric; name its own baseline, or its port with --fabric.device");
        }
        if (!saved.takenAt().isBefore(now.takenAt())) {
            throw new OperatorException(
                    name + " was taken at " + saved.takenAt() + ", which is in the future here; check the clocks");
        }
        judge(Observation.of(saved), null);
        return judge(Observation.of(now), saved);
    }

    /** All that its sweeps have shown. */
    List<Trouble> troubles() {
        return seen.list();
    }

    List<Cable> cables() {
        return state.knownCables();
    }

    /** No later sweep will tell an unresponsive device from lost MADs, so one with a new timeout is repeated. */
    private Observation lastSweep() {
        Observation last = sweep();
        FabricSnapshot sweep = discovered(last);
        boolean hasNewTimeout = IntStream.range(0, sweep.readings().size()).anyMatch(index -> {
            Attempt attempt = sweep.readings().get(index).base();
            long guid = sweep.topology().devices().get(index).guid();
            return attempt != null
                    && attempt.isTimedOut()
                    && !state.subnet().unresponsive().contains(guid);
        });
        if (hasNewTimeout) {
            source.reload();
            last = sweep();
            discovered(last);
        }
        return last;
    }

    private Observation sweep() {
        heap.trim();
        Instant start = SteadyClock.SYSTEM.instant();
        FabricSnapshot sweep = source.read();
        return Observation.of(sweep, SteadyClock.SYSTEM.momentOf(sweep.takenAt(), start, ""));
    }

    private LinkReport judge(Observation now, @Nullable FabricSnapshot first) {
        heap.trim();
        Judgement<FabricState, LinkReport> judgement = LinkJudge.judge(rules, state, now, first);
        state = judgement.state();
        seen.add(judgement.records());
        return judgement.result();
    }

    private static FabricSnapshot discovered(Observation now) {
        FabricSnapshot sweep = now.part(FabricSnapshot.class).orElseThrow();
        if (sweep.discovery().isFailure()) {
            throw new OperatorException(sweep.discovery().problem());
        }
        return sweep;
    }
}
