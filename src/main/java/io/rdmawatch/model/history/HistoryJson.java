package io.rdmawatch.model.history;

import io.rdmawatch.model.finding.Health;
import java.util.List;

/** A {@link HistoryReport} as {@code links --since} and the API give it. */
public record HistoryJson(boolean simulated, Health health, Span window, List<Span> unwatched, List<Trouble> troubles) {
    public static HistoryJson of(HistoryReport report, boolean simulated) {
        return new HistoryJson(simulated, report.health(), report.window(), report.unwatched(), report.troubles());
    }

    public HistoryJson with(List<Trouble> page) {
        return new HistoryJson(simulated, health, window, unwatched, page);
    }

    public HistoryReport toReport() {
        return new HistoryReport(window, unwatched, troubles);
    }
}
