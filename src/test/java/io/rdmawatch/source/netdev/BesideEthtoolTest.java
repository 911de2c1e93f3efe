package io.rdmawatch.source.netdev;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.rdmawatch.model.cable.Measurement;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.host.Qos;
import io.rdmawatch.platform.libc.NetCalls;
import io.rdmawatch.source.netdev.NetdevQueries.LinkState;
import io.rdmawatch.source.netdev.NetdevQueries.Netdev;
import io.rdmawatch.testing.NeedsTools;
import io.rdmawatch.testing.Run;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real ethtool and dcb decode the same replies as we do, from the stand-in for the kernel in {@code fake-netlink.c}. */
@NeedsTools
class BesideEthtoolTest {
    private static final Netdev NETDEV = new Netdev("fake0", 7, "");
    private static final int PAGE = 256;
    private static final int LINK_STATE = 2 * 32 * PAGE;

    /** What ethtool calls each, for a module of several lanes, and in its limits. */
    private static final Map<Quantity, List<String>> NAMES = Map.of(
            Quantity.TEMPERATURE, List.of("Module temperature", "Module temperature"),
            Quantity.VOLTAGE, List.of("Module voltage", "Module voltage"),
            Quantity.BIAS, List.of("Laser tx bias current", "Laser bias current"),
            Quantity.TRANSMIT_POWER, List.of("Transmit avg optical power", "Laser output power"),
            Quantity.RECEIVE_POWER, List.of("Rcvr signal avg optical power", "Laser rx power"));

    @TempDir
    static Path folder;

    private static Path library;
    private static MethodHandle respond;

    private final ByteBuffer nic = ByteBuffer.allocate(LINK_STATE + 2);
    private final KernelQueries kernel = new KernelQueries(Calls::new);

    @BeforeAll
    static void compile() throws Exception {
        library = KernelHeaders.compile(
                Path.of("src/test/c/fake-netlink.c"), folder.resolve("fake.so"), "-shared", "-fPIC");
        respond = Linker.nativeLinker()
                .downcallHandle(
                        SymbolLookup.libraryLookup(library, Arena.global()).findOrThrow("respond"),
                        FunctionDescriptor.of(JAVA_LONG, ADDRESS, ADDRESS, ADDRESS));
    }

    @Test
    void fecCountsAreTheTotals() throws Exception {
        Map<String, String> theirs = run("ethtool", "--include-statistics", "--show-fec", "fake0");

        assertThat(kernel.fecStatistics(NETDEV))
                .containsEntry("fec_corrected_blocks", Long.valueOf(theirs.get("corrected_blocks")))
                .containsEntry("fec_uncorrectable_blocks", Long.valueOf(theirs.get("uncorrectable_blocks")));
    }

    @Test
    void aLinkIsDownForTheSameReason() throws Exception {
        nic.put(LINK_STATE, new byte[] {3, 1});
        assertThat(run("ethtool", "fake0"))
                .containsEntry("Link detected", "no (Bad signal integrity, Large number of physical errors)");

        LinkState ours = kernel.linkState(NETDEV, true);

        assertThat(ours.up()).contains(false);
        assertThat(ours.downReason().orElseThrow().text()).isEqualTo("the signal is bad (too many physical errors)");
        assertThat(ours.linkDowns()).contains(4_000_000_000L);
    }

    @Test
    void pfcIsThisPortsAndNotItsPeers() throws Exception {
        assertThat(run("dcb", "pfc", "show", "dev", "fake0", "prio-pfc"))
                .containsValue("off 1:off 2:off 3:on 4:off 5:off 6:off 7:on");
        assertThat(run("dcb", "-N", "app", "show", "dev", "fake0", "dscp-prio")).containsEntry("dscp-prio 26", "3");

        assertThat(kernel.qos(NETDEV)).contains(new Qos(List.of(3, 7), true));
    }

    /** All bytes are random but those given, as {@code PAGE:OFFSET=VALUE} in hexadecimal, so that a wrong offset cannot pass. */
    @ParameterizedTest
    @CsvSource({
        "OSFP, 8, OPTICAL_MODULE, 0:0=19 0:2=0 0:55=1 0:ca=0 0:cb=c 0:d4=0 1:8e=0 1:a0=7",
        "QSFP-DD, 8, ACTIVE_OPTICAL, 0:0=18 0:2=0 0:55=1 0:ca=4f 0:cb=23 0:d4=0 1:8e=0 1:a0=7",
        "QSFP-DD, 0, PASSIVE_COPPER, 0:0=18 0:2=80 0:55=3 0:ca=f 0:cb=23 0:d4=a",
        "QSFP28, 4, OPTICAL_MODULE, 0:0=11 0:2=0 0:82=c 0:93=0 0:dc=c",
        "QSFP28, 4, ACTIVE_OPTICAL, 0:0=11 0:2=0 0:82=23 0:92=a 0:93=0 0:dc=c",
        "QSFP28, 0, PASSIVE_COPPER, 0:0=11 0:2=4 0:82=23 0:92=2 0:93=a0",
        "SFP, 1, OPTICAL_MODULE, 0:0=3 0:1=4 0:2=7 0:8=0 0:5c=68 0:5d=80",
        "SFP, 0, PASSIVE_COPPER, 0:0=3 0:1=4 0:2=21 0:8=4 0:12=3 0:5c=0"
    })
    void aModuleHasTheSameIdentityLevelsAndLimits(String form, int lanes, Transceiver.Kind kind, String fixed)
            throws Exception {
        var random = new SplittableRandom(fixed.hashCode());
        for (int at = 0; at < LINK_STATE; at++) {
            // Letters, and each high limit above its low one.
            nic.put(at, (byte) (at % 4 == 0 ? random.nextInt('a', 'z') : random.nextInt('A', 'Z')));
        }
        for (String each : fixed.split(" ", -1)) {
            String[] parts = each.split("[:=]", -1);
            nic.put(Integer.parseInt(parts[0], 16) * PAGE + Integer.parseInt(parts[1], 16), (byte)
                    Integer.parseInt(parts[2], 16));
        }
        Map<String, String> theirs = run("ethtool", "--module-info", "fake0");

        Transceiver ours =
                new ModuleReader(new ModuleMemory(kernel, NETDEV), true).read().orElseThrow();

        assertThat(theirs.get("Identifier")).contains("(" + form);
        assertThat(ours.kind()).isEqualTo(kind);
        assertThat(List.of(ours.vendor(), ours.partNumber(), ours.serialNumber(), ours.revision()))
                .containsExactly(
                        theirs.get("Vendor name"),
                        theirs.get("Vendor PN"),
                        theirs.get("Vendor SN"),
                        theirs.get("Vendor rev"));
        String length = theirs.getOrDefault(
                "Cable assembly length",
                theirs.getOrDefault("Length (Copper)", theirs.get("Length (Copper or Active cable)")));
        assertThat(ours.lengthMeters().orElse(0)).isEqualTo(kind.isOnePiece() ? numberIn(length) : 0);
        for (Quantity quantity : Quantity.values()) {
            assertThat(ours.diagnostics().ofPort(quantity).isPresent()).isEqualTo(lanes > 0);
            ours.diagnostics().ofPort(quantity).ifPresent(measured -> assertAgrees(quantity, measured, lanes, theirs));
        }
    }

    private static void assertAgrees(Quantity quantity, Measurement ours, int lanes, Map<String, String> theirs) {
        String name = NAMES.get(quantity).getFirst();
        String limit = NAMES.get(quantity).getLast();
        double scale = quantity.isByLane() ? 1e3 : 1;
        var rounding = within(quantity == Quantity.TEMPERATURE ? 0.006 : 0.00006);
        assertThat(ours.values()).hasSize(quantity.isByLane() ? lanes : 1);
        for (int lane = 0; lane < ours.values().length; lane++) {
            String key = ours.values().length > 1
                    ? name + "(Channel " + (lane + 1) + ")"
                    : quantity == Quantity.RECEIVE_POWER ? "Receiver signal average optical power" : limit;
            assertThat(ours.values()[lane] * scale).as(key).isCloseTo(numberIn(theirs.get(key)), rounding);
        }
        Measurement.Limits alarm = ours.alarm().orElseThrow();
        assertThat(alarm.high() * scale).isCloseTo(numberIn(theirs.get(limit + " high alarm threshold")), rounding);
        assertThat(alarm.low() * scale).isCloseTo(numberIn(theirs.get(limit + " low alarm threshold")), rounding);
    }

    private static double numberIn(String text) {
        return Double.parseDouble(text.replaceFirst("[^\\d.].*", ""));
    }

    /** The program's lines of the form {@code NAME: VALUE}. It also saves the NIC for our own queries. */
    private Map<String, String> run(String... command) throws Exception {
        command[0] = "/sbin/" + command[0];
        var program = new ProcessBuilder(command);
        program.environment().put("LD_PRELOAD", library.toString());
        program.environment()
                .put("FAKE_NIC", Files.write(folder.resolve("nic"), nic.array()).toString());
        Run run = Run.program(program);
        assertThat(run.exitCode()).as(run.err()).isZero();
        var fields = new HashMap<String, String>();
        run.out()
                .lines()
                .map(line -> line.split(":", 2))
                .filter(parts -> parts.length == 2)
                .forEach(parts -> fields.put(parts[0].strip().replace(" (Channel", "(Channel"), parts[1].strip()));
        return fields;
    }

    private static final class Calls implements NetCalls {
        @Override
        public ByteBuffer ethtool(String netdev, int capacity, int... words) throws IOException {
            throw new IOException("the stand-in has no ioctl");
        }

        @Override
        public ByteBuffer netlink(int protocol, byte[] request) throws IOException {
            Arena arena = Arena.ofAuto();
            MemorySegment reply = arena.allocate(4096, Long.BYTES);
            try {
                long length = (long) respond.invokeExact(
                        arena.allocateFrom(folder.resolve("nic").toString(), US_ASCII),
                        arena.allocateFrom(JAVA_BYTE, request),
                        reply);
                return reply.asSlice(0, length).asByteBuffer().order(ByteOrder.nativeOrder());
            } catch (Throwable e) {
                throw new IOException(e);
            }
        }

        @Override
        public void close() {}
    }
}
