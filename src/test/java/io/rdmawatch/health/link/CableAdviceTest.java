package io.rdmawatch.health.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimModule;
import io.rdmawatch.sim.fabric.SimPort;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CableAdviceTest extends CableFixture {

    @Test
    void errorsNameBothModulesAndThePortThatTheRepairInterrupts() throws Exception {
        damage(hostPort);

        assertThat(watched.finding(hostPort, FindingKind.PHYSICAL_ERRORS).action())
                .endsWith(
                        "The link has module HOST (SIM-400G-SR4) in node004 mlx5_0 and module TWIN (SIM-2X400G-SR4) in leaf01."
                                + " Pulling the module in leaf01 also interrupts leaf01 port 3.");
    }

    @Test
    void aCableOfOnePieceIsNamedOnce() throws Exception {
        hostPort.receiver().module.asCopper("DAC1");
        switchPort.receiver().module = new SimModule("", 1).asCopper("DAC1");
        damage(hostPort);

        assertThat(watched.finding(hostPort, FindingKind.PHYSICAL_ERRORS).action())
                .endsWith("The link has cable DAC1 (SIM-DAC-1M5).");
    }

    @Test
    void theEndWhoseOwnReadingsAreBadComesFirst() throws Exception {
        hostPort.receiver().soil(0, 4, 1e-5);
        damage(hostPort);

        assertThat(watched.finding(hostPort, FindingKind.PHYSICAL_ERRORS))
                .matches(finding -> finding.health() == Health.UNHEALTHY)
                .extracting(Finding::action)
                .asString()
                .startsWith("Clean the fibre's connectors, first at module HOST");
    }

    @Test
    void twoPortsOfOneModuleWithTheSameFaultAreOneCause() throws Exception {
        SimPort twin = rig.port("leaf01", 3);
        damage(switchPort, twin);

        assertThat(watched.finding(twin, FindingKind.PHYSICAL_ERRORS).action())
                .startsWith("One cause: leaf01 ports 3 and 4 share module TWIN")
                .isEqualTo(
                        watched.finding(switchPort, FindingKind.PHYSICAL_ERRORS).action());
    }

    @Test
    void aHotTwinModuleIsOneCauseAndAMatterOfAirflow() throws Exception {
        switchPort.receiver().module.celsius = 85;
        watched.rounds(1);

        assertThat(watched.finding(switchPort, FindingKind.MODULE_ALARM).action())
                .contains("One cause", "Check the airflow");
    }

    @Test
    void twoHotModulesInHostsSayNothingAboutTheModuleThatTheyShare() throws Exception {
        hostPort.receiver().module.celsius = 85;
        rig.port("leaf01", 3).farEnd().receiver().module.celsius = 85;
        watched.rounds(1);

        assertThat(watched.finding(hostPort, FindingKind.MODULE_ALARM).action())
                .contains("replace module HOST")
                .doesNotContain("TWIN");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void betweenTwoTwinModulesTheHotOneIsTheCause(boolean atTheSpine) throws Exception {
        SimPort uplink = twinUplinks().getFirst();
        (atTheSpine ? uplink.farEnd() : uplink).receiver().module.celsius = 85;
        watched.rounds(1);

        assertThat(watched.finding(uplink, FindingKind.MODULE_ALARM).action())
                .contains("One cause", atTheSpine ? "UPPER" : "LOWER")
                .doesNotContain(atTheSpine ? "LOWER" : "UPPER");
    }

    @Test
    void errorsOnBothLinksBetweenTwoTwinModulesMayBeEithers() throws Exception {
        List<SimPort> uplinks = twinUplinks();
        damage(uplinks.getFirst(), uplinks.getLast());

        assertThat(watched.finding(uplinks.getFirst(), FindingKind.PHYSICAL_ERRORS)
                        .action())
                .contains("One cause", "LOWER", "UPPER", "one at a time");
    }

    @Test
    void twoHostsThatAreOffSayNothingAboutTheModuleThatTheyShare() throws Exception {
        watched.rounds(1);
        rig.fabric.unplug(switchPort);
        rig.fabric.unplug(rig.port("leaf01", 3));
        watched.soon();
        watched.soon();

        assertThat(watched.finding(switchPort, FindingKind.LINK_GONE).action()).doesNotContain("One cause");
    }

    @Test
    void anEmptyCageIsUnplugged() throws Exception {
        watched.rounds(1);
        rig.fabric.unplug(switchPort);
        switchPort.receiver().module = null;
        watched.soon();
        watched.soon();

        assertThat(watched.finding(switchPort, FindingKind.LINK_GONE).action())
                .startsWith("The cable is unplugged at leaf01 port 4.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            23 | the cable was unplugged (code 23)              | The cable was unplugged at leaf01 port 4, and is back.
            17 | shut down by command (code 17)                 | The link was shut down by command at leaf01 port 4, so leave the cable alone.
            25 | the module overheated (code 25)                | Reseat module TWIN (SIM-2X400G-SR4) in leaf01 port 4
            18 | shut down by command while its BER was high    | The link has module HOST
            2  | high BER (code 2)                              | The link has module HOST
            """)
    void aLinkDownHasBothEndsReasonsAndTheActionThatFits(int code, String reason, String action) throws Exception {
        watched.rounds(1);
        switchPort.receiver().linkDownReason = code;
        hostPort.receiver().linkDownReason = 20;
        watched.flap(switchPort, 1);
        watched.soon();
        Finding finding = watched.finding(switchPort, FindingKind.LINK_WENT_DOWN);

        assertThat(finding.text())
                .contains(
                        "node004 mlx5_0 port 1 gives the reason: the other end took the link down",
                        "leaf01 port 4 gives the reason: " + reason);
        assertThat(finding.action()).contains(action);
    }

    @Test
    void theReasonForAnEarlierLinkDownIsNotGivenForThisOne() throws Exception {
        switchPort.receiver().linkDownReason = 17;
        watched.flap(switchPort, 1);
        watched.rounds(1);
        watched.flap(switchPort, 1);
        watched.sweepOnly();
        Finding finding = watched.finding(switchPort, FindingKind.LINK_WENT_DOWN);

        assertThat(finding.text() + finding.action()).doesNotContain("by command");
    }

    @Test
    void oneCommandDoesNotExcuseFlapping() throws Exception {
        watched.rounds(1);
        switchPort.receiver().linkDownReason = 17;
        hostPort.receiver().linkDownReason = 17;
        watched.flap(switchPort, 9);
        watched.soon();
        Finding finding = watched.finding(switchPort, FindingKind.FLAPPING);

        assertThat(finding.text()).containsOnlyOnce("shut down by command").contains("Both ends give the reason");
        assertThat(finding.action()).startsWith(FindingKind.FLAPPING.action());
    }

    /** Two links between the modules LOWER and UPPER. */
    private List<SimPort> twinUplinks() {
        SimDevice leaf = rig.fabric.add(NodeKind.SWITCH, "lower", 4);
        SimDevice spine = rig.fabric.add(NodeKind.SWITCH, "upper", 4);
        SimPort taken = rig.port("leaf01", 2);
        rig.fabric.unplug(taken);
        rig.fabric.plug(taken, spine.port(3));
        List<SimPort> uplinks = List.of(leaf.port(1), leaf.port(2));
        uplinks.forEach(port -> rig.fabric.plug(port, spine.port(port.number)));
        leaf.port(1).receiver().module.serialNumber = "LOWER";
        spine.port(1).receiver().module.serialNumber = "UPPER";
        return uplinks;
    }

    private void damage(SimPort... ports) throws Exception {
        watched.rounds(1);
        Stream.of(ports).forEach(port -> port.add(Counters.SYMBOL_ERRORS, 900_000));
        watched.rounds(1);
    }
}
