package io.rdmawatch.output.prometheus;

import io.rdmawatch.model.cabling.CablingReport;
import java.util.List;

/** What {@code verify} would say, from an agent that keeps checking. */
public final class CablingMetrics {
    private static final Family FINDING = Family.gauge(
            "rdmawatch_cabling_finding",
            "1 for each thing that is wrong with the cabling, by the plan or by its peers.");
    private static final Family PLANNED =
            Family.gauge("rdmawatch_cabling_planned_cables", "The plan's cables, by what became of them.");
    private static final Family VERIFIED_AT = Family.gauge(
            "rdmawatch_cabling_verified_timestamp_seconds", "The time of the sweep whose cabling was last checked.");

    private CablingMetrics() {}

    public static void write(CablingReport report, MetricWriter out) {
        out.begin(VERIFIED_AT);
        out.count(Labels.NONE, report.time().getEpochSecond());
        out.begin(PLANNED);
        report.planned().ifPresent(plan -> {
            out.count(Labels.of("state", "as_planned"), plan.asPlanned());
            out.count(Labels.of("state", "miswired"), plan.miswired());
            out.count(Labels.of("state", "missing"), plan.missing());
            out.count(Labels.of("state", "not_checked"), plan.notChecked());
        });
        out.begin(FINDING);
        report.faults().stream()
                .map(fault -> List.of(
                        fault.finding().kind().wireName(),
                        fault.finding().health().wireName(),
                        fault.title()))
                .distinct()
                .forEach(each ->
                        out.count(Labels.of("kind", each.get(0), "health", each.get(1), "name", each.get(2)), 1));
    }
}
