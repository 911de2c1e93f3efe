package io.rdmawatch.source.fabric.registers;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.Diagnosis;
import io.rdmawatch.sim.fabric.SimFirmware;
import io.rdmawatch.sim.hardware.SimulatedHardware;
import io.rdmawatch.source.mad.Attribute;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.Tap;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RegisterTrialTest {
    private final SimRig rig = new SimRig(16);
    private final Tap tap = new Tap(rig);

    @Test
    void eachRegisterIsTriedOnceOnOneDeviceOfEachModel() {
        new SimulatedHardware(1, false, rig.time).installIn(rig.fabric);
        rig.fabric.device("node005 mlx5_0").deviceId = 0x1021;
        rig.fabric.device("node006 mlx5_0").vendorId = 0x001175;
        List<Diagnosis> report = run();
        List<Query> asked = tap.sent.stream()
                .filter(query -> query.attribute() == Attribute.ACCESS_REGISTER)
                .toList();

        assertThat(asked).doesNotHaveDuplicates().hasSize(10 + 10 + Register.values().length);
        assertThat(asked.stream().map(Query::route).distinct()).hasSize(3);
        assertThat(report)
                .extracting(line -> line.seen().split(": ", 2)[0])
                .containsExactly(
                        "adapter 0002c9:0000 (1 of 14) answers 10 register reads",
                        "adapter 0002c9:1021 (1 of 1) answers 10 register reads",
                        "adapter 001175:0000 (1 of 1) is of another vendor than NVIDIA, and is not asked",
                        "switch 0002c9:0000 (1 of 3) answers 17 register reads");
    }

    @Test
    void theReportNamesNoDeviceGuidOrSerialNumber() {
        new SimulatedHardware(1, false, rig.time).installIn(rig.fabric);
        String report = run().toString();

        assertThat(rig.fabric.devices()).allSatisfy(device -> {
            assertThat(report).doesNotContain(device.name, Long.toHexString(device.guid));
            assertThat(device.ports).noneMatch(port -> report.contains(port.receiver().module.serialNumber));
        });
        assertThat(report).doesNotContainPattern("SIM\\d{8}").contains("PSID SIM_0000000001", "read in microwatts");
    }

    @Test
    void aRefusalAndASilenceAreWarningsThatSayWhatHappened() {
        rig.fabric.devices().forEach(device -> device.firmware().refused = Set.of(Register.PORT_MAP));
        rig.fabric.local().firmware().support = SimFirmware.Support.UNRESPONSIVE;

        assertThat(run())
                .allMatch(line -> line.result() == Diagnosis.Result.WARNING)
                .satisfiesExactly(
                        adapter -> assertThat(adapter.seen()).contains("VS_Key"),
                        chassis ->
                                assertThat(chassis.seen()).contains("refuses PLIB (status 0x0014)", "as in PortInfo"));
    }

    private List<Diagnosis> run() {
        return RegisterTrial.run(new AccessRegisters(rig.source().port(), rig.time), rig.sweep());
    }
}
