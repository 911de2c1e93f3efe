package io.rdmawatch.model.counter;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.app.MetricSections;
import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.link.LinkJudge;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.SavedSnapshot;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.prometheus.Profile;
import io.rdmawatch.output.web.LinkDetailJson;
import io.rdmawatch.platform.files.AtomicFile;
import io.rdmawatch.store.SnapshotFile;
import io.rdmawatch.testing.Series;
import io.rdmawatch.testing.SimRig;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A source that declares a gauge needs to do nothing more for it to reach every output. */
class GaugeTest {
    private static final Gauge POWER = new Gauge("receive_power_watts", "lane", "Optical power that a lane receives.");

    private record Optics(List<GaugeColumn> gauges) implements GaugeColumn.Provider {}

    private final SimRig rig = new SimRig(2);
    private final String leaf = Guid.text(rig.fabric.device("leaf01").guid);
    private final Observation now = rig.observe()
            .with(new Optics(List.of(new GaugeColumn(
                    POWER, true, List.of(new GaugeColumn.Port(leaf, 1), new GaugeColumn.Port(leaf, 2)), new double[] {
                        0.001, 0.002, Double.NaN, 0.004
                    }))));

    @Test
    void itIsASeriesForEachLaneThatHasAValue() {
        String series = "rdmawatch_fabric_receive_power_watts{guid=\"%s\",lane=\"%d\",port=\"%d\"}";

        assertThat(Series.named(
                        Series.of(out ->
                                MetricSections.ofEverySource(Profile.FULL).write(now, out)),
                        "rdmawatch_fabric_receive_power_watts"))
                .isEqualTo(Map.of(
                        series.formatted(leaf, 0, 1),
                        0.001,
                        series.formatted(leaf, 1, 1),
                        0.002,
                        series.formatted(leaf, 1, 2),
                        0.004));
    }

    @Test
    void itSurvivesASnapshot(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("snapshot.json");
        AtomicFile.write(file, out -> SnapshotFile.write(SavedSnapshot.of(now), out));

        GaugeColumn read = SnapshotFile.read(file).gauges().getFirst();

        assertThat(read.gauge()).isEqualTo(POWER);
        assertThat(read.ports()).isEqualTo(now.gauges().getFirst().ports());
        assertThat(read.valuesAt(1)).containsExactly(Double.NaN, 0.004);
    }

    @Test
    void itIsShownWithItsLink() {
        Link link = LinkJudge.judge(HealthRules.DEFAULT, FabricState.BLANK, now)
                .result()
                .forHosts(List.of("node002"))
                .links()
                .getFirst();

        JsonNode gauges = JsonMapper.shared()
                .readTree(Json.line(Json.of(LinkDetailJson.of(
                        link,
                        LinkReport.of(now.at(), Duration.ZERO, List.of(), List.of(link), List.of(), false),
                        now))))
                .get("gauges");

        assertThat(gauges).singleElement().satisfies(gauge -> {
            assertThat(gauge.get("name").asString()).isEqualTo(POWER.name());
            assertThat(gauge.get("values")).hasToString("[null,0.004]");
        });
    }
}
