package io.rdmawatch.source.fabric.registers;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.SwitchHardware;
import io.rdmawatch.output.prometheus.HardwareMetrics;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimFirmware;
import io.rdmawatch.sim.hardware.SimulatedHardware;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.source.mad.RegisterField;
import io.rdmawatch.testing.Series;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.Tap;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SwitchSensorsTest {
    private static final SwitchHardware.PowerSupply FIRST = new SwitchHardware.PowerSupply(0, "OK", "OK", "OK", 210.0);
    private static final SwitchHardware.PowerSupply SECOND = new SwitchHardware.PowerSupply(1, "OK", "OK", "", 190.0);

    private final SimRig rig = new SimRig(16);
    private final SimDevice leaf = rig.fabric.device("leaf01");
    private final Tap tap = new Tap(rig);
    private final SwitchSensors sensors =
            new SwitchSensors(new AccessRegisters(rig.source().port(), rig.time), rig.time);

    @Test
    void theRegistersFeedTheSeriesThatIbswinfoDoes() {
        var probe = new SimulatedHardware(1, true, InstantSource.fixed(rig.time.instant()));
        probe.installIn(rig.fabric);
        List<FabricDevice> switches = rig.sweep().topology().devices().stream()
                .filter(device -> device.kind() == NodeKind.SWITCH)
                .toList();

        assertThat(seriesOf(sensors.read(switches))).hasSizeGreaterThan(40).isEqualTo(seriesOf(probe.read(switches)));
    }

    @Test
    void aRefusedRegisterIsAbsentWithItsReasonAndTheRestIsThere() {
        install(FIRST, SECOND);
        leaf.firmware().refused = Set.of(Register.TEMPERATURE, Register.FANS);
        HardwareSurvey.Entry entry = read();

        assertThat(entry.attempt().problem()).isEqualTo("refuses MTMP (status 0x0014), MFCR (status 0x0014)");
        assertThat(seriesOf(List.of(entry)).keySet())
                .noneMatch(name -> name.contains("temperature") || name.contains("fan_rpm"))
                .anyMatch(name -> name.contains("power_supply_watts"));
    }

    @Test
    void anEmptyBayIsNoFailedPowerSupplyUnlessItWorkedBefore() {
        install(FIRST);
        assertThat(read().hardware().powerSupplies()).containsExactly(FIRST);
        install(FIRST, SECOND);
        assertThat(read().hardware().powerSupplies()).containsExactly(FIRST, SECOND);
        install(FIRST);
        assertThat(read().hardware().powerSupplies())
                .extracting(SwitchHardware.PowerSupply::status)
                .containsExactly("OK", "ERROR");
    }

    @Test
    void theTemperatureKeepsItsSignAndFractionAndAnAlarmOfFanFifteenCounts() {
        install(FIRST);
        tap.onArrival = seen -> {
            if (seen.query().modifier() == Register.FAN_ALARMS.id) {
                RegisterField.FANS_TOO_FAST.set(seen.mad(), 1 << 15);
            }
            return List.of(seen);
        };

        assertThat(read().hardware())
                .extracting(SwitchHardware::celsius, SwitchHardware::fanStatus, SwitchHardware::fanRpm)
                .containsExactly(-2.375, "ERROR", Map.of(1, 6100.0, 15, 7200.0));
    }

    @Test
    void aSwitchThatDoesNotRespondHasNoValues() {
        install(FIRST);
        leaf.firmware().support = SimFirmware.Support.UNRESPONSIVE;
        HardwareSurvey.Entry entry = read();

        assertThat(entry.hardware()).isEqualTo(SwitchHardware.UNKNOWN);
        assertThat(entry.attempt().problem()).contains("VS_Key");
    }

    private void install(SwitchHardware.PowerSupply... supplies) {
        leaf.firmware().chassis = () -> new SwitchHardware(
                new SwitchHardware.Identity("PART", "SERIAL", "PSID", "31.2012.1024"),
                Duration.ofDays(1),
                -2.375,
                List.of(supplies),
                "OK",
                Map.of(1, 6100.0, 15, 7200.0));
    }

    private HardwareSurvey.Entry read() {
        return sensors.read(List.of(rig.sweep().topology().device(leaf.guid).orElseThrow()))
                .getFirst();
    }

    private static Map<String, Double> seriesOf(List<HardwareSurvey.Entry> entries) {
        return Series.of(out -> HardwareMetrics.write(new HardwareSurvey(Instant.EPOCH, Duration.ZERO, entries), out));
    }
}
