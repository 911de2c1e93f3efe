package io.rdmawatch.report.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.model.cabling.CablingReport;
import io.rdmawatch.model.cabling.Plan;
import io.rdmawatch.model.cabling.PortScheme;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimFabric;
import io.rdmawatch.source.plan.PlanFiles;
import io.rdmawatch.testing.VirtualTime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a plan's names and ports are matched with a fabric's. */
class PlanPortsTest {
    private final SimFabric fabric = new SimFabric(new VirtualTime());

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(textBlock = """
            41,  Port 7,  7
            41,  P7,      7
            41,  1/7,     7
            41,  1/2,     2
            81,  1/4/2,   8
            81,  4/2,     8
            81,  1/21,    41
            65,  1/4/1,   7
            65,  4/2,     8
            129, 1/4/2/1, 15
            129, 1/4/2,   15
            145, sw4p2,   8
            """)
    void aLabelIsReadByItsSwitchsModel(int ports, String label, int number) throws IOException {
        host("gpu01 mlx5_0", fabric.add(NodeKind.SWITCH, "leaf01", ports), number);

        assertAsPlanned(1, verify("gpu01,mlx5_0,leaf01," + label));
    }

    @Test
    void aSwitchsOtherLabelsTellItsSecondSocketFromHalfOfItsFirst() throws IOException {
        SimDevice splitReady = fabric.add(NodeKind.SWITCH, "leaf01", 81);
        host("gpu01 mlx5_0", splitReady, 3);
        host("gpu02 mlx5_0", splitReady, 5);

        assertAsPlanned(2, verify("gpu01,1,leaf01,1/2", "gpu02,1,leaf01,1/3"));
        assertAsPlanned(2, verify("gpu01,1,leaf01,2/1", "gpu02,1,leaf01,3/1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Blade 3_Port 2/7", "L3/U2/P7", "L03/U2/P7", "3/2/7"})
    void aDirectorsPortNamesItsModuleAndChip(String label) throws IOException {
        host("gpu01 mlx5_0", fabric.add(NodeKind.SWITCH, "MF0;core1:MCS8500/L03/U1", 41), 7);
        host("gpu02 mlx5_0", fabric.add(NodeKind.SWITCH, "MF0;core1:MCS8500/L03/U2", 41), 7);

        assertAsPlanned(2, verify("gpu01,1,core1,L3/P7", "gpu02,1,CORE1," + label));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"GPU01,mlx5_1", "gpu01.example.org,mlx5_1/P1", "gpu01,gpu01 mlx5_1", "gpu01 mlx5_1,1", "gpu01,2"
            })
    void aHostsPortMayBeWrittenInManyWays(String end) throws IOException {
        SimDevice leaf = fabric.add(NodeKind.SWITCH, "MF0;leaf01:MQM9700/U1", 65);
        host("gpu01 mlx5_0", leaf, 1);
        host("gpu01 mlx5_1", leaf, 2);

        assertAsPlanned(2, verify("gpu01,mlx5_0,leaf01,1", end + ",leaf01,2"));
    }

    @Test
    void anotherReadingThatFitsFarBetterIsNamedInPlaceOfTheFaults() throws IOException {
        String[] fromZero = eightHosts("leaf01", "gpu%02d,mlx5_0,leaf01,%d", -1);

        assertThatThrownBy(() -> verify(fromZero))
                .hasMessageContainingAll("only 0 of the plan's 8 cables", "--plan.ports from-zero");
        assertAsPlanned(8, verify(new Plan.Reading(Optional.of(PortScheme.FROM_ZERO), Map.of()), fromZero));
    }

    @Test
    void hostPortsThatAreOtherAdaptersAreNamedInPlaceOfTheFaults() throws IOException {
        String[] second = eightHosts("leaf01", "gpu%02d,2,leaf01,%d", 0);
        SimDevice storage = fabric.add(NodeKind.SWITCH, "leaf02", 65);
        IntStream.rangeClosed(1, 8).forEach(i -> host("gpu%02d mlx5_1".formatted(i), storage, i));

        assertThatThrownBy(() -> verify(second)).hasMessageContaining("--plan.adapters 2=mlx5_0");
        assertThat(verify(new Plan.Reading(Optional.empty(), Map.of("2", "mlx5_0")), second)
                        .planned()
                        .orElseThrow()
                        .asPlanned())
                .isEqualTo(8);
    }

    @Test
    void anUnmanagedSwitchIsRecognisedByItsHostsAndTheReportSaysSo() throws IOException {
        CablingReport report = verify(eightHosts("Quantum-2 Mellanox Technologies", "gpu%02d,1,leaf01,%d", 0));

        assertAsPlanned(8, report);
        assertThat(report.notChecked()).anyMatch(note -> note.contains("leaf01") && note.contains("recognised"));
    }

    @Test
    void aPlanThatContradictsItselfOrTheSwitchIsRefusedWithItsRow() throws IOException {
        eightHosts("leaf01", "", 0);

        assertThatThrownBy(() -> verify("gpu01,1,leaf01,1", "gpu02,1,leaf01,1/1/1"))
                .hasMessageContainingAll("row 3", "used twice, also in plan.csv row 2");
        assertThatThrownBy(() -> verify("gpu01,1,leaf01,1", "gpu02,1,leaf01,99"))
                .hasMessageContainingAll("row 3", "'99' of leaf01");
        assertThatThrownBy(() -> verify("cn01,1,sw1,1")).hasMessageContaining("none of the plan's");
    }

    @Test
    void aCableListedFromBothEndsCountsOnceAndUnplannedPartsAreNotExtra() throws IOException {
        host("gpu01 mlx5_0", fabric.add(NodeKind.SWITCH, "leaf01", 65), 1);
        host("stor01 mlx5_0", fabric.add(NodeKind.SWITCH, "leaf02", 65), 1);

        CablingReport report = verify("gpu01,mlx5_0,leaf01,1", "leaf01,1,gpu01,mlx5_0");

        assertAsPlanned(1, report);
        assertThat(report.notChecked()).contains("1 cable in parts of the fabric that the plan leaves out.");
    }

    /** Puts them on the first ports of one leaf, and gives a row for each from its number and its port's, plus an offset. */
    private String[] eightHosts(String leafName, String row, int offset) {
        SimDevice leaf = fabric.add(NodeKind.SWITCH, leafName, 65);
        IntStream.rangeClosed(1, 8).forEach(i -> host("gpu%02d mlx5_0".formatted(i), leaf, i));
        return IntStream.rangeClosed(1, 8)
                .mapToObj(i -> row.formatted(i, i + offset))
                .toArray(String[]::new);
    }

    private void host(String name, SimDevice leaf, int port) {
        fabric.plug(fabric.add(NodeKind.ADAPTER, name, 1).port(1), leaf.port(port));
    }

    private CablingReport verify(String... rows) throws IOException {
        return verify(Plan.Reading.DEFAULT, rows);
    }

    private CablingReport verify(Plan.Reading reading, String... rows) throws IOException {
        Path file = Files.writeString(
                folder.resolve("plan.csv"), "A-Node,A-Port,Z-Node,Z-Port\n" + String.join("\n", rows));
        return Verified.against(new PlanFiles(List.of(file), Map.of(), reading).read(), fabric);
    }

    private static void assertAsPlanned(int cables, CablingReport report) {
        assertThat(Verified.headlines(report)).isEmpty();
        assertThat(report.planned().orElseThrow().asPlanned()).isEqualTo(cables);
    }
}
