package io.rdmawatch.health.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.cable.Installation;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.sim.fabric.SimFirmware;
import io.rdmawatch.sim.fabric.SimModule;
import io.rdmawatch.sim.fabric.SimPort;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CableHistoryTest extends CableFixture {
    private static final String VERSION_1 = """
            {"version":1,"installations":[{"port":"0x0200000000010030/1","port_name":"node004 mlx5_0 port 1",
             "serial_number":"OLD","part_number":"P","first_seen":"2026-01-02T03:04:05Z","last_fault":"2026-03-29T00:00:00Z"}]}
            """;

    @Test
    void aReplacedCableIsOneEventAndGivesTheLinkAFreshStart() throws Exception {
        plugCable(switchPort, "DAC1");
        assertThat(damage(switchPort).hostsToDrain()).containsExactly("node004");
        assertThat(serialNumbers()).containsExactly("DAC1", "DAC1");
        plugCable(switchPort, "DAC2");
        watched.soon();

        assertThat(watched.link(switchPort).findings()).isEmpty();
        assertThat(serialNumbers()).containsExactly("DAC2", "DAC2");
        assertThat(watched.rounds(2).health()).isEqualTo(Health.HEALTHY);
        assertThat(replacements())
                .containsExactly(
                        "node004 mlx5_0 port 1 <-> leaf01 port 4: Cable DAC1 was replaced by DAC2. The link starts afresh.");
    }

    @Test
    void soIsOneThatIsOutForAWhileAndWhosePlugsGoInOneAtATime() throws Exception {
        plugCable(switchPort, "DAC1");
        damage(switchPort);
        rig.fabric.unplug(switchPort);
        switchPort.receiver().module = null;
        watched.rounds(2);
        switchPort.receiver().module = copper("DAC2");
        watched.rounds(3);
        hostPort.receiver().module = copper("DAC2");
        rig.fabric.plug(switchPort, hostPort);
        watched.soon();

        assertThat(watched.link(switchPort).findings()).isEmpty();
        assertThat(serialNumbers()).containsExactly("DAC2", "DAC2");
        assertThat(replacements()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aNewModuleAlsoClearsTheErrorsThatTheOtherEndReceivedFromTheOldOne(int roundsAway) throws Exception {
        damage(switchPort);
        assertThat(watched.finding(switchPort, FindingKind.HIGH_BER).text()).startsWith("leaf01 port 4");
        rig.fabric.unplug(switchPort);
        for (int round = 0; round < roundsAway; round++) {
            watched.rounds(1);
        }
        hostPort.receiver().module.serialNumber = "NEW";
        rig.fabric.plug(switchPort, hostPort);
        watched.sweepOnly();
        watched.soon();

        assertThat(watched.link(switchPort).findings()).isEmpty();
        assertThat(watched.rounds(2).health()).isEqualTo(Health.HEALTHY);
        assertThat(replacements())
                .singleElement()
                .asString()
                .contains("In node004 mlx5_0 port 1, module HOST was replaced by NEW.");
        assertThat(watched.end(hostPort).history())
                .extracting(stay -> stay.lastFault().isPresent())
                .containsExactly(false, true);
    }

    @Test
    void reseatingIsNoReplacementAndNoFreshStart() throws Exception {
        damage(switchPort);
        SimModule module = switchPort.receiver().module;
        rig.fabric.unplug(switchPort);
        switchPort.receiver().module = null;
        watched.soon();
        switchPort.receiver().module = module;
        rig.fabric.plug(switchPort, hostPort);

        assertThat(watched.soon().hostsToDrain()).containsExactly("node004");
        assertThat(replacements()).isEmpty();
        assertThat(watched.end(switchPort).history())
                .singleElement()
                .matches(stay -> stay.removed().isEmpty());
    }

    @Test
    void aLinkKeepsItsSerialNumbersWhileTheyCannotBeRead() throws Exception {
        watched.rounds(1);
        hostPort.device.firmware().support = SimFirmware.Support.UNRESPONSIVE;
        watched.rounds(2);
        assertThat(serialNumbers()).containsExactly("HOST", "TWIN");
        watched.restart(false);
        watched.sweepOnly();

        assertThat(serialNumbers()).containsExactly("HOST", "TWIN");
    }

    @Test
    void errorsThatOutlastACableAreThePorts() throws Exception {
        plugCable(switchPort, "DAC1");
        damage(switchPort);
        plugCable(switchPort, "DAC2");
        damage(switchPort);

        assertThat(action(switchPort)).startsWith("The link also had errors with DAC1, so the fault is in a port.");
    }

    @Test
    void errorsLongAfterAReplacementAreAnotherMatter() throws Exception {
        plugCable(switchPort, "DAC1");
        damage(switchPort);
        plugCable(switchPort, "DAC2");
        watched.soon();
        watched.after(Duration.ofDays(31));
        damage(switchPort);

        assertThat(action(switchPort)).endsWith("The link has cable DAC2 (SIM-DAC-1M5).");
    }

    @Test
    void errorsThatOutlastOneModuleLeadOnToTheFibreAndThenToThePorts() throws Exception {
        damage(switchPort);
        hostPort.receiver().module.serialNumber = "NEW";
        watched.flap(switchPort, 1);
        damage(switchPort);
        assertThat(action(switchPort))
                .contains("do not replace that end again. Replace the fibre, and then module TWIN");
        switchPort.receiver().module = new SimModule("P", 1);
        watched.flap(switchPort, 1);
        damage(switchPort);

        assertThat(action(switchPort))
                .startsWith(
                        "The link also had errors with HOST and TWIN, so unless the fibre is still the same, the fault is in a port.");
    }

    @Test
    void errorsThatFollowACableToAnotherPortAreTheCablesAlsoAfterARestart() throws Exception {
        SimPort elsewhere = rig.port("leaf02", 5);
        plugCable(switchPort, "DAC1");
        plugCable(elsewhere, "DAC2");
        damage(switchPort);
        watched.soon();
        watched.restart(false);
        plugCable(switchPort, "DAC2");
        plugCable(elsewhere, "DAC1");
        damage(elsewhere);

        assertThat(action(elsewhere))
                .startsWith("The errors have followed the cable, so the ports are not at fault. Replace cable DAC1");
        assertThat(watched.link(switchPort).findings()).isEmpty();
        assertThat(replacements()).hasSize(2);
    }

    @Test
    void aPortKeepsItsLastEightModules() throws Exception {
        for (int number = 1; number <= 10; number++) {
            plugCable(switchPort, "DAC" + number);
            watched.soon();
        }

        assertThat(watched.end(switchPort).history())
                .hasSize(8)
                .extracting(Installation::serialNumber)
                .startsWith("DAC10")
                .endsWith("DAC3");
    }

    @Test
    void aFileOfVersionOneOpensAndShowsAReplacementFromWhileTheAgentWasDown() throws Exception {
        Files.writeString(folder.resolve("modules.json"), VERSION_1);
        watched.restart(false);
        watched.rounds(1);

        assertThat(replacements()).singleElement().asString().contains("module OLD was replaced by HOST");
        assertThat(watched.end(hostPort).history().getLast())
                .extracting(Installation::firstSeen, Installation::lastFault)
                .containsExactly(
                        Instant.parse("2026-01-02T03:04:05Z"), Optional.of(Instant.parse("2026-03-29T00:00:00Z")));
    }

    @Test
    void aDamagedFileIsSetAsideAndANewerOneLeftAlone() throws Exception {
        Path file = Files.writeString(folder.resolve("modules.json"), VERSION_1.substring(0, 70));
        watched.restart(false);
        watched.rounds(1);
        assertThat(folder.resolve("modules.json.damaged-1")).hasContent(VERSION_1.substring(0, 70));
        assertThat(file).content().contains("HOST");

        Files.writeString(file, "{\"version\":2}");
        watched.restart(false);
        watched.rounds(1);
        assertThat(file).hasContent("{\"version\":2}");
        assertThat(serialNumbers()).containsExactly("HOST", "TWIN");
    }

    private void plugCable(SimPort port, String serialNumber) {
        port.receiver().module = copper(serialNumber);
        port.farEnd().receiver().module = copper(serialNumber);
        watched.flap(port, 1);
    }

    private static SimModule copper(String serialNumber) {
        return new SimModule("", 0).asCopper(serialNumber);
    }

    private LinkReport damage(SimPort port) throws Exception {
        watched.rounds(1);
        port.add(Counters.SYMBOL_ERRORS, 900_000);
        return watched.rounds(1);
    }

    private String action(SimPort port) {
        return watched.finding(port, FindingKind.PHYSICAL_ERRORS).action();
    }

    private List<String> serialNumbers() {
        return watched.link(switchPort).sides().stream()
                .map(Link.Side::serialNumber)
                .toList();
    }

    private List<String> replacements() {
        return watched.events.stream()
                .filter(event -> event.kind().equals(Event.CABLE_REPLACED))
                .map(Event::text)
                .toList();
    }
}
