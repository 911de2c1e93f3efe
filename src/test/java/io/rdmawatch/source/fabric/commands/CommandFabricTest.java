package io.rdmawatch.source.fabric.commands;

import static io.rdmawatch.testing.FakeTools.DISCOVER;
import static io.rdmawatch.testing.FakeTools.GPU1;
import static io.rdmawatch.testing.FakeTools.GPU2;
import static io.rdmawatch.testing.FakeTools.LEAF;
import static io.rdmawatch.testing.FakeTools.LEAF_QUERY;
import static io.rdmawatch.testing.FakeTools.PORTS;
import static io.rdmawatch.testing.FakeTools.basic;
import static io.rdmawatch.testing.FakeTools.extended;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.Discovery;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.PortId;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.source.process.CommandRunner;
import io.rdmawatch.testing.FakeTools;
import io.rdmawatch.testing.MovingClock;
import io.rdmawatch.testing.SimRig;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandFabricTest {
    private static final String UNRESOLVED = "perfquery: iberror: failed: can't resolve destination port\n";
    private static final Duration INTERVAL = Duration.ofMinutes(10);

    private final MovingClock clock = new MovingClock();

    @TempDir
    Path folder;

    private FakeTools tools;
    private CommandFabric fabric;

    @BeforeEach
    void start() throws IOException {
        tools = new FakeTools(folder);
        Duration timeout = Duration.ofMinutes(1);
        fabric = new CommandFabric(
                new CommandRunner(false, tools.environment()),
                new CommandSettings(
                        SweepScope.of(CounterGroup.BASE),
                        new Tool("ibnetdiscover", "ibnetdiscover", timeout, 1, null),
                        new Tool("perfquery", "perfquery", timeout, 1, null),
                        null,
                        INTERVAL),
                clock);
    }

    @AfterEach
    void stop() {
        fabric.close();
    }

    @Test
    void zerosThatADeviceNeverMeasuredGiveWayToItsBasicCounters() throws IOException {
        withoutExtendedErrors()
                .response(
                        "perfquery -l -G " + GPU1 + " 1",
                        basic(1, 3)
                                .replaceFirst("(SymbolErrorCounter:\\.*)3", "$117")
                                .replaceFirst("(LinkDownedCounter:\\.*)3", "$1255"));
        FabricSnapshot snapshot = fabric.read();
        assertThat(count(snapshot, GPU1, 1, Counters.SYMBOL_ERRORS)).hasValue(17);
        assertThat(count(snapshot, GPU1, 1, Counters.TRANSMIT_DATA))
                .as("the wide one")
                .hasValue(0);
        assertThat(count(snapshot, GPU1, 1, Counters.QP1_DROPPED)).isEmpty();
        assertThat(snapshot.counters().isSaturated(row(snapshot, GPU1, 1), Counters.LINK_DOWNED))
                .isTrue();
    }

    @Test
    void aRefusedFurtherCallCostsOnlyItsOwnValuesAndSoonRests() throws IOException {
        withoutExtendedErrors();
        for (int i = 0; i < OptionalCall.MAX_REFUSALS + 2; i++) {
            FabricSnapshot snapshot = fabric.read();
            assertThat(count(snapshot, GPU1, 1, Counters.SYMBOL_ERRORS)).isEmpty();
            assertThat(attempt(snapshot, GPU1).isOk()).isTrue();
        }
        assertThat(tools.takeCalls())
                .filteredOn(call -> call.startsWith("perfquery -l -G"))
                .hasSize(OptionalCall.MAX_REFUSALS);
        clock.advance(Duration.ofHours(1));
        fabric.read();
        assertThat(tools.takeCalls()).contains("perfquery -l -G " + GPU1 + " 1");
    }

    @Test
    void aDeviceWithOnlyBasicCountersIsReadThroughThem() throws IOException {
        tools.response(
                        "perfquery -l -x -G " + GPU1 + " 1",
                        extended(1, 0),
                        "echo 'No extended counter support indicated' >&2")
                .response("perfquery -l -G " + GPU1 + " 1", basic(1, 9));
        FabricSnapshot snapshot = fabric.read();
        assertThat(count(snapshot, GPU1, 1, Counters.TRANSMIT_DATA)).hasValue(9);
        assertThat(attempt(snapshot, GPU1).isOk()).isTrue();
    }

    @Test
    void oneFailingPortCostsOnlyItselfAndFlagsItsSwitch() throws IOException {
        tools.response(LEAF_QUERY, "perfquery: iberror: failed: perfextquery\n", "exit 255")
                .response("perfquery -l -x -G " + LEAF + " 2", extended(2, 500));
        FabricSnapshot snapshot = fabric.read();
        assertThat(count(snapshot, LEAF, 1, Counters.RECEIVE_DATA)).isEmpty();
        assertThat(count(snapshot, LEAF, 2, Counters.RECEIVE_DATA)).hasValue(500);
        assertThat(attempt(snapshot, LEAF).problem())
                .isEqualTo("perfquery exited with 255: perfquery: iberror: failed: perfextquery");
    }

    @Test
    void anEmptyOrIncompleteResponseIsAnErrorAndAPortThatWasNotAskedForIsNotPublished() throws IOException {
        tools.response(LEAF_QUERY, extended(1, 1) + extended(3, 1))
                .response("perfquery -l -x -G " + GPU1 + " 1", "")
                .response(
                        "perfquery -l -x -G " + GPU2 + " 1",
                        extended(1, 12).replaceFirst("(PortRcvData:\\.*)12", "$11x2"));
        FabricSnapshot snapshot = fabric.read();
        assertThat(Stream.of(LEAF, GPU1, GPU2)
                        .map(guid -> attempt(snapshot, guid).problem()))
                .containsExactly(
                        "perfquery printed no counters for port 2",
                        "perfquery printed no counters for port 1",
                        "perfquery printed no readable PortRcvData for port 1");
        assertThat(count(snapshot, LEAF, 3, Counters.RECEIVE_DATA)).isEmpty();
        assertThat(count(snapshot, GPU2, 1, Counters.TRANSMIT_DATA)).hasValue(12);
    }

    @Test
    void aWarningBesideGoodDataCountsAsOneFailure() throws IOException {
        tools.response(DISCOVER, PORTS, """
                echo 'sudo: unable to resolve host node1' >&2
                echo 'umad (DR path slid 0; dlid 0; 0,1,3 Attr 0x11:0) bad status 110; Connection timed out' >&2""");
        FabricSnapshot snapshot = fabric.read();
        assertThat(List.of(snapshot.discovery().errors(), snapshot.discovery().timeouts()))
                .containsExactly(1, 1);
        assertThat(snapshot.readings())
                .hasSize(3)
                .allMatch(reading -> reading.base().isOk());
    }

    @Test
    void aFailedDiscoveryIsTriedAgainAtTheNextSweep() throws IOException {
        tools.response(DISCOVER, "");
        assertThat(fabric.read().discovery().problem()).startsWith("ibnetdiscover listed no port");
        tools.response(DISCOVER, PORTS, "exit 1");
        Discovery kept = fabric.read().discovery();
        assertThat(kept.topology().devices()).hasSize(3);
        assertThat(kept.errors()).isEqualTo(1);
    }

    @Test
    void sweepsDoNotDiscoverButTheTimerAndSighupDo() throws IOException {
        assertThat(discoveriesIn(19, Duration.ofSeconds(30))).isEqualTo(1);
        assertThat(discoveriesIn(3, Duration.ofSeconds(30))).isEqualTo(1);
        fabric.reload();
        assertThat(discoveriesIn(1, Duration.ZERO)).isEqualTo(1);
    }

    @Test
    void aFlappingPortStartsDiscoveriesEverMoreRarely() throws IOException {
        long discoveries = 0;
        for (int drops = 0; drops < 16; drops++) {
            tools.response(LEAF_QUERY, extended(1, drops) + extended(2, 0));
            discoveries += discoveriesIn(1, Duration.ofSeconds(16));
        }
        assertThat(discoveries)
                .as("the first, then after pauses of 15, 30, 60 and 120 s")
                .isBetween(4L, 5L);
    }

    @Test
    void withoutASubnetManagerDevicesAreReadByLidsThatAreKnownToBeCurrent() throws IOException {
        fabric.read();
        for (String query :
                List.of(LEAF_QUERY, "perfquery -l -x -G " + GPU1 + " 1", "perfquery -l -x -G " + GPU2 + " 1")) {
            tools.response(query, UNRESOLVED, "exit 255");
        }
        tools.response(DISCOVER, PORTS.replace(" 11 ", " 99 ").replace(" 12 ", " 11 "))
                .response("perfquery -l -x 5 1,2", extended(1, 1) + extended(2, 2))
                .response("perfquery -l -x 99 1", extended(1, 111))
                .response("perfquery -l -x 11 1", extended(1, 222));
        clock.advance(Duration.ofSeconds(5));
        assertThat(count(fabric.read(), GPU1, 1, Counters.TRANSMIT_DATA))
                .as("too soon to discover again")
                .isEmpty();
        clock.advance(Duration.ofMinutes(1));
        FabricSnapshot snapshot = fabric.read();
        assertThat(count(snapshot, GPU1, 1, Counters.TRANSMIT_DATA)).hasValue(111);
        assertThat(count(snapshot, GPU2, 1, Counters.TRANSMIT_DATA)).hasValue(222);
    }

    private FakeTools withoutExtendedErrors() throws IOException {
        return tools.response(
                "perfquery -l -x -G " + GPU1 + " 1", extended(1, 0).replace("0x0000002", "0x0000000"));
    }

    private long discoveriesIn(int sweeps, Duration apart) throws IOException {
        for (int i = 0; i < sweeps; i++) {
            fabric.read();
            clock.advance(apart);
            fabric.runMaintenance();
        }
        return tools.takeCalls().stream().filter(DISCOVER::equals).count();
    }

    private static Attempt attempt(FabricSnapshot snapshot, String guid) {
        return snapshot.readings()
                .get(snapshot.topology().indexOf(Long.decode(guid)))
                .base();
    }

    private static int row(FabricSnapshot snapshot, String guid, int port) {
        return snapshot.topology().rowOf(new PortId(Long.decode(guid), port));
    }

    private static OptionalLong count(FabricSnapshot snapshot, String guid, int port, Counter counter) {
        int row = row(snapshot, guid, port);
        return snapshot.counters().has(row, counter)
                ? OptionalLong.of(snapshot.counters().get(row, counter))
                : OptionalLong.empty();
    }

    @Test
    void aLinkWhoseFarEndMissedTheDiscoveryIsNotTakenForDown() throws IOException {
        FabricSnapshot before = fabric.read();
        String withoutGpu2 = PORTS.replaceFirst("- CA    12.*", "'leaf01'").replaceFirst("CA    12.*\n", "");
        tools.response(DISCOVER, withoutGpu2, "echo 'umad (DR path 0,1,2 Attr 0x11:0) bad status 110' >&2");
        fabric.reload();
        LinkReport noResponse = SimRig.compare(before, fabric.read());
        assertThat(noResponse.totals().unknown()).isOne();
        assertThat(noResponse.hostsToDrain()).isEmpty();

        tools.response(DISCOVER, withoutGpu2);
        fabric.reload();
        assertThat(SimRig.compare(before, fabric.read()).hostsToDrain()).containsExactly("gpu02");
    }
}
