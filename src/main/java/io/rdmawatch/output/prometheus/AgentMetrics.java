package io.rdmawatch.output.prometheus;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.SourceStatus;
import java.util.List;

/** The series about the agent and its sources. */
public final class AgentMetrics {
    private AgentMetrics() {}

    public static void write(String version, Observation observation, MetricWriter out) {
        out.begin(Family.gauge("rdmawatch_build_info", "The version of rdmawatch and of its Java runtime; always 1."));
        out.count(
                Labels.of("version", version, "java_version", Runtime.version().toString()), 1);
        out.begin(
                Family.gauge("rdmawatch_simulated", "1 if the numbers come from the simulator and not from devices."));
        out.flag(Labels.NONE, observation.simulated());

        List<SourceStatus> sources = observation.sources();
        out.begin(Family.gauge("rdmawatch_source_success", "1 if the source's latest reading gave a result."));
        sources.forEach(source -> out.flag(labels(source), source.last().isOk()));
        out.begin(Family.counter("rdmawatch_source_errors_total", "Readings of the source that gave no result."));
        sources.forEach(source -> out.count(labels(source), source.errors()));

        List<SourceStatus> read =
                sources.stream().filter(source -> source.age() != null).toList();
        out.begin(Family.gauge("rdmawatch_source_duration_seconds", "How long the source's latest reading took."));
        read.forEach(source -> out.seconds(labels(source), source.last().took()));
        out.begin(Family.gauge("rdmawatch_source_age_seconds", "Time since the source's latest reading ended."));
        read.forEach(source -> out.seconds(labels(source), requireNonNull(source.age())));
    }

    private static Labels labels(SourceStatus source) {
        return Labels.of("source", source.name());
    }
}
