package io.rdmawatch.source.fabric.registers;

import static io.rdmawatch.model.fabric.SwitchHardware.ERROR;
import static io.rdmawatch.model.fabric.SwitchHardware.OK;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.cable.CableEnd;
import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.Guid;
import io.rdmawatch.model.fabric.HardwareProbe;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.model.fabric.SwitchHardware;
import io.rdmawatch.platform.log.ProblemLog;
import io.rdmawatch.source.mad.Payload;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.source.mad.RegisterField;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A switch's temperature, fans and power supplies from its registers: what ibswinfo prints, with one MAD for each. */
public final class SwitchSensors implements HardwareProbe {

    private static final int SUPPLY_BAYS = 2;

    private final AccessRegisters registers;
    private final InstantSource clock;
    private final ProblemLog log = new ProblemLog("switch sensors");

    /** An empty bay and a dead power supply look alike, so only one that was there before has failed. */
    private final Set<Bay> filledBays = new HashSet<>();

    private record Bay(long guid, int number) {}

    public SwitchSensors(AccessRegisters registers, InstantSource clock) {
        this.registers = registers;
        this.clock = clock;
    }

    @Override
    public List<HardwareSurvey.Entry> read(List<FabricDevice> switches) {
        List<HardwareSurvey.Entry> entries = registers.visit(switches, Chassis::new).errands().stream()
                .map(Chassis::entry)
                .toList();
        log.update(entries.stream()
                .filter(entry -> !entry.attempt().isOk())
                .map(entry -> entry.name() + " (" + Guid.text(entry.guid()) + ") "
                        + entry.attempt().problem())
                .toList());
        return entries;
    }

    private final class Chassis implements AccessRegisters.Errand {
        private final Visit visit;
        private final Map<Integer, Double> fanRpm = new HashMap<>();
        private final Map<Integer, Optional<SwitchHardware.PowerSupply>> bays = new TreeMap<>();
        private CableEnd.DeviceFirmware firmware = new CableEnd.DeviceFirmware("", "");
        private String partNumber = "";
        private String serialNumber = "";
        private String fanStatus = "";
        private @Nullable Duration uptime;
        private @Nullable Double celsius;
        private Instant startedAt = Instant.EPOCH;
        private Duration took = Duration.ZERO;

        Chassis(Visit visit) {
            this.visit = visit;
        }

        @Override
        public void ask() {
            startedAt = registers.now();
            DevicePages.readFirmware(visit, read -> {
                firmware = read;
                uptime = Duration.ofSeconds(visit.memory.uptimeSeconds);
            });
            visit.read(Register.CHASSIS, mad -> {
                partNumber = RegisterField.Text.CHASSIS_PART_NUMBER.get(mad);
                serialNumber = RegisterField.Text.CHASSIS_SERIAL_NUMBER.get(mad);
            });
            visit.read(Register.TEMPERATURE, mad -> celsius = celsiusIn(mad));
            visit.read(Register.FANS, mad -> fansIn(mad).forEach(this::readFan));
            visit.read(
                    Register.FAN_ALARMS,
                    mad -> fanStatus = statusOf(RegisterField.FANS_TOO_SLOW.getInt(mad) == 0
                            && RegisterField.FANS_TOO_FAST.getInt(mad) == 0));
            visit.read(
                    Register.POWER_SUPPLIES,
                    mad -> IntStream.range(0, SUPPLY_BAYS).forEach(bay -> bays.put(bay, supplyIn(mad, bay))));
        }

        @Override
        public void confirmed() {
            took = Duration.between(startedAt, registers.now());
        }

        private void readFan(int fan) {
            visit.read(
                    new Payload.RegisterRead(Register.FAN_SPEED, fan, false),
                    mad -> fanRpm.put(fan, (double) RegisterField.FAN_RPM.getInt(mad)));
        }

        HardwareSurvey.Entry entry() {
            String problem = visit.problem();
            Attempt attempt = problem.isEmpty()
                    ? Attempt.ok(took)
                    : visit.access() == CableSurvey.Access.UNRESPONSIVE
                            ? Attempt.timedOut(took, problem)
                            : Attempt.failed(took, problem);
            return new HardwareSurvey.Entry(
                    visit.device.guid(),
                    visit.device.name(),
                    clock.instant(),
                    attempt,
                    visit.access() == CableSurvey.Access.READ ? hardware() : SwitchHardware.UNKNOWN);
        }

        private SwitchHardware hardware() {
            var supplies = new ArrayList<SwitchHardware.PowerSupply>();
            bays.forEach((number, supply) -> {
                var bay = new Bay(visit.device.guid(), number);
                if (supply.isPresent()) {
                    filledBays.add(bay);
                    supplies.add(supply.get());
                } else if (filledBays.contains(bay)) {
                    supplies.add(new SwitchHardware.PowerSupply(number, ERROR, ERROR, "", null));
                }
            });
            return new SwitchHardware(
                    new SwitchHardware.Identity(partNumber, serialNumber, firmware.psid(), firmware.version()),
                    uptime,
                    celsius,
                    supplies,
                    fanStatus,
                    fanRpm);
        }
    }

    /** Null for 0, which some switches give in place of a refusal. */
    static @Nullable Double celsiusIn(byte[] mad) {
        short eighths = (short) RegisterField.CHIP_TEMPERATURE.getInt(mad);
        return eighths == 0 ? null : eighths / 8.0;
    }

    static IntStream fansIn(byte[] mad) {
        int present = RegisterField.FANS_PRESENT.getInt(mad);
        return IntStream.rangeClosed(Register.Index.FAN.min, Register.Index.FAN.max)
                .filter(fan -> (present >> fan & 1) == 1);
    }

    /** Empty for a bay that gives only zeros. A managed switch gives 3 for the fan, which says nothing. */
    static Optional<SwitchHardware.PowerSupply> supplyIn(byte[] mad, int bay) {
        long status = RegisterField.SUPPLY_STATUS.get(mad, bay);
        long output = RegisterField.SUPPLY_OUTPUT.get(mad, bay);
        long fan = RegisterField.SUPPLY_FAN.get(mad, bay);
        long watts = RegisterField.SUPPLY_WATTS.get(mad, bay);
        return (status | output | fan | watts) == 0
                ? Optional.empty()
                : Optional.of(new SwitchHardware.PowerSupply(
                        bay,
                        statusOf(status == 5),
                        statusOf(output == 1),
                        fan == 3 ? "" : statusOf(fan == 2),
                        watts == 0 ? null : (double) watts));
    }

    private static String statusOf(boolean well) {
        return well ? OK : ERROR;
    }
}
