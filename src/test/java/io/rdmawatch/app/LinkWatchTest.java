package io.rdmawatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Source;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.testing.SimRig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkWatchTest {
    private final SimRig rig = new SimRig(32);
    private final SimDevice leaf = rig.fabric.device("leaf02");

    @ParameterizedTest
    @CsvSource({"0, 1, false", "1, 2, false", "2, 2, true"})
    void aLastSweepWithANewTimeoutIsRepeatedBeforeTheDeviceIsAFinding(int badSweeps, int sweeps, boolean found) {
        FabricSnapshot saved = rig.sweep();
        rig.time.advance(Duration.ofMinutes(1));
        var swept = new AtomicInteger();
        Source<FabricSnapshot> source = () -> {
            leaf.unresponsiveTo = swept.getAndIncrement() < badSweeps
                    ? SimDevice.Unresponsive.PERFORMANCE
                    : SimDevice.Unresponsive.NONE;
            rig.source().reload();
            return rig.sweep();
        };

        LinkReport report = new LinkWatch(source, HealthRules.DEFAULT, UnaryOperator.identity()).since(saved, "saved");

        assertThat(swept).hasValue(sweeps);
        assertThat(report.findings().stream().map(Finding::kind))
                .isEqualTo(found ? List.of(FindingKind.UNRESPONSIVE) : List.of());
    }
}
