package io.rdmawatch.source.mad;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.testing.Mstflint;
import io.rdmawatch.testing.NeedsTools;
import io.rdmawatch.testing.SimRig;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The real mstreg sends our requests, and finds each field where we do. The responses are noise, so a field that is a bit too wide or
 * too narrow shows: the adapter's bits are the opposite of the switch's.
 */
@NeedsTools
class MstregTest {
    private static final int LOCAL_PORT = 5;
    private static final int FAN = 11;

    /** mstreg's name of each field, by register. %d is an array's element, after which comes their number. */
    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry("PLIB", "IB_PORT=ib_port"),
            Map.entry(
                    "PMLP",
                    "HAS_RECEIVE_LANES=rxtx MAPPED_LANES=width TRANSMIT_LANE=tx_lane_%d*8 RECEIVE_LANE=rx_lane_%d*8"),
            Map.entry("PDDR", """
                    PROTOCOL=proto_active STATE=phy_mngr_fsm_state WIDTH=link_width_active SPEED=link_speed_active FEC=fec_mode_active
                    TECHNOLOGY=cable_technology CABLE_TYPE=cable_type LENGTH=cable_length FORM=cable_identifier MODULE_FIRMWARE=fw_version
                    MODULE_TEMPERATURE=temperature VOLTAGE=voltage RECEIVE_POWER=rx_power_lane%d*8 TRANSMIT_POWER=tx_power_lane%d*8
                    BIAS=tx_bias_lane%d*8 TEMPERATURE_LIMITS=temperature_high_th,temperature_low_th
                    VOLTAGE_LIMITS=voltage_high_th,voltage_low_th RECEIVE_POWER_LIMITS=rx_power_high_th,rx_power_low_th
                    TRANSMIT_POWER_LIMITS=tx_power_high_th,tx_power_low_th BIAS_LIMITS=tx_bias_high_th,tx_bias_low_th
                    BIAS_SCALE=tx_bias_scaling_factor MONITORS=monitor_cap_mask LOCAL_REASON=local_reason_opcode"""),
            Map.entry("PPCNT", """
                    LINK_DOWNS=link_down_events MILLISECONDS=time_since_last_clear RECEIVED_BITS=phy_received_bits
                    SYMBOL_ERRORS=phy_symbol_errors LANE_ERRORS=phy_raw_errors_lane%d*8 RAW_COEFFICIENT=raw_ber_coef
                    EFFECTIVE_COEFFICIENT=effective_ber_coef SYMBOL_COEFFICIENT=symbol_ber_coef EFFECTIVE_ERRORS=phy_effective_errors
                    BIN=hist[%d]*21"""),
            Map.entry(
                    "PPHCR",
                    "HISTOGRAM_TYPE=active_hist_type BIN_COUNT=num_of_bins BIN_MIN=low_val_%d*16 BIN_MAX=high_val_%d*16"),
            Map.entry("MGIR", "UPTIME=uptime FIRMWARE_VERSION=extended_major,extended_minor,extended_sub_minor"),
            Map.entry("MTMP", "CHIP_TEMPERATURE=temperature"),
            Map.entry("MFCR", "FANS_PRESENT=tacho_active"),
            Map.entry("MFSM", "FAN_RPM=rpm"),
            Map.entry("FORE", "FANS_TOO_SLOW=fan_under_limit FANS_TOO_FAST=fan_over_limit"));

    private static final SimRig RIG = new SimRig(2);
    private static Mstflint mstflint;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        mstflint = new Mstflint(RIG.fabric, folder);
    }

    @AfterAll
    static void stop() throws IOException {
        mstflint.close();
    }

    @ParameterizedTest
    @EnumSource
    void aSwitchIsAskedInTheSameBytesAndItsResponseReadAlike(Register register) throws Exception {
        int index = switch (register.index) {
            case NONE -> 0;
            case FAN -> FAN;
            case PORT, LOCAL_PORT -> LOCAL_PORT;
        };
        compare(RIG.fabric.device("leaf01"), new Payload.RegisterRead(register, index, false));
    }

    @ParameterizedTest
    @EnumSource(names = {"LINK_STATE", "BIT_ERRORS", "HISTOGRAM_BINS"})
    void soIsASwitchThatIsAskedByInfiniBandPort(Register register) throws Exception {
        compare(RIG.fabric.device("leaf01"), new Payload.RegisterRead(register, 2, true));
    }

    @ParameterizedTest
    @EnumSource(names = {"LANE_MAP", "MODULE", "BIT_ERRORS", "HISTOGRAM_BINS", "FIRMWARE"})
    void soIsAnAdapter(Register register) throws Exception {
        compare(RIG.fabric.device("node002 mlx5_0"), new Payload.RegisterRead(register, register.index.min, false));
    }

    @Test
    void onlyTheIndexesAndTheUndocumentedFieldsOfPowerSuppliesHaveNoNameToCompare() {
        String named = " " + String.join(" ", NAMES.values()).replace('\n', ' ');

        assertThat(Stream.of(RegisterField.values()).map(Enum::name).filter(name -> !named.contains(" " + name + "=")))
                .containsExactly(
                        "PORT",
                        "IS_IB_PORT",
                        "GROUP",
                        "PAGE",
                        "FAN",
                        "SUPPLY_STATUS",
                        "SUPPLY_OUTPUT",
                        "SUPPLY_FAN",
                        "SUPPLY_WATTS");
    }

    private static void compare(SimDevice device, Payload.RegisterRead read) throws Exception {
        String name = read.register().title.split(" ", 2)[0];
        byte[] noise = noise(read.register(), device.kind == NodeKind.ADAPTER);
        mstflint.afterResponse = mad -> System.arraycopy(
                noise, RegisterField.OFFSET, mad, RegisterField.OFFSET, mad.length - RegisterField.OFFSET);
        mstflint.requests.clear();
        Map<String, List<Long>> rows = mstflint.mstreg(device, name + indexes(read));

        var route = new Route.ByLid(device.lid());
        assertSent(new Query(route, Attribute.GENERAL_INFO, 0), Field.MAD_BYTES);
        assertSent(Query.of(route, read), Math.min(Field.MAD_BYTES, RegisterField.OFFSET + bytesOf(name)));
        for (String entry : NAMES.getOrDefault(name, "").split("\\s+", -1)) {
            if (!entry.isEmpty()) {
                compareField(entry, noise, rows);
            }
        }
    }

    private static int bytesOf(String register) throws IOException {
        Matcher size = Pattern.compile("selected_by=\"" + register + "\" size=\"0x(\\w+)")
                .matcher(Mstflint.database());
        assertThat(size.find()).isTrue();
        return Integer.parseInt(size.group(1), 16);
    }

    /** Past the end of a short register, mstreg sends whatever was in its memory. We must send zeros. */
    private static void assertSent(Query ours, int length) {
        byte[] theirs = mstflint.requests.stream()
                .filter(mad -> Field.ATTRIBUTE.get(mad) == ours.attribute().id
                        && Field.MODIFIER.getInt(mad) == ours.modifier())
                .filter(mad -> ByteBuffer.wrap(mad).getShort(32) == 0)
                .toList()
                .getLast()
                .clone();
        ByteBuffer.wrap(theirs).putLong(8, 0);
        Arrays.fill(theirs, length, theirs.length, (byte) 0);
        byte[] mad = new byte[Field.MAD_BYTES];
        ours.encode(mad, 0, 0);
        assertThat(mad).asHexString().isEqualTo(HexFormat.of().withUpperCase().formatHex(theirs));
    }

    private static void compareField(String entry, byte[] response, Map<String, List<Long>> rows) {
        List<String> parts = List.of(entry.split("[=*]", -1));
        List<String> names = parts.size() == 2
                ? List.of(parts.get(1).split(",", -1))
                : IntStream.range(0, Integer.parseInt(parts.get(2)))
                        .mapToObj(parts.get(1)::formatted)
                        .toList();
        for (int element = 0; element < names.size(); element++) {
            assertThat(valuesOf(names.get(element), rows))
                    .as("%s, element %d, which is %s", parts.getFirst(), element, names.get(element))
                    .contains(RegisterField.valueOf(parts.getFirst()).get(response, element));
        }
    }

    /** mstreg prints 64 bits, and the 16 of the fans, in two parts. */
    private static List<Long> valuesOf(String name, Map<String, List<Long>> rows) {
        if (rows.containsKey(name + "_msb")) {
            return List.of(
                    rows.get(name + "_msb").getFirst() << 10 | rows.get(name).getFirst());
        }
        if (rows.containsKey(name + "_high")) {
            return List.of(rows.get(name + "_high").getFirst() << 32
                    | rows.get(name + "_low").getFirst());
        }
        if (rows.containsKey(name + "_hi")) {
            return List.of(rows.get(name + "_hi").getFirst() << 32
                    | rows.get(name + "_lo").getFirst());
        }
        return rows.getOrDefault(name, List.of());
    }

    private static String indexes(Payload.RegisterRead read) {
        String port = " --indexes local_port=" + read.index() + (read.byIbPort() ? ",pnat=1" : "");
        return switch (read.register()) {
            case PORT_MAP, LANE_MAP, LINK_STATE, HISTOGRAM_BINS -> port;
            case MODULE -> port + ",page_select=3 --op module_info_ext=1";
            case MODULE_IN_DBM -> port + ",page_select=3";
            case LINK_DOWN_REASON -> port + ",page_select=6";
            case LINK_DOWN_COUNT -> port + ",grp=0x12";
            case BIT_ERRORS -> port + ",grp=0x16";
            case HISTOGRAM -> port + ",grp=0x23";
            case FAN_SPEED -> " --indexes tacho=" + read.index();
            case FIRMWARE, CHASSIS, TEMPERATURE, FANS, FAN_ALARMS, POWER_SUPPLIES -> "";
        };
    }

    private static byte[] noise(Register register, boolean inverted) {
        byte[] mad = new byte[Field.MAD_BYTES];
        new SplittableRandom(register.title.hashCode()).nextBytes(mad);
        for (int i = 0; inverted && i < mad.length; i++) {
            mad[i] = (byte) ~mad[i];
        }
        // The edges of a bin have six bits in later releases of mstflint, and four in this one.
        for (int bin = 0; register == Register.HISTOGRAM_BINS && bin < 16; bin++) {
            RegisterField.BIN_MIN.set(mad, bin, RegisterField.BIN_MIN.get(mad, bin) & 15);
            RegisterField.BIN_MAX.set(mad, bin, RegisterField.BIN_MAX.get(mad, bin) & 15);
        }
        return mad;
    }
}
