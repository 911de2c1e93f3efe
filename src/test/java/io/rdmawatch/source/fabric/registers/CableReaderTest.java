package io.rdmawatch.source.fabric.registers;

import static io.rdmawatch.source.mad.Register.BIT_ERRORS;
import static io.rdmawatch.source.mad.Register.FIRMWARE;
import static io.rdmawatch.source.mad.Register.HISTOGRAM;
import static io.rdmawatch.source.mad.Register.HISTOGRAM_BINS;
import static io.rdmawatch.source.mad.Register.LINK_STATE;
import static io.rdmawatch.source.mad.Register.MODULE;
import static io.rdmawatch.source.mad.Register.MODULE_IN_DBM;
import static io.rdmawatch.source.mad.Register.PORT_MAP;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.cable.CableEnd;
import io.rdmawatch.model.cable.CableSurvey;
import io.rdmawatch.model.cable.InstalledCable;
import io.rdmawatch.model.cable.Measurement;
import io.rdmawatch.model.cable.Quantity;
import io.rdmawatch.model.cable.SignalQuality;
import io.rdmawatch.model.cable.Transceiver;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.prometheus.CableMetrics;
import io.rdmawatch.sim.fabric.RegisterAgent;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimFirmware;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.sim.fabric.SimReceiver;
import io.rdmawatch.source.mad.Attribute;
import io.rdmawatch.source.mad.MadLimits;
import io.rdmawatch.source.mad.ManagementClass;
import io.rdmawatch.source.mad.Payload;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Register;
import io.rdmawatch.source.mad.RegisterField;
import io.rdmawatch.source.mad.Route;
import io.rdmawatch.testing.CableOutputs;
import io.rdmawatch.testing.Series;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.WatchedCables;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CableReaderTest {
    @TempDir
    Path folder;

    private final SimRig rig = new SimRig(16);
    private final SimDevice leaf = rig.fabric.device("leaf01");
    private final SimPort port = leaf.port(4);
    private final SimDevice adapter = port.farEnd().device;
    private WatchedCables watched;

    @BeforeEach
    void start() {
        watched = new WatchedCables(rig, folder);
    }

    @Test
    void everyPortShowsItsOwnModuleAndItsOwnLanes() throws Exception {
        watched.rounds(2);

        assertThat(watched.inventory().cables()).hasSize(32);
        assertThat(watched.inventory().notes()).isEmpty();
        assertThat(rig.fabric.devices().stream().flatMap(device -> device.ports.stream()))
                .allSatisfy(each -> {
                    SimReceiver receiver = each.receiver();
                    assertThat(watched.end(each).serialNumber()).isEqualTo(receiver.module.serialNumber);
                    assertThat(light(each).orElseThrow().values())
                            .containsExactly(IntStream.range(0, 4)
                                    .mapToDouble(
                                            lane -> receiver.module.receiveMicrowatts[receiver.moduleLane(lane)] / 1e6)
                                    .toArray());
                });
    }

    @Test
    void aDeviceNeverHasTwoQueriesOutstandingAndAllKeepToHalfTheWindow() throws Exception {
        var large = new SimRig(128);
        watched = new WatchedCables(large, folder);
        var most = new AtomicInteger();
        watched.tap.onSend = query -> {
            List<Route> routes = watched.tap.inFlight.values().stream()
                    .filter(each -> each.managementClass() == ManagementClass.VENDOR)
                    .map(Query::route)
                    .toList();
            assertThat(Set.copyOf(routes)).hasSameSizeAs(routes);
            most.accumulateAndGet(routes.size(), Math::max);
            return query;
        };
        watched.rounds(1);

        assertThat(most).hasValue(MadLimits.DEFAULT.performanceWindow() / 2);
    }

    @Test
    void aSweepDoesNotWaitForARoundOfCables() throws Exception {
        FabricSnapshot first = rig.sweep();
        var sweep = new FutureTask<>(rig::sweep);
        Thread sweeper = Thread.ofPlatform().unstarted(sweep);
        watched.tap.onSend = query -> {
            if (query.attribute() == Attribute.ACCESS_REGISTER && sweeper.getState() == Thread.State.NEW) {
                sweeper.start();
                while (sweeper.getState() != Thread.State.WAITING) {
                    Thread.onSpinWait();
                }
            }
            return query;
        };
        CableSurvey survey = new CableReader(watched.registers, Duration.ZERO).read(first);
        sweep.get();
        List<Attribute> sent = watched.tap.sent.stream().map(Query::attribute).toList();

        assertThat(sent.subList(0, sent.lastIndexOf(Attribute.PORT_COUNTERS_EXTENDED)))
                .filteredOn(Attribute.ACCESS_REGISTER::equals)
                .hasSizeBetween(1, rig.fabric.devices().size());
        assertThat(survey.count(CableSurvey.Access.READ))
                .isEqualTo(rig.fabric.devices().size());
    }

    @Test
    void bitErrorsAreReadEachRoundModulesEveryThirdAndNothingInBetween() throws Exception {
        watched.rounds(1);
        watched.takeQueriesTo(adapter);
        CableSurvey first = watched.survey();
        watched.soon();

        assertThat(watched.survey()).isSameAs(first);
        assertThat(asked(adapter)).isEmpty();
        watched.rounds(2);
        assertThat(asked(adapter)).containsExactly(LINK_STATE, BIT_ERRORS, LINK_STATE, BIT_ERRORS);
        watched.rounds(1);
        assertThat(asked(adapter)).containsExactly(FIRMWARE, LINK_STATE, MODULE, BIT_ERRORS, HISTOGRAM_BINS, HISTOGRAM);
    }

    @Test
    void aLinkThatWentDownIsReadAtOnceAtBothEndsButAtMostTwiceAMinute() throws Exception {
        watched.rounds(1);
        port.receiver().linkDownReason = 4;
        port.farEnd().receiver().linkDownReason = 200;
        watched.flap(port, 1);
        watched.soon();

        assertThat(watched.end(port).lastLinkDown().orElseThrow().text())
                .isEqualTo("the receiver lost its lock on the signal (code 4)");
        assertThat(watched.end(port.farEnd()).lastLinkDown().orElseThrow().text())
                .isEqualTo("an unknown reason (code 200)");
        watched.takeQueriesTo(adapter);
        watched.flap(port, 1);
        watched.after(Duration.ofSeconds(15));
        assertThat(asked(adapter)).isEmpty();
    }

    @Test
    void aModuleInAlarmIsReadEachRound() throws Exception {
        port.receiver().module.celsius = 90;
        watched.rounds(1);
        port.receiver().module.celsius = 50;

        assertThat(watched.rounds(1).health()).isEqualTo(Health.HEALTHY);
    }

    @Test
    void anotherVendorsDeviceIsNeverAsked() throws Exception {
        adapter.vendorId = 0x001175;
        watched.rounds(2);

        assertThat(watched.takeQueriesTo(adapter)).isEmpty();
        assertThat(watched.end(port.farEnd()).problem().orElseThrow()).contains("another vendor");
    }

    @ParameterizedTest
    @CsvSource({"WITHOUT_GET, 1, 24, UNSUPPORTED", "UNRESPONSIVE, 2, 6, UNRESPONSIVE"})
    void aDeviceWithoutRegistersCostsNoFindingAndIsLeftAlone(
            SimFirmware.Support support, int tries, int hours, CableSurvey.Access access) throws Exception {
        leaf.firmware().support = support;
        LinkReport report = watched.rounds(3);
        watched.after(Duration.ofHours(hours - 1));

        assertThat(report.health()).isEqualTo(Health.HEALTHY);
        assertThat(watched.takeQueriesTo(leaf))
                .hasSize(tries)
                .extracting(Query::attribute)
                .containsOnly(Attribute.GENERAL_INFO);
        assertThat(watched.survey().count(access)).isOne();
        assertThat(watched.end(port.farEnd()).module()).isPresent();

        leaf.firmware().support = SimFirmware.Support.FULL;
        watched.after(Duration.ofHours(1));
        assertThat(watched.end(port).module()).isPresent();
    }

    @Test
    void aHostThatIsBootingIsTriedAgainInTheNextRound() throws Exception {
        adapter.unresponsiveTo = SimDevice.Unresponsive.PERFORMANCE;
        watched.rounds(1);
        adapter.unresponsiveTo = SimDevice.Unresponsive.NONE;
        watched.rounds(1);

        assertThat(watched.end(port.farEnd()).module()).isPresent();
    }

    @Test
    void aDeviceThatStopsRespondingIsDroppedForTheRoundAndShowsNothingOld() throws Exception {
        watched.rounds(1);
        watched.takeQueriesTo(leaf);
        leaf.firmware().support = SimFirmware.Support.UNRESPONSIVE;

        assertThat(watched.rounds(1).health()).isEqualTo(Health.HEALTHY);
        assertThat(watched.takeQueriesTo(leaf)).hasSize(2);
        assertThat(watched.end(port).module()).isEmpty();
    }

    @Test
    void aRefusedRegisterIsAbsentNamedAndNotAskedForAgain() throws Exception {
        leaf.firmware().refused = Set.of(BIT_ERRORS);
        watched.rounds(4);

        assertThat(asked(leaf)).containsOnlyOnce(BIT_ERRORS);
        assertThat(watched.end(port).signal().orElseThrow().sinceClear()).isEmpty();
        assertThat(watched.end(port).module()).isPresent();
        assertThat(watched.inventory().notes()).containsExactly("1 device refuses PPCNT group 0x16 (status 0x0014).");
    }

    @ParameterizedTest
    @CsvSource({"STATE, 2", "WIDTH, 2", "SPEED, 64", "PROTOCOL, 4"})
    void aPortWhoseRegistersDisagreeWithPortInfoIsDropped(RegisterField field, int value) throws Exception {
        var read = new Payload.RegisterRead(LINK_STATE, RegisterAgent.localPortOf(port), false);
        change(leaf, read::equals, mad -> field.set(mad, value));
        watched.rounds(1);

        assertThat(watched.end(port).module()).isEmpty();
        assertThat(watched.end(port).problem().orElseThrow()).contains("disagree");
        assertThat(watched.end(leaf.port(3)).module()).isPresent();
    }

    @Test
    void withoutAPortMapASwitchIsAskedByPortNumberAndNoLaneIsJudged() throws Exception {
        leaf.firmware().refused = Set.of(PORT_MAP);
        port.receiver().soil(1, 30, 1e-5);

        assertThat(watched.rounds(2).health()).isEqualTo(Health.HEALTHY);
        assertThat(watched.end(port).serialNumber()).isEqualTo(port.receiver().module.serialNumber);
        assertThat(light(port)).isEmpty();
        assertThat(watched.end(port)
                        .module()
                        .orElseThrow()
                        .diagnostics()
                        .receivePowerWatts()
                        .orElseThrow()
                        .values())
                .hasSize(8);
    }

    @Test
    void aSwitchThatTakesPortNumbersForItsOwnShowsNoPortAtAll() throws Exception {
        leaf.firmware().refused = Set.of(PORT_MAP);
        leaf.firmware().knowsIbPorts = false;
        watched.rounds(1);

        assertThat(leaf.ports)
                .allSatisfy(each -> assertThat(watched.end(each).module()).isEmpty());
    }

    @Test
    void aPortMapThatGivesOnePortTwiceIsNotUsed() throws Exception {
        change(leaf, read -> read.register() == PORT_MAP, mad -> RegisterField.IB_PORT.set(mad, 1));
        watched.rounds(1);

        assertThat(leaf.ports)
                .allSatisfy(each ->
                        assertThat(watched.end(each).serialNumber()).isEqualTo(each.receiver().module.serialNumber));
    }

    @Test
    void thePortMapIsReadAgainAfterTheSwitchRestarts() throws Exception {
        watched.rounds(2);
        assertThat(asked(leaf)).filteredOn(PORT_MAP::equals).hasSize(34);
        leaf.port(1).clearCounters();
        watched.rounds(1);

        assertThat(asked(leaf)).filteredOn(PORT_MAP::equals).hasSize(34);
    }

    @Test
    void whatCameFromALidThatWentToAnotherDeviceIsDropped() throws Exception {
        SimDevice other = leaf.port(6).farEnd().device;
        FabricSnapshot sweep = rig.sweep();
        int lid = adapter.lid();
        rig.fabric.assignLid(adapter, other.lid());
        rig.fabric.assignLid(other, lid);
        CableSurvey survey = new CableReader(watched.registers, Duration.ZERO).read(sweep);

        assertThat(survey.port(port.farEnd().id())).isEmpty();
        assertThat(survey.port(port.id())).isPresent();
    }

    @Test
    void firmwareThatGivesWholeDbmIsNotReadAsMicrowatts() throws Exception {
        adapter.firmware().givesMicrowatts = false;
        Arrays.fill(port.farEnd().receiver().module.receiveMicrowatts, 501);

        assertThat(watched.rounds(1).health()).isEqualTo(Health.HEALTHY);
        assertThat(Quantity.RECEIVE_POWER.format(
                        light(port.farEnd()).orElseThrow().min()))
                .isEqualTo("-3.0 dBm");
    }

    @Test
    void powerOfAnUnknownUnitIsLeftOut() throws Exception {
        adapter.firmware().refused = Set.of(MODULE_IN_DBM);
        watched.rounds(1);

        assertThat(light(port.farEnd())).isEmpty();
        assertThat(watched.end(port.farEnd())
                        .module()
                        .orElseThrow()
                        .diagnostics()
                        .temperatureCelsius())
                .isPresent();
    }

    @Test
    void passiveCopperMeasuresNothing() throws Exception {
        port.receiver().module.asCopper("DAC1");
        watched.rounds(1);
        Transceiver cable = watched.end(port).module().orElseThrow();

        assertThat(cable.kind()).isEqualTo(Transceiver.Kind.PASSIVE_COPPER);
        assertThat(cable.lengthMeters()).hasValue(1.5);
        assertThat(Quantity.values())
                .allMatch(quantity -> cable.diagnostics().get(quantity).isEmpty());
    }

    @Test
    void aChipBeforeHdrHasEffectiveErrorsWhereLaterOnesHaveSymbolErrors() throws Exception {
        adapter.deviceId = 0x1017;
        watched.rounds(1);
        port.farEnd().add(Counters.SYMBOL_ERRORS, 3);
        watched.rounds(1);
        SignalQuality.Ratios ratios = watched.end(port.farEnd())
                .signal()
                .flatMap(SignalQuality::recent)
                .orElseThrow();

        assertThat(ratios.symbol()).isEmpty();
        assertThat(ratios.effective().orElseThrow().errors()).isEqualTo(3);
    }

    @Test
    void aModulesTextStaysText() throws Exception {
        port.receiver().module.serialNumber = "=1+1\u001b[2J\n\"";
        watched.rounds(1);

        assertThat(CableOutputs.text(watched.json()))
                .doesNotContain("\u001b", ",=1+1", ",\"=1+1")
                .contains("=1+1");
        assertThat(Series.of(out -> new CableMetrics().write(watched.observation(), out))
                        .keySet())
                .filteredOn(series -> series.contains("=1+1"))
                .hasSize(2);
    }

    @Test
    void aModuleInAPortWithoutALinkIsListed() throws Exception {
        String serialNumber = port.receiver().module.serialNumber;
        rig.fabric.unplug(port);
        watched.rounds(1);

        assertThat(watched.inventory().cables())
                .filteredOn(cable -> cable.state().equals("down"))
                .flatExtracting(InstalledCable::ends)
                .extracting(CableEnd::serialNumber)
                .containsExactly(serialNumber);
    }

    private Optional<Measurement> light(SimPort of) {
        return watched.end(of).module().orElseThrow().diagnostics().ofPort(Quantity.RECEIVE_POWER);
    }

    private List<Register> asked(SimDevice device) {
        return watched.takeQueriesTo(device).stream()
                .filter(query -> query.payload() instanceof Payload.RegisterRead)
                .map(query -> ((Payload.RegisterRead) query.payload()).register())
                .toList();
    }

    private void change(SimDevice device, Predicate<Payload.RegisterRead> which, Consumer<byte[]> change) {
        watched.tap.onArrival = seen -> {
            if (seen.query().payload() instanceof Payload.RegisterRead read
                    && which.test(read)
                    && ((Route.ByLid) seen.query().route()).lid() == device.lid()) {
                change.accept(seen.mad());
            }
            return List.of(seen);
        };
    }
}
