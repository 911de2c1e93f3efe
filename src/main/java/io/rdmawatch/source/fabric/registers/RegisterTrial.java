package io.rdmawatch.source.fabric.registers;

import static java.util.Objects.requireNonNull;

import io.rdmawatch.model.Diagnosis;
import io.rdmawatch.model.WireName;
import io.rdmawatch.model.Wording;
import io.rdmawatch.model.cable.BitCounts;
import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.fabric.FabricDevice;
import io.rdmawatch.model.fabric.FabricPort;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.source.mad.Payload;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.source.mad.RegisterField;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tries each register once on one device of each model, and says what came back in words that a site can send to the project. */
public final class RegisterTrial implements AccessRegisters.Errand {
    public static final String SUBJECT = "registers";
    private static final String SEND_IT =
            "what is refused stays absent; please send the lines about registers to the project, since they have met few real devices";

    private final Visit visit;
    private final List<String> answered = new ArrayList<>();
    private final List<String> seen = new ArrayList<>();
    private final InstantSource clock;
    private boolean surprising;
    private Instant startedAt = Instant.EPOCH;

    private RegisterTrial(Visit visit, InstantSource clock) {
        this.visit = visit;
        this.clock = clock;
    }

    /** The report names no device, serial number or GUID. */
    public static List<Diagnosis> run(AccessRegisters registers, FabricSnapshot sweep) {
        var byModel = new TreeMap<String, List<FabricDevice>>();
        Topology topology = sweep.topology();
        // Those that gave their counters come first.
        IntStream.range(0, topology.devices().size())
                .boxed()
                .sorted(Comparator.comparing(
                        index -> Optional.ofNullable(sweep.readings().get(index).base())
                                .filter(base -> !base.isOk())
                                .isPresent()))
                .map(topology.devices()::get)
                .filter(device -> !topology.end(device, 0).isAggregationNode())
                .forEach(device -> byModel.computeIfAbsent(modelOf(device), _ -> new ArrayList<>())
                        .add(device));
        return registers
                .visit(
                        byModel.values().stream().map(List::getFirst).toList(),
                        visit -> new RegisterTrial(visit, registers::now))
                .errands()
                .stream()
                .map(trial -> trial.diagnosis(
                        requireNonNull(byModel.get(modelOf(trial.visit.device))).size()))
                .toList();
    }

    private static String modelOf(FabricDevice device) {
        return "%s %06x:%04x"
                .formatted(
                        WireName.of(device.kind()),
                        device.details().vendorId(),
                        device.details().deviceId());
    }

    @Override
    public void ask() {
        startedAt = clock.instant();
        DevicePages.readFirmware(visit, firmware -> {
            answered.add(Register.FIRMWARE.title);
            seen.add("firmware " + firmware.version() + ", PSID " + firmware.psid());
        });
        if (visit.device.kind() == NodeKind.SWITCH) {
            askChassis();
            findLinkedPort(1);
        } else {
            linked(1).ifPresent(port -> askPort(port, 1, false));
        }
    }

    @Override
    public void confirmed() {
        seen.add("took " + Duration.between(startedAt, clock.instant()).toMillis() + " ms");
    }

    private void askChassis() {
        read(Register.CHASSIS, 0, false, mad -> seen.add("part " + RegisterField.Text.CHASSIS_PART_NUMBER.get(mad)));
        read(Register.TEMPERATURE, 0, false, mad -> seen.add("chip at " + SwitchSensors.celsiusIn(mad) + " C"));
        read(
                Register.FANS,
                0,
                false,
                mad -> SwitchSensors.fansIn(mad)
                        .findFirst()
                        .ifPresent(fan -> read(
                                Register.FAN_SPEED,
                                fan,
                                false,
                                speed -> seen.add(
                                        "fan " + fan + " at " + RegisterField.FAN_RPM.getInt(speed) + " rpm"))));
        read(Register.FAN_ALARMS, 0, false, _ -> {});
        read(
                Register.POWER_SUPPLIES,
                0,
                false,
                mad -> IntStream.range(0, 2)
                        .forEach(bay -> seen.add("PSU " + bay + " "
                                + SwitchSensors.supplyIn(mad, bay)
                                        .map(supply -> supply.status() + "/" + supply.dcStatus()
                                                + (supply.watts() == null ? "" : " " + supply.watts() + " W"))
                                        .orElse("empty"))));
    }

    /** Goes through the port map only as far as the first port with a link. Without a map, any linked port is asked by its number. */
    private void findLinkedPort(int local) {
        var found = new ArrayList<FabricPort>();
        read(
                Register.PORT_MAP,
                local,
                false,
                mad -> linked(RegisterField.IB_PORT.getInt(mad)).ifPresent(found::add));
        visit.then(() -> {
            if (!found.isEmpty()) {
                seen.add("local port " + local + " is port " + found.getFirst().number());
                askPort(found.getFirst(), local, false);
            } else if (local < DevicePages.maxLocalPort(visit.device)) {
                findLinkedPort(local + 1);
            } else {
                visit.device.ports().stream()
                        .filter(port -> port.rate() != null)
                        .findFirst()
                        .ifPresent(port -> askPort(port, port.number(), true));
            }
        });
    }

    private void askPort(FabricPort port, int index, boolean byIbPort) {
        int lanes = requireNonNull(port.rate()).lanes();
        read(Register.LINK_STATE, index, byIbPort, mad -> {
            boolean agrees = PortPages.agrees(mad, port);
            surprising |= !agrees;
            seen.add(port.rate() + " with FEC " + PortPages.fec(mad).title + (agrees ? ", as" : ", NOT as")
                    + " in PortInfo");
        });
        if (!byIbPort) {
            read(
                    Register.LANE_MAP,
                    index,
                    false,
                    mad -> seen.add(Optional.ofNullable(PortPages.laneMap(mad, lanes))
                            .map(map -> "lanes " + map.receive())
                            .orElse("no usable lane map")));
        }
        read(Register.MODULE, index, byIbPort, mad -> {
            var page = new ModulePage(mad);
            read(Register.MODULE_IN_DBM, index, byIbPort, inDbm -> seen.add(describe(page, new ModulePage(inDbm))));
        });
        read(
                Register.LINK_DOWN_REASON,
                index,
                byIbPort,
                mad -> seen.add("link-down code " + RegisterField.LOCAL_REASON.getInt(mad)));
        read(Register.LINK_DOWN_COUNT, index, byIbPort, _ -> {});
        read(Register.BIT_ERRORS, index, byIbPort, mad -> {
            BitCounts counts =
                    PortPages.bitCounts(mad, lanes, visit.device.details().deviceId());
            seen.add(Wording.ratio((double) counts.bits() / Math.max(1, counts.millis()) * 1e3) + " bits a second, "
                    + Stream.of(
                                    counts.raw().length > 0 ? "raw" : "",
                                    counts.effective().isPresent() ? "effective" : "",
                                    counts.symbol().isPresent() ? "symbol" : "")
                            .filter(kind -> !kind.isEmpty())
                            .collect(Collectors.joining("/", "errors counted: ", "")));
        });
        read(
                Register.HISTOGRAM_BINS,
                index,
                byIbPort,
                mad -> seen.add(PortPages.bins(mad).size() + " FEC bins"));
        read(Register.HISTOGRAM, index, byIbPort, _ -> {});
    }

    private static String describe(ModulePage page, ModulePage inDbm) {
        DeviceMemory.PowerUnit unit = page.showsPowerUnit() ? page.unitBeside(inDbm) : DeviceMemory.PowerUnit.UNKNOWN;
        Transceiver module = page.module(unit, null, limits -> limits);
        if (module == null) {
            return "no module";
        }
        return module.kind().noun + " " + module.partNumber()
                + Stream.of(Quantity.TEMPERATURE, Quantity.RECEIVE_POWER)
                        .flatMap(
                                quantity -> module
                                        .diagnostics()
                                        .get(quantity)
                                        .map(measured -> ", " + quantity.format(measured.max()))
                                        .stream())
                        .collect(Collectors.joining())
                + (unit == DeviceMemory.PowerUnit.UNKNOWN
                        ? ""
                        : unit == DeviceMemory.PowerUnit.MICROWATTS ? ", read in microwatts" : ", read in whole dBm");
    }

    private Optional<FabricPort> linked(int number) {
        return visit.device.ports().stream()
                .filter(port -> port.number() == number && port.rate() != null)
                .findFirst();
    }

    private void read(Register register, int index, boolean byIbPort, Consumer<byte[]> reader) {
        visit.read(new Payload.RegisterRead(register, index, byIbPort), mad -> {
            answered.add(register.title);
            reader.accept(mad);
        });
    }

    private Diagnosis diagnosis(int devices) {
        String model = modelOf(visit.device) + " (1 of " + Wording.count(devices) + ")";
        if (visit.access() == CableSurvey.Access.OTHER_VENDOR) {
            return Diagnosis.off(SUBJECT, model + " " + visit.problem());
        }
        if (answered.isEmpty()) {
            return Diagnosis.warning(
                    SUBJECT,
                    model + " " + visit.problem(),
                    "nothing is read from such a device; check its firmware, and that the subnet manager sets no VS_Key");
        }
        long tried = answered.stream().distinct().count();
        String text = model + " answers " + Wording.count(tried, "register read")
                + (visit.problem().isEmpty() ? "" : " and " + visit.problem()) + ": " + String.join("; ", seen);
        return visit.problem().isEmpty() && !surprising
                ? Diagnosis.ok(SUBJECT, text)
                : Diagnosis.warning(SUBJECT, text, SEND_IT);
    }
}
