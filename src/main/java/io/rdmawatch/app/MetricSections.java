package io.rdmawatch.app;

import io.rdmawatch.model.Observation;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.output.prometheus.AgentMetrics;
import io.rdmawatch.output.prometheus.CableMetrics;
import io.rdmawatch.output.prometheus.CollectorMetrics;
import io.rdmawatch.output.prometheus.CollectorRun;
import io.rdmawatch.output.prometheus.Exposition;
import io.rdmawatch.output.prometheus.FabricMetrics;
import io.rdmawatch.output.prometheus.HardwareMetrics;
import io.rdmawatch.output.prometheus.HostMetrics;
import io.rdmawatch.output.prometheus.MetricWriter;
import io.rdmawatch.output.prometheus.OwnerMetrics;
import io.rdmawatch.output.prometheus.Profile;
import java.util.ArrayList;

/** What {@code /metrics} holds. A section is written only while the observation has its part. */
public final class MetricSections {
    /** Which series about the collection itself are written. */
    public enum Style {
        SCRAPED,
        RUN_ONCE,
        /** Beside another run-once job's file, which already has the series about discovery. */
        RUN_ONCE_WITHOUT_DISCOVERY
    }

    private MetricSections() {}

    public static Exposition ofEverySource(Profile profile) {
        Exposition metrics = new Exposition();
        metrics.add(MetricSections::writeAgent);
        metrics.add(HostMetrics::write);
        metrics.add(OwnerMetrics::write);
        addFabric(metrics, Style.SCRAPED, profile);
        var cables = new CableMetrics();
        metrics.add((observation, out) -> cables.write(observation, profile.narrow(out)));
        return metrics;
    }

    /** For the stand-in for infiniband_exporter. */
    public static Exposition ofFabric(Style style, boolean withAgent) {
        Exposition metrics = new Exposition();
        if (withAgent) {
            metrics.add(MetricSections::writeAgent);
        }
        addFabric(metrics, style, Profile.FULL);
        return metrics;
    }

    private static void writeAgent(Observation observation, MetricWriter out) {
        AgentMetrics.write(Version.number(), observation, out);
    }

    private static void addFabric(Exposition metrics, Style style, Profile profile) {
        var ports = new FabricMetrics();
        metrics.add(FabricSnapshot.class, profile == Profile.FULL ? ports::write : ports::writeCompact);
        if (style != Style.RUN_ONCE_WITHOUT_DISCOVERY) {
            metrics.add(FabricSnapshot.class, FabricMetrics::writeSweep);
        }
        metrics.add((observation, out) -> writeCollectors(observation, style, profile.narrow(out)));
        metrics.add(HardwareSurvey.class, HardwareMetrics::write);
    }

    private static void writeCollectors(Observation observation, Style style, MetricWriter out) {
        var runs = new ArrayList<CollectorRun>();
        observation.part(FabricSnapshot.class).ifPresent(snapshot -> runs.addAll(CollectorRun.in(snapshot)));
        if (style == Style.RUN_ONCE_WITHOUT_DISCOVERY) {
            runs.removeIf(run -> run.collector().equals("ibnetdiscover"));
        }
        observation.part(HardwareSurvey.class).ifPresent(survey -> {
            runs.add(HardwareMetrics.runOf(survey));
            if (style == Style.SCRAPED) {
                HardwareMetrics.writeAges(survey, observation.at(), out);
            }
        });
        CollectorMetrics.write(runs, style != Style.SCRAPED, out);
    }
}
