package io.rdmawatch.output.cloudwatch;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.host.HostSnapshot;
import java.time.Instant;
import java.util.OptionalInt;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a reading at each interval, and never waits for CloudWatch. Closing it flushes. */
public final class CloudWatchOutput implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CloudWatchOutput.class);

    private final RecordSettings settings;
    private final Reporter reporter;
    private final Outbox outbox;
    private final Sender sender;
    private volatile OptionalInt billedMetrics = OptionalInt.empty();

    public CloudWatchOutput(RecordSettings settings, Sink sink, long queueBytes) {
        this.settings = settings;
        this.reporter = new Reporter(settings);
        this.outbox = new Outbox(sink, queueBytes);
        this.sender = new Sender(outbox, sink);
    }

    /** {@code steadyTime} is that of the reading, on a clock that is never set. The observation gives the rest. */
    public void publish(HostSnapshot host, Instant steadyTime, Observation observation) {
        Reporter.Report report = reporter.report(host, steadyTime, observation);
        if (billedMetrics.isEmpty()) {
            announce(report);
        }
        billedMetrics = OptionalInt.of(report.billedMetrics());
        outbox.add(report.events());
        sender.wake();
    }

    public Delivery delivery() {
        return outbox.delivery();
    }

    /** How many metrics this node's records make now. Empty before the first reading. */
    public OptionalInt billedMetrics() {
        return billedMetrics;
    }

    private void announce(Reporter.Report report) {
        int counters = EfaMetric.chosen(settings.allCounters()).size();
        long perDevice = counters
                * settings.levels().stream()
                        .filter(level -> level != Level.NODE)
                        .count();
        LOG.info(
                "cloudwatch: this configuration makes {} metrics in {} from {} EFA devices and {} counters, and each is billed{}",
                report.billedMetrics(),
                settings.namespace(),
                report.devices(),
                counters,
                perDevice == 0
                        ? ""
                        : "; a new pod adds up to " + perDevice
                                + " for each device that it holds, and its totals (see --cloudwatch.levels)");
    }

    @Override
    public void close() {
        sender.close();
    }
}
