package io.rdmawatch.source.fabric.sweep;

import static io.rdmawatch.testing.SimRig.attempt;
import static io.rdmawatch.testing.SimRig.failed;
import static io.rdmawatch.testing.SimRig.value;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.source.mad.Attribute;
import io.rdmawatch.source.mad.MadLimits;
import io.rdmawatch.source.mad.ManagementClass;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Route;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.SlowWire;
import io.rdmawatch.testing.Tap;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class EarlyRetryTest {
    private static final Duration THREE_TIMEOUTS = MadLimits.DEFAULT.timeout().multipliedBy(3);

    private final SimRig rig = new SimRig(96);
    private final Tap tap = new Tap(rig);
    private final SlowWire wire = new SlowWire(rig);
    private final SimPort host = rig.port("node009 mlx5_0", 1);
    private final Random random = new Random(1);

    @ParameterizedTest
    @EnumSource(names = {"PORT_COUNTERS_EXTENDED", "NODE_INFO"})
    void aLostMadToAQuickDeviceCostsMilliseconds(Attribute attribute) {
        rig.sweep();
        var lost = new AtomicBoolean();
        wire.delay = query -> isTo(host.device, query) && query.attribute() == attribute && !lost.getAndSet(true)
                ? SlowWire.LOST
                : Duration.ZERO;

        FabricSnapshot snapshot = rig.sweep();

        assertThat(lost).isTrue();
        assertThat(failed(snapshot)).isEmpty();
        assertThat(snapshot.took()).isLessThan(Duration.ofMillis(10));
    }

    @Test
    void aLossyFabricIsReadWholeAndMostSweepsWaitForNoTimeout() {
        wire.delay = _ -> random.nextInt(100) == 0 ? SlowWire.LOST : Duration.ZERO;
        rig.sweep();

        List<FabricSnapshot> sweeps = Stream.generate(rig::sweep).limit(50).toList();

        assertThat(sweeps).allMatch(sweep -> failed(sweep).isEmpty());
        assertThat(sweeps).filteredOn(sweep -> sweep.took().toMillis() > 20).hasSizeLessThan(3);
    }

    @Test
    void aFabricStaysLossyWhileThousandsOfRepliesOvertakeItsRetries() {
        var large = new SimRig(1536);
        large.loss = 0.01;
        large.sweep();

        assertThat(Stream.generate(large::sweep).limit(20).map(FabricSnapshot::took))
                .filteredOn(took -> took.toMillis() > 100)
                .hasSizeLessThan(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {900, 1900, 2100, 5000, 30_000, 190_000})
    void aSlowDeviceIsAskedOnce(int micros) {
        wire.delay = query -> SweepTest.isAbout(query, host) ? Duration.ofNanos(micros * 1000L) : Duration.ZERO;

        assertThat(madsToHostIn(5)).isEqualTo(5);
    }

    @Test
    void aDeviceThatTurnsSlowHasItsLateReplyAcceptedAndIsAskedTwiceOnlyOnce() {
        rig.sweep();
        host.add(Counters.SYMBOL_ERRORS, 7);
        Iterator<Duration> delays =
                List.of(Duration.ofMillis(150), SlowWire.LOST).iterator();
        wire.delay = query -> SweepTest.isAbout(query, host) ? delays.next() : Duration.ZERO;

        FabricSnapshot snapshot = rig.sweep();

        assertThat(value(snapshot, host, Counters.SYMBOL_ERRORS)).hasValue(7);
        assertThat(snapshot.took()).isLessThan(Duration.ofMillis(160));
        wire.delay = query ->
                SweepTest.isAbout(query, host) && random.nextBoolean() ? Duration.ofMillis(150) : Duration.ZERO;
        assertThat(madsToHostIn(20)).isEqualTo(20);
    }

    @Test
    void aQuickDeviceThatStopsRespondingHasThreeTriesAndTheFullTime() {
        rig.sweep();
        tap.sent.clear();
        wire.delay = query -> SweepTest.isAbout(query, host) ? SlowWire.LOST : Duration.ZERO;

        Attempt attempt = attempt(rig.sweep(), host.device);

        assertThat(attempt.isTimedOut()).isTrue();
        assertThat(attempt.took()).isGreaterThanOrEqualTo(THREE_TIMEOUTS);
        assertThat(tap.sent).filteredOn(query -> SweepTest.isAbout(query, host)).hasSize(3);
    }

    @Test
    void aFabricThatDropsEverythingForAMomentLosesNoCounter() {
        rig.sweep();
        long end = rig.time.nanos() + Duration.ofMillis(350).toNanos();
        wire.delay = _ -> rig.time.nanos() < end ? SlowWire.LOST : Duration.ZERO;

        assertThat(failed(rig.sweep())).isEmpty();
    }

    @Test
    void earlyRetriesStayWithinTheWindowsAndTwoForADevice() {
        rig.sweep();
        wire.maxUnderWay.clear();
        long start = rig.time.nanos();
        // Half of the devices stall at once, and respond in order.
        wire.delay = query ->
                query.route() instanceof Route.ByLid to && to.lid() % 2 == 0 && rig.time.nanos() - start > 200_000
                        ? Duration.ofMillis(20)
                        : Duration.ZERO;

        FabricSnapshot snapshot = rig.sweep();

        assertThat(failed(snapshot)).isEmpty();
        assertThat(wire.maxUnderWay.remove(ManagementClass.SUBNET)).isEqualTo(4);
        assertThat(wire.maxUnderWay.remove(ManagementClass.PERFORMANCE)).isLessThanOrEqualTo(64);
        assertThat(Collections.max(wire.maxUnderWay.values())).isEqualTo(2);
    }

    @Test
    void aPauseOfThisProcessIsNoLoss() {
        rig.sweep();
        OptionalLong usual = rig.sweep().madsSent();
        tap.onSend = query -> {
            rig.time.advance(Duration.ofMillis(random.nextInt(50) == 0 ? 30 : 0));
            return query;
        };

        assertThat(rig.sweep().madsSent()).isEqualTo(usual);
    }

    @Test
    void aDeviceIsLeftOutAfterItsSecondMissAndNotItsFirst() {
        wire.delay = query -> SweepTest.isAbout(query, host) ? SlowWire.LOST : Duration.ZERO;

        assertThat(List.of(madsToHostIn(1), madsToHostIn(1), madsToHostIn(1))).containsExactly(3L, 3L, 0L);
    }

    private long madsToHostIn(int sweeps) {
        tap.sent.clear();
        for (int sweep = 0; sweep < sweeps; sweep++) {
            rig.sweep();
        }
        return tap.sent.stream().filter(query -> SweepTest.isAbout(query, host)).count();
    }

    private static boolean isTo(SimDevice device, Query query) {
        return query.route().equals(new Route.ByLid(device.lid()));
    }
}
