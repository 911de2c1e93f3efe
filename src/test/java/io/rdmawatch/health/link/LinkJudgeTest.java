package io.rdmawatch.health.link;

import static io.rdmawatch.health.link.JudgedFabric.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.SourceStatus;
import io.rdmawatch.model.counter.CounterGroup;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.HardwareSurvey;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.fabric.SweepScope;
import io.rdmawatch.model.fabric.SwitchHardware;
import io.rdmawatch.model.fabric.Topology;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.CableState;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.Hostlist;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.source.mad.CounterCapabilities;
import io.rdmawatch.testing.SimRig;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkJudgeTest {
    private static final String HOST_LINK = "node011 mlx5_0 port 1 <-> leaf02 port 3";

    private final SimRig rig = new SimRig(32, 2, 1);
    private final JudgedFabric watch = new JudgedFabric(rig);
    private final SimPort port = rig.port("leaf02", 3);
    private final SimPort trunk = rig.port("leaf02", 9);

    @BeforeEach
    void takeTheBaseline() {
        port.add(Counters.SYMBOL_ERRORS, 1_000_000);
        watch.poll();
    }

    @Test
    void oldTotalsAreHistoryAndNoFault() {
        LinkReport report = watch.poll();

        assertThat(summary(report)).isEmpty();
        assertThat(report.health()).isEqualTo(Health.HEALTHY);
        assertThat(report.totals())
                .isEqualTo(new LinkReport.Totals(128, 0, 0, 0, 1, OptionalInt.of(0), OptionalInt.of(0)));
    }

    @Test
    void errorsNameTheReceivingEndTheRateAndTheSender() {
        port.add(Counters.SYMBOL_ERRORS, 6000);
        LinkReport report = watch.poll();

        assertThat(summary(report)).containsExactly("UNHEALTHY physical_errors " + HOST_LINK);
        Finding finding = report.links().getFirst().findings().getFirst();
        assertThat(finding.text())
                .contains("leaf02 port 3", "SymbolErrorCounter increased by 6,000", "last at 10:00:30 UTC", "4.2e-12");
        assertThat(finding.action())
                .startsWith("Replace the cable")
                .endsWith("suspect the sender, node011 mlx5_0 port 1.");
        assertThat(report.hostsToDrain()).containsExactly("node011");
    }

    @ParameterizedTest
    @CsvSource({
        "15, 9, HEALTHY",
        "15, 10, DEGRADED",
        "15, 1440, DEGRADED",
        "15, 1441, UNHEALTHY",
        "3600, 9, HEALTHY",
        "3600, 11, DEGRADED",
        "3600, 1440, DEGRADED",
        "3600, 1450, UNHEALTHY",
        "86400, 200, HEALTHY"
    })
    void errorsAreJudgedByTheirRate(int seconds, int errors, Health health) {
        port.add(Counters.SYMBOL_ERRORS, errors);

        assertThat(watch.after(Duration.ofSeconds(seconds)).health()).isEqualTo(health);
    }

    @ParameterizedTest
    @ValueSource(ints = {-3600, 86_400})
    void aStepOfTheClockRaisesNothingAndALaterFaultIsStillFound(int seconds) {
        rig.time.stepWallClock(Duration.ofSeconds(seconds));
        assertThat(summary(watch.poll())).isEmpty();

        port.add(Counters.SYMBOL_ERRORS, 6000);
        assertThat(summary(watch.poll())).containsExactly("UNHEALTHY physical_errors " + HOST_LINK);
    }

    @Test
    void aFindingHoldsThenClearsAndBothAreEvents() {
        port.add(Counters.named("LocalLinkIntegrityErrors"), 1);
        Instant since = watch.poll().time();

        assertThat(watch.after(Duration.ofMinutes(9)).links().getFirst().findings())
                .singleElement()
                .extracting(Finding::since)
                .isEqualTo(since);
        assertThat(summary(watch.after(Duration.ofMinutes(2)))).isEmpty();
        assertThat(watch.events).extracting(Event::kind).containsExactly("physical_errors", "physical_errors_cleared");
    }

    @Test
    void damageSeenDownstreamPointsBackToTheLinkThatDidIt() {
        port.add(Counters.RECEIVE_ERRORS, 5000);
        trunk.farEnd().add(Counters.REMOTE_PHYSICAL_ERRORS, 5000);
        SimPort lastHop = trunk.farEnd().device.port(1).farEnd();
        lastHop.add(Counters.REMOTE_PHYSICAL_ERRORS, 5000);
        lastHop.add(Counters.RECEIVE_ERRORS, 5000);
        LinkReport report = watch.poll();

        assertThat(summary(report)).containsExactly("UNHEALTHY physical_errors " + HOST_LINK);
        assertThat(report.links().getFirst().findings().getFirst().text()).contains("also show on 2 links downstream");
    }

    @Test
    void damageWithNoBadLinkUpstreamIsLaidAtTheSwitch() {
        trunk.farEnd().add(Counters.REMOTE_PHYSICAL_ERRORS, 5000);

        assertThat(summary(watch.poll())).containsExactly("DEGRADED untraced_damage leaf02");
    }

    @Test
    void oneLinkDownIsWatchedAndThreeAreFlappingAndTheirRetrainingIsNotHeldAgainstThem() {
        watch.flap(port, 1);
        port.add(Counters.SYMBOL_ERRORS, 60_000);
        LinkReport once = watch.poll();
        assertThat(summary(once)).containsExactly("DEGRADED link_fell " + HOST_LINK);
        assertThat(once.hostsToDrain()).isEmpty();

        watch.flap(port, 2);
        assertThat(summary(watch.poll())).containsExactly("UNHEALTHY flapping " + HOST_LINK);
    }

    @Test
    void aHostThatRebootsOverSeveralSweepsIsOffAndThenFine() {
        List<SimPort> adapters = List.of(rig.port("node011 mlx5_0", 1), rig.port("node011 mlx5_1", 1));
        List<SimPort> switchPorts = adapters.stream().map(SimPort::farEnd).toList();
        adapters.forEach(rig.fabric::unplug);
        assertThat(summary(watch.poll())).containsExactly("DEGRADED host_off node011");

        for (int i = 0; i < 2; i++) {
            rig.fabric.plug(adapters.get(i), switchPorts.get(i));
            watch.reboot(adapters.get(i).device);
        }
        assertThat(summary(watch.after(Duration.ofMinutes(4)))).isEmpty();
    }

    @Test
    void aHostLinkThatIsDownAtSomeSweepsIsFlappingAndItsTrainingErrorsAreNotHeldAgainstIt() {
        SimPort adapter = port.farEnd();
        LinkReport report = null;
        for (int outage = 0; outage < 3; outage++) {
            rig.fabric.unplug(port);
            watch.poll();
            rig.fabric.plug(port, adapter);
            port.add(Counters.SYMBOL_ERRORS, 2000);
            report = watch.poll();
        }

        assertThat(summary(report)).containsExactly("UNHEALTHY flapping " + HOST_LINK);
    }

    @Test
    void whatARunningAgentSeesBetweenDiscoveriesRaisesNoFalseAlarm() {
        var running = new JudgedFabric(new SimRig(32));
        running.rig.discoveryInterval = Duration.ofMinutes(1);
        SimDevice leaf = running.rig.fabric.device("leaf02");
        List<SimPort> farEnds = leaf.ports.stream().map(SimPort::farEnd).toList();
        running.poll();
        leaf.ports.forEach(running.rig.fabric::unplug);
        running.poll();
        assertThat(summary(running.poll())).containsExactly("UNHEALTHY switch_gone leaf02");

        for (SimPort each : leaf.ports) {
            running.rig.fabric.plug(each, farEnds.get(each.number - 1));
            each.clearCounters();
            each.farEnd().add(Counters.SYMBOL_ERRORS, 2000);
        }
        running.after(Duration.ofMinutes(2));
        assertThat(summary(running.poll())).isEmpty();
    }

    @Test
    void oneDiscoveryThatCaughtALinkInInitializeIsNotEnough() {
        var running = new JudgedFabric(new SimRig(32));
        running.rig.discoveryInterval = Duration.ofMinutes(1);
        running.poll();
        running.rig.port("leaf02", 9).holdInInitialize();
        running.rig.idle(65);
        FabricSnapshot stale = running.rig.sweep();
        assertThat(stale.isFreshlyDiscovered()).isFalse();
        running.judge(Observation.of(stale));
        assertThat(summary(running.judge(running.rig.observe()))).isEmpty();

        assertThat(summary(running.after(Duration.ofMinutes(1))))
                .singleElement()
                .asString()
                .contains("stuck_in_initialize");
    }

    @Test
    void aHostKeepsItsNameWhileItsAdaptersGoByTheirModel() {
        List<SimDevice> adapters = List.of(rig.fabric.device("node011 mlx5_0"), rig.fabric.device("node011 mlx5_1"));
        adapters.forEach(adapter -> adapter.name = "MT4129 ConnectX7 Mellanox Technologies");
        watch.poll();
        adapters.forEach(adapter -> rig.fabric.unplug(adapter.port(1)));

        assertThat(summary(watch.poll())).containsExactly("DEGRADED host_off node011");
    }

    @Test
    void aRebootLongAgoShowsInLinkDownsThatOnlyTheSwitchCounted() {
        port.add(Counters.LINK_DOWNED, 3);

        assertThat(summary(watch.after(Duration.ofMinutes(50)))).isEmpty();
    }

    @Test
    void aSwitchThatRestartedAndCountersThatWereClearedAreNoFault() {
        port.device.ports.forEach(each -> each.farEnd().add(Counters.LINK_DOWNED, 1));
        port.device.ports.forEach(SimPort::clearCounters);
        rig.fabric.device("leaf05").ports.forEach(SimPort::clearCounters);

        assertThat(summary(watch.poll())).isEmpty();
    }

    @Test
    void aPulledCableIsNamedOnceWithBothEndsAlsoAfterARestart() {
        rig.fabric.unplug(port);
        rig.fabric.unplug(trunk);
        List<String> expected =
                List.of("UNHEALTHY link_gone " + HOST_LINK, "UNHEALTHY link_gone leaf02 port 9 <-> spine01 port 3");
        assertThat(summary(watch.poll())).containsExactlyInAnyOrderElementsOf(expected);

        watch.state = new FabricState(
                watch.state.knownCables().stream()
                        .map(cable -> CableState.of(cable, 0, null))
                        .toList(),
                Topology.EMPTY,
                FabricState.Subnet.BLANK);
        assertThat(summary(watch.poll())).containsExactlyInAnyOrderElementsOf(expected);
    }

    @ParameterizedTest
    @CsvSource({"leaf02, node[009-016]", "spine03, ''"})
    void aDeadSwitchIsOneFinding(String name, String cutOff) {
        rig.fabric.device(name).ports.forEach(rig.fabric::unplug);
        LinkReport report = watch.poll();

        assertThat(summary(report)).containsExactly("UNHEALTHY switch_gone " + name);
        assertThat(Hostlist.format(report.hostsToDrain())).isEqualTo(cutOff);
        assertThat(report.totals().unknown()).isEqualTo(16);
    }

    @Test
    void aLinkIsNarrowOrSlowOnlyAgainstWhatBothEndsAllow() {
        port.trainTo(new LinkRate(1, LinkSpeed.NDR));
        trunk.trainTo(new LinkRate(4, LinkSpeed.HDR));
        SimPort olderAdapter = rig.port("node020 mlx5_0", 1);
        olderAdapter.best = new LinkRate(2, LinkSpeed.HDR);
        olderAdapter.trainTo(olderAdapter.best);

        assertThat(summary(watch.poll()))
                .containsExactly("DEGRADED narrow " + HOST_LINK, "DEGRADED slow leaf02 port 9 <-> spine01 port 3");
    }

    @Test
    void aPortStuckInInitializeIsNotAlsoAnUnresponsiveHostAndDrainsNothing() {
        port.holdInInitialize();
        LinkReport report = watch.poll();

        assertThat(summary(report)).containsExactly("DEGRADED stuck_in_initialize " + HOST_LINK);
        assertThat(report.hostsToDrain()).isEmpty();
    }

    @Test
    void congestionIsListedLastAndIsNoFault() {
        trunk.raise(Counters.TRANSMIT_WAIT, 1e10);
        rig.port("leaf03", 9).raise(Counters.TRANSMIT_WAIT, 1e6);
        LinkReport report = watch.poll();

        assertThat(summary(report)).containsExactly("HEALTHY congestion leaf02 port 9 <-> spine01 port 3");
        assertThat(report.health()).isEqualTo(Health.HEALTHY);
        assertThat(watch.events).isEmpty();
    }

    @Test
    void aHighRateOfCorrectedBlocksWarnsBeforeAnythingIsLost() {
        port.raise(Counters.FEC_CORRECTED_BLOCKS, 2e7);
        trunk.raise(Counters.FEC_CORRECTED_BLOCKS, 1e5);

        assertThat(summary(watch.poll())).containsExactly("DEGRADED fec_corrections " + HOST_LINK);
    }

    @Test
    void aSaturatedErrorCounterIsAFindingButSaturatedTrafficIsNot() {
        var old = new JudgedFabric(new SimRig(32));
        old.rig.fabric.devices().forEach(device -> device.counters = CounterCapabilities.MANDATORY);
        old.rig.port("leaf02", 3).add(Counters.SYMBOL_ERRORS, 70_000);
        old.poll();

        assertThat(summary(old.poll())).containsExactly("DEGRADED saturated " + HOST_LINK);
    }

    @ParameterizedTest
    @CsvSource({"50, 50", "51, 1"})
    void moreThanFiftyUnresponsiveDevicesAreOneFinding(int unresponsive, int findings) {
        for (int i = 0; i < unresponsive; i++) {
            rig.fabric.device("node%03d mlx5_%d".formatted(2 + i / 2, i % 2)).unresponsiveTo =
                    SimDevice.Unresponsive.PERFORMANCE;
        }
        watch.poll();

        assertThat(summary(watch.poll())).hasSize(findings).allMatch(each -> each.contains("silent"));
    }

    @ParameterizedTest
    @EnumSource(names = {"PERFORMANCE", "ALL"})
    void anUnresponsiveSwitchIsOneFinding(SimDevice.Unresponsive makeUnresponsive) {
        port.device.unresponsiveTo = makeUnresponsive;
        watch.poll();

        assertThat(summary(watch.poll())).containsExactly("DEGRADED silent leaf02");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3600})
    void oneBadSweepDoesNotMakeASoundDeviceAFinding(int discoverySeconds) {
        var lossy = new JudgedFabric(new SimRig(32));
        lossy.rig.discoveryInterval = Duration.ofSeconds(discoverySeconds);
        SimDevice leaf = lossy.rig.fabric.device("leaf02");
        lossy.poll();

        leaf.unresponsiveTo = SimDevice.Unresponsive.PERFORMANCE;
        assertThat(summary(lossy.judge(lossy.rig.observe()))).isEmpty();
        leaf.unresponsiveTo = SimDevice.Unresponsive.NONE;
        assertThat(summary(lossy.judge(lossy.rig.observe()))).isEmpty();
    }

    @Test
    void aSoundFabricThatLosesOneMadInTwentyHasNoFinding() {
        var lossy = new JudgedFabric(new SimRig(96));
        lossy.rig.discoveryInterval = Duration.ofMinutes(1);
        lossy.rig.loss = 0.05;

        for (int poll = 0; poll < 150; poll++) {
            assertThat(summary(lossy.after(Duration.ofMillis(200)))).isEmpty();
        }
    }

    @Test
    void swappedCablesAreMovedAndASwappedAdapterIsNot() {
        SimPort other = rig.port("leaf03", 1);
        SimPort firstHost = port.farEnd();
        SimPort secondHost = other.farEnd();
        rig.fabric.plug(port, secondHost);
        rig.fabric.plug(other, firstHost);
        rig.fabric.device("node030 mlx5_0").guid = 0x77;

        assertThat(summary(watch.poll()))
                .containsExactlyInAnyOrder(
                        "DEGRADED moved node011 mlx5_0 port 1 <-> leaf03 port 1",
                        "DEGRADED moved node017 mlx5_0 port 1 <-> leaf02 port 3");
        assertThat(summary(watch.after(Duration.ofMinutes(61)))).isEmpty();
    }

    @Test
    void duplicateAddressesAreNamed() {
        rig.fabric.assignLid(
                rig.fabric.device("node020 mlx5_0"), port.farEnd().device.lid());
        rig.fabric.device("node030 mlx5_1").guid = rig.fabric.device("node002 mlx5_0").guid;

        assertThat(summary(watch.poll()))
                .containsExactly("UNHEALTHY duplicate_guid node002 mlx5_0", "UNHEALTHY duplicate_lid node011 mlx5_0");
    }

    @Test
    void aMissingOrChangedMasterIsNamedAndDrainsNothing() {
        rig.fabric.stopManager();
        assertThat(watch.poll().findings()).isEmpty();
        LinkReport missing = watch.poll();
        assertThat(summary(missing)).containsExactly("UNHEALTHY no_subnet_manager the subnet");
        assertThat(missing.hostsToDrain()).isEmpty();

        rig.fabric.startManager(port.device);
        assertThat(watch.poll().findings())
                .singleElement()
                .extracting(each -> each.text())
                .isEqualTo("The master subnet manager was node001 mlx5_0, and is now leaf02.");
    }

    @Test
    void aFabricThatCannotBeReadIsUnknownAndNoLinkIsBlamed() {
        rig.fabric.unplug(rig.fabric.local().port(1));
        LinkReport report = watch.poll();

        assertThat(summary(report)).containsExactly("UNKNOWN not_checked the subnet");
        assertThat(watch.state.cables()).hasSize(128);
    }

    @Test
    void aJobsHostsKeepTheirOwnLinksAndOneThatIsNotThereIsNotHealthy() {
        port.add(Counters.SYMBOL_ERRORS, 6000);
        LinkReport report = watch.poll();

        assertThat(report.forHosts(Hostlist.parse("NODE[001-004]")).health()).isEqualTo(Health.HEALTHY);
        assertThat(report.forHosts(Hostlist.parse("node[010-011].example")).totals())
                .isEqualTo(new LinkReport.Totals(4, 1, 0, 0, 0, OptionalInt.of(0), OptionalInt.of(0)));
        assertThat(report.forHosts(Hostlist.parse("node[032-034]")).findings())
                .singleElement()
                .extracting(each -> each.text())
                .isEqualTo("No link that was judged leads to node[033-034].");
    }

    @ParameterizedTest
    @CsvSource({"''", "O", "N/A"})
    void aHardwareStatusThatIsMissingCutShortOrUnknownIsNoFailure(String status) {
        LinkReport report = withPowerSupplies(
                new SwitchHardware.PowerSupply(0, "OK", "", "ERROR", null),
                new SwitchHardware.PowerSupply(1, "OK", "ERROR", "OK", null));

        assertThat(summary(report)).containsExactly("DEGRADED supply_failed leaf02", "DEGRADED fan_failed leaf02");
        assertThat(report.findings())
                .extracting(each -> each.text())
                .containsExactly("Power supply 1 gives no power.", "The fan of power supply 0 has failed.");
        assertThat(report.hostsToDrain()).isEmpty();
    }

    @Test
    void aClockThatIsSetBackDoesNotTurnAFewErrorsIntoAHighRate() {
        port.add(Counters.SYMBOL_ERRORS, 12);
        assertThat(summary(watch.after(Duration.ofMinutes(5))))
                .containsExactly("DEGRADED physical_errors " + HOST_LINK);

        rig.time.stepWallClock(Duration.ofHours(-1));
        assertThat(watch.poll().hostsToDrain()).isEmpty();
    }

    @Test
    void aFindingThatGetsWorseKeepsItsFirstTime() {
        watch.flap(port, 1);
        Instant first = watch.poll().time();
        watch.flap(port, 2);

        assertThat(watch.poll().links().getFirst().findings())
                .extracting(Finding::kind, Finding::since)
                .containsExactly(tuple(FindingKind.FLAPPING, first));
        assertThat(watch.events).extracting(Event::kind).containsExactly("link_fell", "flapping", "link_fell_cleared");
    }

    @Test
    void anEndedFindingIsCalledResolvedOnlyIfItsSubjectIsWell() {
        SimDevice spine = rig.fabric.device("spine03");
        spine.unresponsiveTo = SimDevice.Unresponsive.PERFORMANCE;
        port.trainTo(new LinkRate(1, LinkSpeed.NDR));
        watch.poll();
        watch.poll();
        spine.unresponsiveTo = SimDevice.Unresponsive.NONE;
        rig.fabric.unplug(port);
        watch.poll();

        assertThat(watch.events)
                .filteredOn(event -> event.kind().endsWith("_cleared"))
                .extracting(Event::text)
                .containsExactlyInAnyOrder(
                        "Resolved: spine03 responds again.", HOST_LINK + ": the finding narrow has ended.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"symbol_error=5", "SymbolErrorCounter=5", "5"})
    void aThresholdAppliesByEitherName(String rule) {
        watch.thresholds(rule);
        port.add(Counters.SYMBOL_ERRORS, 5);

        LinkReport report = watch.poll();

        assertThat(summary(report)).containsExactly("UNHEALTHY threshold " + HOST_LINK);
        assertThat(report.links().getFirst().findings().getFirst().text())
                .contains("increased more than threshold (1000000 -> 1000005, threshold=5)");
        assertThat(report.hostsToDrain()).containsExactly("node011");
    }

    @Test
    void aThresholdDoesNotDrainAHostForItsReboot() {
        watch.thresholds("1");
        watch.reboot(port.farEnd().device);

        assertThat(summary(watch.poll())).isEmpty();
    }

    @Test
    void clearedCountersAreToldOnceAndAreNoFault() {
        port.clearCounters();
        assertThat(watch.poll().notes()).singleElement().asString().contains("leaf02 port 3", "cleared");
        port.clearCounters();

        assertThat(watch.after(Duration.ofSeconds(1)).health()).isEqualTo(Health.HEALTHY);
        assertThat(watch.events).extracting(Event::kind).containsExactly("counters_reset");
        assertThat(watch.after(Duration.ofMinutes(10)).notes()).isEmpty();
    }

    @Test
    void theLinksOfAnUnresponsiveSwitchAreUnknownAfterThreeSweepsAndRaiseNoLevel() {
        port.device.unresponsiveTo = SimDevice.Unresponsive.PERFORMANCE;
        watch.poll();
        assertThat(watch.poll().totals().unknown()).isZero();

        LinkReport report = watch.poll();

        assertThat(report.totals().unknown()).isEqualTo(port.device.ports.size());
        assertThat(report.health()).isEqualTo(Health.DEGRADED);
        assertThat(report.forHosts(List.of("node011"))
                        .links()
                        .getFirst()
                        .findings()
                        .getFirst()
                        .text())
                .contains("leaf02 port 3", "not been read");
        assertThat(watch.events).extracting(Event::kind).containsExactly("silent");
    }

    @Test
    void switchesThatAreNotCollectedMakeTheReportUnknownWhateverElseIsDegraded() {
        var blind = new JudgedFabric(new SimRig(32));
        blind.rig.scope = new SweepScope(
                Map.of(
                        NodeKind.SWITCH,
                        Set.of(CounterGroup.ERROR_DETAILS),
                        NodeKind.ADAPTER,
                        Set.of(CounterGroup.BASE)),
                Shard.WHOLE);
        blind.rig.port("leaf02", 3).trainTo(new LinkRate(1, LinkSpeed.NDR));

        LinkReport report = blind.poll();

        assertThat(report.health()).isEqualTo(Health.UNKNOWN);
        assertThat(report.totals().unknown()).isEqualTo(63);
        assertThat(report.forHosts(List.of("node001"))
                        .links()
                        .getFirst()
                        .findings()
                        .getFirst()
                        .text())
                .isEqualTo("The counters of leaf01 port 1 have never been read.");
    }

    @Test
    void aShortLookThatReadAnEndOnlyOnceDoesNotCallItsLinkHealthy() {
        var rig = new SimRig(3);
        SimDevice host = rig.fabric.device("node002 mlx5_0");
        host.port(1).raise(Counters.SYMBOL_ERRORS, 1000);
        host.unresponsiveTo = SimDevice.Unresponsive.PERFORMANCE;
        FabricSnapshot first = rig.sweep();
        FabricState state = LinkJudge.judge(HealthRules.DEFAULT, FabricState.BLANK, Observation.of(first))
                .state();
        host.unresponsiveTo = SimDevice.Unresponsive.NONE;
        rig.time.advance(Duration.ofMinutes(1));
        rig.source().reload();

        LinkReport report = LinkJudge.judge(HealthRules.DEFAULT, state, rig.observe(), first)
                .result();

        assertThat(report.health()).isEqualTo(Health.UNKNOWN);
        assertThat(report.links())
                .filteredOn(link -> link.health() != Health.HEALTHY)
                .singleElement()
                .satisfies(link ->
                        assertThat(link.findings().getFirst().text()).contains("node002", "not read in enough sweeps"));
    }

    @Test
    void adaptersThatFlagsLeaveOutAreMentionedOnce() {
        var partial = new JudgedFabric(new SimRig(32));
        partial.rig.scope = new SweepScope(Map.of(NodeKind.SWITCH, Set.of(CounterGroup.BASE)), Shard.WHOLE);

        LinkReport report = partial.poll();

        assertThat(report.health()).isEqualTo(Health.HEALTHY);
        assertThat(report.notes()).singleElement().asString().contains("--collector.hca", "32 links");
    }

    @Test
    void aFailedPowerSupplyStaysAFindingWhileItsSwitchIsNotRead() {
        var hardware = new SwitchHardware(
                SwitchHardware.Identity.UNKNOWN,
                null,
                null,
                List.of(new SwitchHardware.PowerSupply(0, "ERROR", "", "", null)),
                "",
                Map.of());
        var entry = new HardwareSurvey.Entry(
                port.device.guid, "leaf02", rig.time.instant(), Attempt.ok(Duration.ZERO), hardware);
        watch.judge(rig.observe().with(new HardwareSurvey(rig.time.instant(), Duration.ZERO, List.of(entry))));
        var asking =
                new SourceStatus(HardwareSurvey.SOURCE, Attempt.timedOut(Duration.ZERO, "no reading yet"), 0, null);

        assertThat(summary(watch.judge(new Observation(
                        rig.time.instant(),
                        false,
                        List.of(asking),
                        rig.observe().parts()))))
                .containsExactly("DEGRADED supply_failed leaf02");
        assertThat(summary(watch.poll())).isEmpty();
    }

    @Test
    void aFailedPowerSupplyStaysFailedUntilItsSwitchSaysThatItIsWell() {
        var first = new SwitchHardware.PowerSupply(0, "OK", "OK", "OK", null);
        withPowerSupplies(first, new SwitchHardware.PowerSupply(1, "ERROR", "ERROR", "", null));

        assertThat(withPowerSupplies(first).findings())
                .extracting(each -> each.text())
                .containsExactly("Power supply 1 has failed.");
        assertThat(withPowerSupplies(first, new SwitchHardware.PowerSupply(1, "OK", "OK", "OK", null))
                        .findings())
                .isEmpty();
    }

    private LinkReport withPowerSupplies(SwitchHardware.PowerSupply... all) {
        Instant now = rig.time.instant();
        var hardware = new SwitchHardware(SwitchHardware.Identity.UNKNOWN, null, null, List.of(all), "OK", Map.of());
        var entry = new HardwareSurvey.Entry(port.device.guid, "leaf02", now, Attempt.ok(Duration.ZERO), hardware);
        var source = new SourceStatus(HardwareSurvey.SOURCE, Attempt.ok(Duration.ZERO), 0, Duration.ZERO);
        return watch.judge(
                new Observation(now, false, List.of(source), rig.observe().parts())
                        .with(new HardwareSurvey(now, Duration.ZERO, List.of(entry))));
    }
}
