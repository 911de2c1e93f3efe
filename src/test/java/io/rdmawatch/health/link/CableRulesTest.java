package io.rdmawatch.health.link;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.sim.fabric.SimFirmware;
import io.rdmawatch.sim.fabric.SimModule;
import io.rdmawatch.source.fabric.registers.CableReader;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** At 4x NDR, 125 minutes have 3.19e15 bits. */
class CableRulesTest extends CableFixture {

    @Test
    void aHealthyFabricHasNoFindingHoweverHighItsRawBer() throws Exception {
        IntStream.range(0, 4).forEach(lane -> hostPort.receiver().setRawBer(lane, 1e-4));

        assertThat(JudgedFabric.summary(watched.rounds(30))).isEmpty();
        assertThat(watched.inventory().cables().getFirst().id())
                .isEqualTo(watched.link(hostPort).id());
    }

    @ParameterizedTest
    @CsvSource({
        "NDR, 14, 15, HEALTHY",
        "NDR, 14, 16, DEGRADED",
        "NDR, 14, 31, DEGRADED",
        "NDR, 14, 32, UNHEALTHY",
        "HDR, 14, 1500, HEALTHY",
        "HDR, 14, 1700, UNHEALTHY"
    })
    void symbolErrorsAreHeldToWhatTheWholeWindowAllows(LinkSpeed speed, int fec, long errors, Health health)
            throws Exception {
        watched.restart(true);
        train(speed, fec);
        watched.rounds(1);
        hostPort.add(Counters.SYMBOL_ERRORS, errors);
        watched.rounds(1);

        assertThat(healthOf(FindingKind.HIGH_BER)).isEqualTo(health);
    }

    @ParameterizedTest
    @CsvSource({
        "NDR, 14, 4e-12, HEALTHY", "NDR, 14, 6e-12, DEGRADED", "NDR, 14, 2e-11, UNHEALTHY",
        "NDR, 7, 4e-15, HEALTHY", "NDR, 7, 7e-15, DEGRADED", "NDR, 7, 2e-14, UNHEALTHY",
        "NDR, 99, 1e-9, HEALTHY", "HDR, 14, 1e-9, HEALTHY"
    })
    void theEffectiveLimitFollowsTheFecAndNoneIsMadeUp(LinkSpeed speed, int fec, double ber, Health health)
            throws Exception {
        watched.restart(true);
        train(speed, fec);
        hostPort.receiver().setEffectiveBer(ber);
        watched.rounds(27);

        assertThat(healthOf(FindingKind.HIGH_BER)).isEqualTo(health);
    }

    @Test
    void aRateJustPastTheLimitIsNoFindingUntilThereHasBeenTimeToMeasureIt() throws Exception {
        hostPort.receiver().setEffectiveBer(1e-11);
        watched.rounds(13);
        assertThat(watched.link(hostPort).findings()).isEmpty();
        watched.rounds(1);

        assertThat(watched.finding(hostPort, FindingKind.HIGH_BER).text())
                .startsWith("node004 mlx5_0 port 1: effective BER 1.0e-11, from 16,57")
                .contains("The limit of 5.0e-12 allows 15,937");
    }

    @Test
    void withoutTheFlagRegisterDataDrainsNobody() throws Exception {
        hostPort.receiver().setEffectiveBer(1e-6);
        hostPort.receiver().module.celsius = 95;
        LinkReport report = watched.rounds(2);

        assertThat(watched.link(hostPort).findings())
                .hasSize(2)
                .extracting(Finding::health)
                .containsOnly(Health.DEGRADED);
        assertThat(report.hostsToDrain()).isEmpty();
        watched.restart(true);
        assertThat(watched.rounds(2).hostsToDrain()).containsExactly("node004");
    }

    @Test
    void errorsLeaveTheWindowAfter125Minutes() throws Exception {
        burst();
        watched.rounds(24);
        assertThat(healthOf(FindingKind.HIGH_BER)).isEqualTo(Health.DEGRADED);
        watched.rounds(2);

        assertThat(watched.link(hostPort).findings()).isEmpty();
        assertThat(watched.events).extracting(Event::kind).containsExactly("high_ber", "high_ber_cleared");
    }

    @Test
    void errorsFromBeforeTheWatchAndAcrossAClearDoNotCount() throws Exception {
        hostPort.add(Counters.SYMBOL_ERRORS, 1_000_000);
        watched.rounds(2);
        hostPort.clearCounters();
        hostPort.add(Counters.SYMBOL_ERRORS, 2_000_000);
        watched.rounds(2);

        assertThat(healthOf(FindingKind.HIGH_BER)).isEqualTo(Health.HEALTHY);
    }

    @Test
    void theErrorsOfRetrainingDoNotCountEvenIfNoSweepHasSeenTheLinkDown() throws Exception {
        var reader = new CableReader(watched.registers, Duration.ZERO);
        FabricSnapshot sweep = rig.sweep();
        reader.read(sweep);
        rig.time.advance(Duration.ofMinutes(5));
        watched.flap(hostPort, 1);
        hostPort.add(Counters.SYMBOL_ERRORS, 60_000);

        assertThat(reader.read(sweep).port(hostPort.id()).orElseThrow().errors().errors())
                .isEmpty();
    }

    @Test
    void aFindingOutlastsARestartUntilTheLinkHasBeenMeasuredForLongEnough() throws Exception {
        burst();
        watched.restart(false);
        watched.sweepOnly();
        assertThat(watched.finding(hostPort, FindingKind.HIGH_BER).text()).startsWith("When last measured: node004");
        watched.rounds(25);
        assertThat(watched.finding(hostPort, FindingKind.HIGH_BER).text()).containsOnlyOnce("When last measured");
        watched.rounds(2);

        assertThat(watched.events).extracting(Event::kind).containsExactly("high_ber", "high_ber_cleared");
    }

    @Test
    void aFindingOutlastsADeviceThatStopsRespondingAndALinkDown() throws Exception {
        hostPort.receiver().module.celsius = 95;
        watched.rounds(1);
        watched.flap(hostPort, 1);
        watched.sweepOnly();
        hostPort.device.firmware().support = SimFirmware.Support.UNRESPONSIVE;
        watched.rounds(2);

        assertThat(watched.finding(hostPort, FindingKind.MODULE_ALARM).text()).startsWith("When last measured");
        assertThat(watched.events).extracting(Event::kind).doesNotContain("module_alarm_cleared");
    }

    static Stream<Arguments> alarms() {
        return Stream.of(
                alarm(
                        module -> module.celsius = 80.5,
                        "temperature 80.5 C, above its alarm limit of 80.0 C",
                        "Check the airflow"),
                alarm(
                        module -> module.celsius = -11,
                        "temperature -11.0 C, below its alarm limit of -10.0 C",
                        "replace module HOST"),
                alarm(module -> module.voltage = 30_000, "supply voltage 3.00 V, below", "Replace module HOST"),
                alarm(
                        module -> module.receiveMicrowatts[3] = 0,
                        "receive power -40.0 dBm on lane 3, below",
                        "Clean the fibre's connectors, first at module HOST"),
                alarm(
                        module -> module.receiveMicrowatts[0] = 4000,
                        "receive power 6.0 dBm on lane 0, above",
                        "Too much light arrives. Check that module TWIN"),
                alarm(
                        module -> module.transmitMicrowatts[1] = 100,
                        "transmit power -10.0 dBm on lane 1, below",
                        "Replace module HOST"),
                alarm(module -> module.bias[2] = 6500, "bias current 13.0 mA on lane 2, above", "Replace module HOST"));
    }

    @ParameterizedTest
    @MethodSource("alarms")
    void aModuleOutsideItsOwnLimitsIsNamed(Consumer<SimModule> fault, String text, String action) throws Exception {
        fault.accept(hostPort.receiver().module);
        watched.rounds(1);
        Finding finding = watched.finding(hostPort, FindingKind.MODULE_ALARM);

        assertThat(finding.text()).startsWith("node004 mlx5_0 port 1: module HOST (SIM-400G-SR4) reports " + text);
        assertThat(finding.action()).contains(action);
    }

    @Test
    void aValueAtItsLimitUnusedLanesAndAModuleWithoutLimitsRaiseNoAlarm() throws Exception {
        hostPort.receiver().module.celsius = 80;
        Arrays.fill(hostPort.receiver().module.receiveMicrowatts, 4, 8, 0);
        Arrays.fill(switchPort.receiver().module.limits, 0);

        assertThat(JudgedFabric.summary(watched.rounds(2))).isEmpty();
    }

    @Test
    void theLanesOfALinkThatIsDownOrNarrowAreNotJudged() throws Exception {
        Arrays.fill(switchPort.receiver().module.receiveMicrowatts, 6, 8, 0);
        switchPort.trainTo(new LinkRate(2, LinkSpeed.NDR));
        watched.rounds(2);
        assertThat(healthOf(FindingKind.MODULE_ALARM)).isEqualTo(Health.HEALTHY);
        rig.fabric.unplug(switchPort);
        watched.rounds(2);

        assertThat(healthOf(FindingKind.MODULE_ALARM)).isEqualTo(Health.HEALTHY);
    }

    @ParameterizedTest
    @CsvSource({"1, 2.2, 1.1e-7, DEGRADED", "1, 1.8, 1e-5, HEALTHY", "1, 6, 0.9e-7, HEALTHY", "2, 6, 1e-5, HEALTHY"})
    void aWeakLaneHasBothLessLightAndMoreErrorsAndNeverDrains(
            int darkLane, double decibels, double rawBer, Health health) throws Exception {
        watched.restart(true);
        Arrays.fill(hostPort.receiver().module.receiveMicrowatts, 1000);
        IntStream.range(0, 4).forEach(lane -> hostPort.receiver().setRawBer(lane, 1e-8));
        hostPort.receiver().soil(darkLane, decibels, 1e-8);
        hostPort.receiver().setRawBer(1, rawBer);
        watched.rounds(2);

        assertThat(healthOf(FindingKind.WEAK_LANE)).isEqualTo(health);
    }

    @Test
    void aDirtyLaneOfATwinModuleIsHeldAgainstItsOwnPortAlone() throws Exception {
        switchPort.receiver().soil(1, 5, 1e-5);

        assertThat(JudgedFabric.summary(watched.rounds(2)))
                .containsExactly("DEGRADED weak_lane node004 mlx5_0 port 1 <-> leaf01 port 4");
        assertThat(watched.finding(hostPort, FindingKind.WEAK_LANE).text())
                .startsWith("leaf01 port 4: lane 1 receives");
    }

    private void burst() throws Exception {
        watched.rounds(1);
        hostPort.receiver().setEffectiveBer(1e-9);
        watched.rounds(1);
        hostPort.receiver().setEffectiveBer(0);
    }

    private void train(LinkSpeed speed, int fec) {
        hostPort.trainTo(new LinkRate(4, speed));
        hostPort.receiver().fec = fec;
    }

    private Health healthOf(FindingKind kind) {
        return watched.link(switchPort).findings().stream()
                .filter(finding -> finding.kind().equals(kind))
                .map(Finding::health)
                .findFirst()
                .orElse(Health.HEALTHY);
    }

    private static Arguments alarm(Consumer<SimModule> fault, String text, String action) {
        return Arguments.of(fault, text, action);
    }
}
