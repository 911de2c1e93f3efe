package io.rdmawatch.output.prometheus;

import io.rdmawatch.model.drain.DrainLedger;
import io.rdmawatch.model.drain.DrainReport;
import java.time.Instant;
import java.util.Optional;

/** The last run of {@code drain}. It has no report if it could not act. */
public record DrainMetrics(Instant time, Optional<DrainReport> report, DrainLedger ledger) {
    private static final Family ACTIONS =
            Family.counter("rdmawatch_drain_actions_total", "Hosts drained and resumed, and attempts that failed.");
    private static final Family SUCCESS = Family.gauge(
            "rdmawatch_drain_success", "1 if the last run could read the report and did all that it tried.");
    private static final Family RAN_AT =
            Family.gauge("rdmawatch_drain_run_timestamp_seconds", "When the last run ended.");
    private static final Family HELD =
            Family.gauge("rdmawatch_drain_held_hosts", "Hosts that drain holds out of service, or would in a dry run.");
    private static final Family MAX = Family.gauge("rdmawatch_drain_max_hosts", "The cap of --max, as a count.");
    private static final Family CAPPED = Family.gauge(
            "rdmawatch_drain_capped_hosts", "Condemned hosts that stay in service because the cap is reached.");

    public void write(MetricWriter out) {
        out.begin(ACTIONS);
        out.count(Labels.of("action", "drain"), ledger.drained());
        out.count(Labels.of("action", "resume"), ledger.resumed());
        out.count(Labels.of("action", "fail"), ledger.failed());
        out.begin(SUCCESS);
        out.flag(
                Labels.NONE,
                report.filter(run -> run.stepsOf(DrainReport.Action.FAIL).isEmpty())
                        .isPresent());
        out.begin(RAN_AT);
        out.count(Labels.NONE, time.getEpochSecond());
        out.begin(HELD);
        report.ifPresent(run -> out.count(Labels.NONE, run.held()));
        out.begin(MAX);
        report.ifPresent(run -> out.count(Labels.NONE, run.max()));
        out.begin(CAPPED);
        report.ifPresent(run ->
                out.count(Labels.NONE, run.stepsOf(DrainReport.Action.CAPPED).size()));
    }
}
