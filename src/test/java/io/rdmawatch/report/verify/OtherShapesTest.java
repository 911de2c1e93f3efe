package io.rdmawatch.report.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.sim.fabric.Miswiring;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimFabric;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.source.plan.PlanFiles;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.VirtualTime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fabrics that are not the fat trees of {@link RandomSite}, and several defects at once. */
class OtherShapesTest {
    private final SimFabric fabric = new SimFabric(new VirtualTime());

    @TempDir
    Path folder;

    @Test
    void aTorusHasNoFindingAndIsSaidToBeNoFatTree() {
        List<SimDevice> switches = IntStream.range(0, 16)
                .mapToObj(i -> fabric.add(NodeKind.SWITCH, "sw" + i, 8))
                .toList();
        for (int i = 0; i < 16; i++) {
            fabric.plug(switches.get(i).port(1), switches.get((i + 4) % 16).port(2));
            fabric.plug(
                    switches.get(i).port(3),
                    switches.get(i / 4 * 4 + (i + 1) % 4).port(4));
            for (int port = 5; port <= 8; port++) {
                fabric.plug(
                        fabric.add(NodeKind.ADAPTER, "cn" + i + port + " mlx5_0", 1)
                                .port(1),
                        switches.get(i).port(port));
            }
        }

        CablingReport report = Verified.byPeers(fabric);

        assertThat(Verified.headlines(report)).isEmpty();
        assertThat(report.notChecked()).anyMatch(note -> note.contains("no fat tree"));
    }

    @Test
    void theFourPlanesOfAnXdrPortAreOneCableWhichIsNarrowWithoutOneOfThem() throws IOException {
        List<SimDevice> chips = IntStream.rangeClosed(1, 4)
                .mapToObj(chip -> fabric.add(NodeKind.SWITCH, "MF0;leaf01:Q3400/U" + chip, 145))
                .toList();
        for (int host = 1; host <= 4; host++) {
            SimDevice adapter = fabric.add(NodeKind.ADAPTER, "gpu0" + host + " mlx5_0", 4);
            for (SimPort plane : adapter.ports) {
                SimDevice chip = chips.get(plane.number - 1);
                chip.deviceId = 0xD2F4;
                chip.systemGuid = 7;
                fabric.plug(plane, chip.port(host));
                plane.trainTo(new LinkRate(1, LinkSpeed.XDR));
            }
        }
        Path file = Files.writeString(folder.resolve("plan.csv"), """
                A-Node,A-Port,Z-Node,Z-Port,Rate
                gpu01,mlx5_0,leaf01,sw1p1,4xXDR
                gpu02,mlx5_0,leaf01,sw1p2,4xXDR
                gpu03,mlx5_0,leaf01,sw2p1,4xXDR
                gpu04,mlx5_0,leaf01,sw2p2,4xXDR
                """);
        Plan plan = new PlanFiles(List.of(file), Map.of(), Plan.Reading.DEFAULT).read();
        assertThat(Verified.headlines(Verified.against(plan, fabric))).isEmpty();
        assertThat(Verified.headlines(Verified.against(Verified.planOf(fabric, file), fabric)))
                .isEmpty();

        fabric.unplug(fabric.device("gpu03 mlx5_0").port(1));

        assertThat(Verified.headlines(Verified.against(plan, fabric))).containsExactly("narrow: gpu03 mlx5_0");
        assertThat(Verified.headlines(Verified.byPeers(fabric))).containsExactly("narrow: gpu03 mlx5_0");
    }

    @Test
    void manyDefectsAtOnceAreEachNamedOnce() {
        SimRig rig = SimRig.railOptimised(64, 4, 1);
        Miswiring.swap(rig.fabric, rig.port("gpu003 mlx5_0", 1), rig.port("gpu003 mlx5_2", 1));
        Miswiring.swap(rig.fabric, rig.port("gpu005 mlx5_1", 1), rig.port("gpu020 mlx5_1", 1));
        rig.fabric.unplug(rig.port("gpu007 mlx5_3", 1));
        rig.port("gpu009 mlx5_0", 1).trainTo(new LinkRate(2, LinkSpeed.NDR));
        rig.port("gpu022 mlx5_2", 1).trainTo(new LinkRate(4, LinkSpeed.HDR));
        rig.fabric.device("gpu035 mlx5_1").name = "MT4129 ConnectX7 Mellanox Technologies";
        rig.fabric.unplug(rig.fabric.device("leaf02").ports.getLast());
        rig.fabric.device("leaf16").ports.forEach(rig.fabric::unplug);
        rig.fabric.device("spine02").name = "spine01";

        assertThat(Verified.headlines(Verified.byPeers(rig.fabric)))
                .containsExactlyInAnyOrder(
                        "wrong_rail: gpu003",
                        "wrong_group: gpu005 and gpu020",
                        "missing_rail: gpu007",
                        "narrow: gpu009 mlx5_0",
                        "slow: gpu022 mlx5_2",
                        "unnamed: adapters without a name",
                        "fewer_uplinks: leaf02",
                        "missing_leaf: the leaf for mlx5_3 of gpu[049-064]",
                        "duplicate_name: spine01");
    }
}
