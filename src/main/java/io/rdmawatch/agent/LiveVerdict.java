package io.rdmawatch.agent;

import io.rdmawatch.model.GoDuration;
import io.rdmawatch.model.health.Finding;
import io.rdmawatch.model.health.FindingKind;
import io.rdmawatch.model.health.Health;
import io.rdmawatch.model.health.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running agent's verdict: renewed on its own clock, and always ready for a scrape. */
public final class LiveVerdict {
    private static final Logger LOG = LoggerFactory.getLogger(LiveVerdict.class);

    private record Latest(Verdict verdict, Instant renewedAt) {}

    private final HealthMonitor monitor;
    private final Duration staleAfter;
    private final InstantSource steadyClock;
    private volatile Latest latest;
    private volatile UnaryOperator<Verdict> wording = UnaryOperator.identity();

    public LiveVerdict(HealthMonitor monitor, Duration interval, InstantSource steadyClock) {
        this.monitor = monitor;
        this.staleAfter = HealthMonitor.staleAfter(interval);
        this.steadyClock = steadyClock;
        this.latest = new Latest(Verdict.beforeFirstReading(Instant.now()), steadyClock.instant());
    }

    /** Adds to the findings' texts what is not stored with them, such as the pods that they hit. It must not wait. */
    public void rewordWith(UnaryOperator<Verdict> newWording) {
        wording = newWording;
    }

    /** Never waits. If the polls have stopped, the last verdict is not passed off as current. */
    public Verdict latest() {
        return wording.apply(current());
    }

    private Verdict current() {
        Latest last = latest;
        Duration age = Duration.between(last.renewedAt(), steadyClock.instant());
        if (age.compareTo(staleAfter) <= 0) {
            return last.verdict();
        }
        var findings = new ArrayList<>(last.verdict().findings());
        String text = "no poll has ended in the last " + GoDuration.format(staleAfter);
        findings.add(Finding.ofNode(
                FindingKind.MONITOR_FAULT, Health.UNKNOWN, text, last.verdict().time()));
        return Verdict.of(last.verdict().time(), findings, last.verdict().ports());
    }

    public synchronized void poll() throws InterruptedException {
        publish(monitor.poll());
    }

    /** Checks now, without moving the polls' baseline unless the verdict changes. */
    public synchronized Verdict look() throws InterruptedException {
        Verdict verdict = monitor.look();
        if (verdict.health() != latest.verdict().health()) {
            publish(verdict);
        }
        return wording.apply(verdict);
    }

    public synchronized void clear() throws InterruptedException {
        monitor.clear();
        poll();
    }

    private void publish(Verdict verdict) {
        Verdict before = latest.verdict();
        latest = new Latest(verdict, steadyClock.instant());
        verdict.notes().stream().filter(note -> !before.notes().contains(note)).forEach(LOG::warn);
        boolean nothingToWatch = before.initializing()
                && verdict.findings().stream().allMatch(finding -> finding.kind() == FindingKind.NOTHING_TO_CHECK);
        if (!nothingToWatch && (before.initializing() || verdict.health() != before.health())) {
            String text = "the node is " + verdict.health().word() + ": "
                    + wording.apply(verdict).reason();
            if (verdict.health() == Health.HEALTHY) {
                LOG.info(text);
            } else {
                LOG.warn(text);
            }
        }
    }
}
