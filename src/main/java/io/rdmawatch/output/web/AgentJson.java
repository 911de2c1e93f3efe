package io.rdmawatch.output.web;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.SourceStatus;
import io.rdmawatch.model.WireName;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.PortRates;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.json.NodeFindingJson;
import io.rdmawatch.output.json.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The verdicts, the totals and the sources' state. Its size does not grow with the fabric. */
public record AgentJson(
        String version,
        Instant time,
        boolean simulated,
        Duration pollIntervalSeconds,
        boolean sweepsFabric,
        List<SourceJson> sources,
        NodeJson node,
        Optional<FabricJson> fabric) {

    public static AgentJson of(String version, Duration pollInterval, Observation now, List<PortRates> hour) {
        return new AgentJson(
                version,
                now.at(),
                now.simulated(),
                pollInterval,
                now.hasSource(FabricSnapshot.SOURCE),
                now.sources().stream().map(SourceJson::of).toList(),
                NodeJson.of(now, hour),
                now.part(LinkReport.class).map(report -> FabricJson.of(report, now)));
    }

    record SourceJson(
            String name,
            String state,
            long errors,
            @Nullable String problem,
            @Nullable Duration ageSeconds,
            @Nullable Duration tookSeconds) {
        static SourceJson of(SourceStatus source) {
            Attempt last = source.last();
            boolean starting = source.age() == null;
            return new SourceJson(
                    source.name(),
                    starting ? "starting" : WireName.of(last.result()),
                    source.errors(),
                    Values.textIfAny(last.problem()),
                    source.age(),
                    starting ? null : last.took());
        }
    }

    record NodeJson(
            Optional<String> hostname,
            Instant time,
            boolean stale,
            Health health,
            boolean initializing,
            int activePorts,
            List<NodeFindingJson> findings,
            List<String> notes,
            @JsonUnwrapped HostJson.Rates<@Nullable Number> rates) {
        static NodeJson of(Observation now, List<PortRates> hour) {
            Verdict verdict = now.part(Verdict.class).orElse(Verdict.beforeFirstReading(now.at()));
            return new NodeJson(
                    now.part(HostSnapshot.class)
                            .map(host -> Values.textIfAny(host.machine().hostname())),
                    verdict.time(),
                    verdict.stale(),
                    verdict.health(),
                    verdict.initializing(),
                    verdict.ports(),
                    NodeFindingJson.in(verdict),
                    verdict.notes(),
                    HostJson.latest(hour, PortRates::total));
        }
    }

    record FabricJson(
            Instant time,
            boolean stale,
            Duration spanSeconds,
            Health health,
            @JsonUnwrapped LinkReport.Totals totals,
            long otherFaults,
            List<String> notes,
            Optional<Long> switches,
            Optional<Long> adapters,
            @Nullable Number sentBytesPerSecond) {
        static FabricJson of(LinkReport report, Observation now) {
            long otherFaults = report.findings().stream()
                    .filter(finding -> finding.health() != Health.HEALTHY && !finding.isSilenced())
                    .count();
            // Counted where it enters the fabric, so that a byte counts once however many switches it crosses.
            DoubleSummaryStatistics sent = report.links().stream()
                    .flatMap(link -> link.sides().stream())
                    .filter(side -> side.end().isHostAdapter())
                    .flatMapToDouble(side -> side.sentBytesPerSecond().stream())
                    .summaryStatistics();
            return new FabricJson(
                    report.time(),
                    report.stale(),
                    report.span(),
                    report.health(),
                    report.totals(),
                    otherFaults,
                    report.notes(),
                    count(now, NodeKind.SWITCH),
                    count(now, NodeKind.ADAPTER),
                    sent.getCount() == 0 ? null : Values.rounded(sent.getSum()));
        }

        private static Optional<Long> count(Observation now, NodeKind kind) {
            return now.part(FabricSnapshot.class)
                    .map(sweep -> sweep.topology().devices().stream()
                            .filter(device -> device.kind() == kind
                                    && !sweep.topology().end(device, 0).isAggregationNode())
                            .count());
        }
    }
}
