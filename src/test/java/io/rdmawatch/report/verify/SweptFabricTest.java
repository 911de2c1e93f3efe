package io.rdmawatch.report.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.sim.fabric.Miswiring;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.WatchedCables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules that need a real sweep: what ports have enabled, error counts, firmware, and devices that do not respond. */
class SweptFabricTest {
    private static final LinkRate HDR = new LinkRate(4, LinkSpeed.HDR);

    private final SimRig rig = SimRig.railOptimised(16, 2, 1);

    @TempDir
    Path folder;

    @Test
    void aSoundFabricHasNoFindingAndSaysWhatItCouldNotCheck() {
        CablingReport report = verify(Optional.empty());

        assertThat(report.faults()).isEmpty();
        assertThat(String.join(" ", report.notChecked()))
                .contains("Firmware", "--plan")
                .doesNotContain("counters");
    }

    @Test
    void aPortThatWasConfiguredDownIsSlowAndItsCableIsSpared() {
        SimPort port = rig.port("gpu003 mlx5_1", 1);
        port.best = HDR;
        port.trainTo(HDR);

        assertThat(words(verify(Optional.empty())))
                .singleElement()
                .asString()
                .contains("runs at 4x HDR", "gpu003 mlx5_1 does not have that rate enabled", "The cable may be fine");
    }

    @Test
    void aRateThatAllLinksMissIsOneFindingOnceItIsStated() {
        rig.fabric
                .devices()
                .forEach(device ->
                        device.ports.stream().filter(SimPort::isLinked).forEach(port -> port.trainTo(HDR)));

        assertThat(verify(Optional.empty()).faults()).isEmpty();
        assertThat(Verified.headlines(verify(LinkRate.parse("4xNDR")))).containsExactly("slow: much of the fabric");
    }

    @Test
    void withoutAMajorityTheRulesAreSilentAndSaySo() {
        for (int host = 1; host <= 16; host += 2) {
            SimPort first = rig.port("gpu%03d mlx5_0".formatted(host), 1);
            first.trainTo(HDR);
            Miswiring.swap(rig.fabric, first, rig.port("gpu%03d mlx5_1".formatted(host), 1));
        }

        CablingReport report = Verified.byPeers(rig.fabric);

        assertThat(Verified.headlines(report)).isEmpty();
        assertThat(String.join(" ", report.notChecked())).contains("The rails of gpu[001-016]", "--expect-rate");
    }

    @Test
    void errorCountsAreListedFromTheirLimits() {
        rig.port("gpu002 mlx5_0", 1).add(Counters.SYMBOL_ERRORS, 99);
        rig.port("gpu003 mlx5_0", 1).add(Counters.SYMBOL_ERRORS, 100);
        rig.port("gpu004 mlx5_0", 1).add(Counters.LINK_DOWNED, 9);
        rig.port("gpu005 mlx5_0", 1).add(Counters.LINK_DOWNED, 10);

        assertThat(Verified.headlines(verify(Optional.empty())))
                .containsExactly("high_error_count: gpu003 mlx5_0", "high_error_count: gpu005 mlx5_0");
    }

    @Test
    void newerFirmwareOnOneAdapterNamesThatOneAlone() throws InterruptedException {
        rig.fabric.devices().stream()
                .filter(device -> device.kind == NodeKind.SWITCH)
                .forEach(device -> device.firmware().psid = "A_SWITCH");
        rig.fabric.device("gpu007 mlx5_1").firmware().version = List.of(28, 41, 1000);
        var watched = new WatchedCables(rig, folder);
        watched.rounds(1);

        assertThat(Verified.headlines(
                        Verified.of(watched.observation(), new Verifier(Optional.empty(), Optional.empty()))))
                .containsExactly("firmware_mismatch: gpu007 mlx5_1");
    }

    @Test
    void whatIsBehindAnUnresponsiveLeafIsNeitherMissingNorRight() throws IOException {
        Plan plan = Verified.planOf(rig.fabric, folder.resolve("plan.csv"));
        rig.fabric.device("leaf04").unresponsiveTo = SimDevice.Unresponsive.ALL;

        CablingReport planned = Verified.of(rig.observe(), new Verifier(Optional.of(plan), Optional.empty()));

        assertThat(Verified.headlines(planned)).isNotEmpty().allMatch(line -> line.startsWith("not_checked"));
        assertThat(planned.health()).isEqualTo(Health.UNKNOWN);
        assertThat(planned.planned().orElseThrow().notChecked())
                .isEqualTo(rig.fabric.device("leaf04").ports.stream()
                        .filter(SimPort::isLinked)
                        .count());
        assertThat(verify(Optional.empty()).health()).isEqualTo(Health.UNKNOWN);
    }

    private CablingReport verify(Optional<LinkRate> rate) {
        return Verified.of(rig.observe(), new Verifier(Optional.empty(), rate));
    }

    private static List<String> words(CablingReport report) {
        return report.faults().stream().map(Verified::words).toList();
    }
}
