package io.rdmawatch.source.fabric.registers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.rdmawatch.model.cable.CableEnd;
import io.rdmawatch.model.cable.LinkDownReason;
import io.rdmawatch.model.cable.Measurement;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.cable.SignalQuality;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.SwitchHardware;
import io.rdmawatch.sim.fabric.SimModule;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.sim.hardware.SimulatedHardware;
import io.rdmawatch.source.mad.Field;
import io.rdmawatch.source.mad.RegisterField;
import io.rdmawatch.testing.Mstflint;
import io.rdmawatch.testing.NeedsTools;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.WatchedCables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The real mstlink and rdmawatch read the two ends of one link, in which every field differs, and agree on what we publish. */
@NeedsTools
class MstlinkTest {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    /** Time passes between the two programs' readings, by a few milliseconds in ten minutes. */
    private static final Percentage DRIFT = Percentage.withPercentage(0.01);

    @TempDir
    Path folder;

    private final SimRig rig = new SimRig(2);

    /** The second port of a twin module, whose lanes are the module's 4 to 7. */
    private final SimPort switchPort = rig.port("leaf01", 2);

    private final SimPort adapterPort = switchPort.farEnd();
    private WatchedCables watched;
    private Mstflint mstflint;

    @BeforeEach
    void makeEveryFieldDiffer() throws Exception {
        new SimulatedHardware(1, false, rig.time).installIn(rig.fabric);
        switchPort.receiver().module.length = 0x40 | 30;
        switchPort.receiver().linkDownReason = 25;
        switchPort.receiver().fec = 7;
        SimModule module = adapterPort.receiver().module;
        module.vendor = "SIXTEEN-LETTERS.";
        module.partNumber = "PART-0123456789A";
        module.serialNumber = "SERIAL0123456789";
        module.revision = "B7";
        module.firmware = 3 << 24 | 201 << 16 | 4097;
        module.cableType = 1;
        module.length = 55;
        module.celsius = -7;
        module.biasScale = 1;
        System.arraycopy(
                new int[] {75 * 256, -15 * 256, 36_300, 29_700, 5012, 100, 3981, 251, 7500, 1500},
                0,
                module.limits,
                0,
                10);
        adapterPort.receiver().linkDownReason = 23;
        for (SimPort port : List.of(switchPort, adapterPort)) {
            port.add(Counters.LINK_DOWNED, 1);
            port.add(Counters.SYMBOL_ERRORS, 700L * port.number);
            port.receiver().setEffectiveBer(1e-9 * port.number);
            IntStream.range(0, 4).forEach(lane -> port.receiver().setRawBer(lane, (lane + port.number) * 1e-5));
        }
        watched = new WatchedCables(rig, folder);
        watched.rounds(1);
        mstflint = new Mstflint(rig.fabric, folder);
    }

    @AfterEach
    void stop() throws IOException {
        mstflint.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theModulesAndTheFirmwareAgree(boolean ofSwitch) throws Exception {
        SimPort port = ofSwitch ? switchPort : adapterPort;
        JsonNode output =
                JsonMapper.shared().readTree(mstlink(port, "-m", "--json")).at("/result/output");
        JsonNode theirs = output.get("Module Info");
        Transceiver ours = watched.end(port).module().orElseThrow();

        assertThat(List.of(ours.vendor(), ours.partNumber(), ours.serialNumber(), ours.revision(), ours.firmware()))
                .isEqualTo(Stream.of("Vendor Name", "Vendor Part Number", "Vendor Serial Number", "Rev", "FW Version")
                        .map(name -> theirs.get(name).asString())
                        .toList());
        assertThat(ours.kind()).isEqualTo(ofSwitch ? Transceiver.Kind.OPTICAL_MODULE : Transceiver.Kind.ACTIVE_OPTICAL);
        assertThat(theirs.get("Cable Type").asString()).startsWith(ofSwitch ? "Optical Module" : "Active cable");
        assertThat(ours.lengthMeters()).hasValue(numbers(theirs.get("Transfer Distance [m]"))[0]);
        assertThat(shown(ours, Quantity.TEMPERATURE, celsius -> (int) celsius))
                .containsExactly(numbers(theirs.get("Temperature [C]")));
        assertThat(shown(ours, Quantity.VOLTAGE, volts -> volts * 1e3))
                .containsExactly(numbers(theirs.get("Voltage [mV]")), within(1e-6));
        assertThat(shown(ours, Quantity.RECEIVE_POWER, Quantity::dbm))
                .containsExactly(numbers(theirs.get("Rx Power Current [dBm]")), within(1e-3));
        assertThat(shown(ours, Quantity.TRANSMIT_POWER, Quantity::dbm))
                .containsExactly(numbers(theirs.get("Tx Power Current [dBm]")), within(1e-3));
        // Here mstlink 4.31 ignores the scale, which the test of its full report covers.
        assertThat(shown(ours, Quantity.BIAS, amperes -> amperes * (ofSwitch ? 1e3 : 5e2)))
                .containsExactly(numbers(theirs.get("Bias Current [mA]")), within(1e-6));
        assertThat(watched.end(port).firmware().orElseThrow().version())
                .isEqualTo(output.at("/Tool Information/Firmware Version").asString());
        assertThat(output.at("/Operational Info/FEC").asString()).contains(ofSwitch ? "(544,514)" : "PLR -(272,257+1)");
        assertThat(watched.end(port).signal().orElseThrow().fec())
                .contains(ofSwitch ? "RS(544,514)" : "RS(272,258)+PLR");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theBitErrorsAgreeSinceTheClearAndBetweenTwoReadings(boolean ofSwitch) throws Exception {
        SimPort port = ofSwitch ? switchPort : adapterPort;
        Map<String, String> before = fullReport(port);
        port.add(Counters.SYMBOL_ERRORS, 31);
        watched.after(Duration.ofMinutes(10));
        Map<String, String> after = fullReport(port);
        SignalQuality signal = watched.end(port).signal().orElseThrow();

        compare(signal.sinceClear().orElseThrow(), name -> Double.parseDouble(after.get(name)));
        compare(
                signal.recent().orElseThrow(),
                name -> Double.parseDouble(after.get(name)) - Double.parseDouble(before.get(name)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theHistogramAndTheLinkDownReasonAgree(boolean ofSwitch) throws Exception {
        SimPort port = ofSwitch ? switchPort : adapterPort;
        Map<String, String> theirs = fullReport(port);
        CableEnd ours = watched.end(port);
        List<SignalQuality.Bin> bins =
                ours.signal().flatMap(SignalQuality::histogram).orElseThrow().bins();

        assertThat(bins).hasSize(Integer.parseInt(theirs.get("Number_of_histogram_bins")));
        for (int i = 0; i < bins.size(); i++) {
            assertThat(bins.get(i).minErrors()).hasToString(theirs.get("bin" + i + "_low_value"));
            assertThat(bins.get(i).maxErrors()).hasToString(theirs.get("bin" + i + "_high_value"));
            assertThat(bins.get(i).codeWords()).isPositive().isCloseTo(Long.parseLong(theirs.get("hist" + i)), DRIFT);
        }
        assertThat(theirs.get("local_reason_opcode"))
                .containsIgnoringCase(ofSwitch ? "thermal_shutdown" : "cable_was_unplugged");
        assertThat(ours.lastLinkDown().orElseThrow().text())
                .startsWith(ofSwitch ? "the module overheated" : "the cable was unplugged");
    }

    @Test
    void aScaledBiasAgreesWithTheFullReport() throws Exception {
        Map<String, String> theirs = fullReport(adapterPort);

        assertThat(shown(watched.end(adapterPort).module().orElseThrow(), Quantity.BIAS, amperes -> amperes * 1e3))
                .containsExactly(
                        Stream.of("lane0", "lane1", "lane2", "lane3", "low_th", "high_th")
                                .mapToDouble(name -> Double.parseDouble(theirs.get("tx_bias_" + name)))
                                .toArray(),
                        within(0.01));
    }

    @Test
    void theChassisAgreesWithMstreg() throws Exception {
        SwitchHardware ours = new SwitchSensors(watched.registers, rig.time)
                .read(List.of(
                        rig.sweep().topology().device(switchPort.device.guid).orElseThrow()))
                .getFirst()
                .hardware();
        Map<String, String> theirs = fullReport(switchPort);
        Map<String, List<Long>> firmware = mstreg("MGIR");
        Map<String, List<Long>> supplies = mstreg("MSPS");

        assertThat(List.of(
                        ours.identity().partNumber(),
                        ours.identity().serialNumber(),
                        ours.identity().firmware()))
                .containsExactly(
                        theirs.get("Device_Part_Number"), theirs.get("Device_SN"), theirs.get("Device_FW_Version"));
        assertThat(IntStream.range(0, 16)
                        .mapToObj(i -> Character.toString(
                                firmware.get("psid[" + i + "]").getFirst().intValue()))
                        .collect(Collectors.joining())
                        .trim())
                .isEqualTo(ours.identity().psid());
        assertThat(ours.uptime()).hasSeconds(firmware.get("uptime").getFirst());
        assertThat(ours.celsius()).isEqualTo(mstreg("MTMP").get("temperature").getFirst() / 8.0);
        assertThat(mstreg("MFSM --indexes tacho=3").get("rpm"))
                .containsExactly(ours.fanRpm().get(3).longValue());
        assertThat(ours.powerSupplies())
                .hasSize(2)
                .allSatisfy(supply -> assertThat(supplies.get("psu" + supply.number() + "[2]"))
                        .containsExactly(supply.watts().longValue()));
    }

    @Test
    void eachFecModeOfTheRegisterDatabaseHasItsCodeLengthAndItsRetransmission() throws IOException {
        List<MatchResult> modes = codesOf("fec_mode_active")
                .filter(mode -> mode.group(2).contains(","))
                .toList();

        assertThat(modes).hasSize(14).allSatisfy(mode -> {
            byte[] mad = new byte[Field.MAD_BYTES];
            RegisterField.FEC.set(mad, Long.parseLong(mode.group(1)));
            String ours = PortPages.fec(mad).title;
            assertThat(mode.group(2)).contains(ours.substring("RS(".length(), ours.indexOf(',') + 1));
            assertThat(ours.endsWith("PLR")).isEqualTo(mode.group(2).contains("PLR"));
        });
    }

    @Test
    void onlyWhatTheRegisterDatabaseCallsUnpluggedOrACommandSparesTheCable() throws IOException {
        assertThat(codesOf("local_reason_opcode")).hasSize(41).allSatisfy(code -> {
            LinkDownReason.Cause ours =
                    LinkDownCodes.reasonOf(Integer.parseInt(code.group(1))).cause();
            String theirs = code.group(2).strip();
            assertThat(ours == LinkDownReason.Cause.UNPLUGGED).isEqualTo(theirs.contains("unplugged"));
            assertThat(ours == LinkDownReason.Cause.COMMAND)
                    .isEqualTo(theirs.matches("Down_by_(?!.*hi_ber).*|Reset_.*"));
            assertThat(ours == LinkDownReason.Cause.PEER).isEqualTo(theirs.matches("(Peer_side|Received)_.*"));
        });
    }

    private static Stream<MatchResult> codesOf(String field) throws IOException {
        Matcher description =
                Pattern.compile("name=\"" + field + "\" descr=\"([^\"]*)").matcher(Mstflint.database());
        assertThat(description.find()).isTrue();
        return Pattern.compile(";(\\d+): ([^;]*)")
                .matcher(description.group(1).replace("\\", ""))
                .results();
    }

    /** mstlink does not show the bits that were received, so the rates are held to those of four lanes at 106.25 Gb/s. */
    private static void compare(SignalQuality.Ratios ours, ToDoubleFunction<String> theirs) {
        double seconds = theirs.applyAsDouble("Time_since_last_clear_[Min]") * 60;
        double[] lanes = IntStream.range(0, 4)
                .mapToDouble(lane -> theirs.applyAsDouble("Raw_Errors_lane" + lane))
                .toArray();
        for (int lane = 0; lane < 4; lane++) {
            assertThat(ours.rawByLane().get(lane)).isCloseTo(lanes[lane] / (106.25e9 * seconds), DRIFT);
        }
        Map.of(
                        ours.raw(),
                        DoubleStream.of(lanes).sum(),
                        ours.effective(),
                        theirs.applyAsDouble("Effective_Errors"),
                        ours.symbol(),
                        theirs.applyAsDouble("Symbol_Errors"))
                .forEach((ber, errors) -> {
                    assertThat((double) ber.orElseThrow().errors()).isPositive().isCloseTo(errors, DRIFT);
                    assertThat(ber.orElseThrow().seconds()).isCloseTo(seconds, DRIFT);
                    assertThat(ber.orElseThrow().ratio()).isCloseTo(errors / (425e9 * seconds), DRIFT);
                });
    }

    /** The values and then the low and the high limit, as mstlink lists them. */
    private static double[] shown(Transceiver module, Quantity quantity, DoubleUnaryOperator unit) {
        Measurement measured = module.diagnostics().ofPort(quantity).orElseThrow();
        Measurement.Limits alarm = measured.alarm().orElseThrow();
        return DoubleStream.concat(DoubleStream.of(measured.values()), DoubleStream.of(alarm.low(), alarm.high()))
                .map(unit)
                .toArray();
    }

    private static double[] numbers(JsonNode text) {
        return NUMBER.matcher(text.asString())
                .results()
                .mapToDouble(number -> Double.parseDouble(number.group()))
                .toArray();
    }

    private Map<String, List<Long>> mstreg(String register) throws Exception {
        return mstflint.mstreg(switchPort.device, register);
    }

    /** What {@code --amber_collect} writes, by column. */
    private Map<String, String> fullReport(SimPort port) throws Exception {
        Path file = folder.resolve("report.csv");
        Files.deleteIfExists(file);
        mstlink(port, "--amber_collect", file.toString());
        List<String[]> rows = Files.readAllLines(file).stream()
                .map(line -> line.split(",", -1))
                .toList();
        return IntStream.range(0, rows.getFirst().length)
                .boxed()
                .collect(Collectors.toMap(i -> rows.getFirst()[i], i -> rows.getLast()[i], (first, _) -> first));
    }

    /** mstlink names a switch's port by its cage and its half, and finds the rest through the port map. */
    private String mstlink(SimPort port, String... args) throws Exception {
        Stream<String> where = port.equals(switchPort) ? Stream.of("-p", "1/2") : Stream.empty();
        return mstflint.run(
                "mstlink", port.device, Stream.concat(where, Stream.of(args)).toArray(String[]::new));
    }
}
