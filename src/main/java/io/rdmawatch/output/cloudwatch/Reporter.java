package io.rdmawatch.output.cloudwatch;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.owner.Owners;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns each reading into log events. It does no I/O. */
final class Reporter {
    /** {@code billedMetrics} is how many metrics the devices and pods of this reading make. */
    record Report(List<LogEvent> events, int devices, int billedMetrics) {}

    private final RecordSettings settings;
    private final Intervals intervals;

    Reporter(RecordSettings settings) {
        this.settings = settings;
        this.intervals = new Intervals(settings);
    }

    Report report(HostSnapshot host, Instant steadyTime, Observation observation) {
        Owners owners = Owners.in(observation);
        String node = Stream.of(
                        settings.nodeName(),
                        host.machine().hostname(),
                        owners.instance().id())
                .filter(name -> !name.isBlank())
                .findFirst()
                .orElse("unknown");
        String stream = settings.logStream().isEmpty() ? node.replaceAll("[:*]", "_") : settings.logStream();
        var records = new Records(settings, owners, node);
        var writer = new EmfWriter(settings, host.takenAt(), stream, observation.simulated());
        Optional<Verdict> verdict = observation.part(Verdict.class);
        List<LogEvent> events =
                records
                        .of(intervals.advance(host, owners, steadyTime), verdict.filter(each -> !each.initializing()))
                        .stream()
                        .map(writer::write)
                        .toList();
        List<DeviceValues> idle = intervals.idle(host, owners);
        return new Report(events, idle.size(), EmfRecord.billed(records.of(idle, verdict)));
    }
}
