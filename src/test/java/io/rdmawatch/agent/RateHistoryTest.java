package io.rdmawatch.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.Attempt;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterCatalogue;
import io.rdmawatch.model.host.DeviceIdentity;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.Machine;
import io.rdmawatch.model.host.PciFunction;
import io.rdmawatch.model.host.PcieLink;
import io.rdmawatch.model.host.PortAddress;
import io.rdmawatch.model.host.PortRates;
import io.rdmawatch.model.host.PortRates.Measure;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RateHistoryTest {
    private static final Instant START = Instant.parse("2026-03-01T12:00:00Z");
    private static final String PORT = "mlx5_0/1";

    private final RateHistory hour = new RateHistory(Duration.ofSeconds(10));

    @Test
    void ratesAreRealBytesAndErrorsPerSecond() {
        read(0, 1000, 5);
        read(10, 3500, 25);
        PortRates point = hour.points().getLast();
        assertThat(point.of(PORT, Measure.SENT_BYTES)).isEqualTo(1000);
        assertThat(point.of(PORT, Measure.LINK_ERRORS)).isEqualTo(2);
        assertThat(point.total(Measure.SENT_BYTES)).isEqualTo(1000);
        assertThat(point.total(Measure.RECEIVED_BYTES)).as("no such counter").isNaN();
    }

    @Test
    void aCounterThatWasResetOrIsFullGivesAGapAndNotAZero() {
        read(0, 1000, 65_535);
        read(10, 7, 65_535);
        assertThat(hour.points().getLast().of(PORT, Measure.SENT_BYTES)).isNaN();
        assertThat(hour.points().getLast().of(PORT, Measure.LINK_ERRORS)).isNaN();
    }

    @Test
    void aMinuteWithoutReadingsIsAGapAndNotAMean() {
        read(0, 0, 0);
        read(60, 6000, 0);
        read(70, 7000, 0);
        assertThat(hour.points())
                .extracting(point -> point.of(PORT, Measure.SENT_BYTES))
                .containsExactly(Float.NaN, 400f);
    }

    @Test
    void noErrorsAreNotKnownWhileOneErrorCounterIsUnreadable() {
        read(0, 0, 0);
        read(10, 0, 0, Set.of(counter("link_downed")));
        assertThat(hour.points().getLast().of(PORT, Measure.LINK_ERRORS)).isNaN();
    }

    @Test
    void itKeepsOneHourAndNoMorePointsHoweverOftenTheHostIsRead() {
        IntStream.range(0, 7200).forEach(second -> read(second, second, 0));
        List<PortRates> points = hour.points();
        assertThat(points).hasSizeBetween(360, 481);
        assertThat(Duration.between(points.getFirst().time(), points.getLast().time()))
                .isBetween(Duration.ofMinutes(59), Duration.ofHours(1));
        assertThat(points.getFirst().ports()).isSameAs(points.getLast().ports());
    }

    @Test
    void timesKeepRisingWhenTheClockIsSetBack() {
        IntStream.of(0, 10, 20, 30, 15, 25).forEach(second -> read(second, 0, 0));
        assertThat(hour.points())
                .extracting(PortRates::time)
                .containsExactly(START.plusSeconds(10), START.plusSeconds(25));
    }

    private void read(int second, long wordsSent, long symbolErrors) {
        read(second, wordsSent, symbolErrors, Set.of());
    }

    private void read(int second, long wordsSent, long symbolErrors, Set<Counter> unreadable) {
        var counters = new HostCounters(
                Map.of(counter("port_xmit_data"), wordsSent, counter("symbol_error"), symbolErrors), unreadable);
        var port =
                new HostPort(1, PortAddress.UNKNOWN, OptionalInt.of(4), OptionalInt.of(5), Optional.empty(), counters);
        Attempt ok = Attempt.ok(Duration.ZERO);
        var device = new HostDevice(
                "mlx5_0",
                DeviceIdentity.UNKNOWN,
                false,
                PcieLink.UNKNOWN,
                PciFunction.UNKNOWN,
                List.of(port),
                HostCounters.NONE,
                ok,
                List.of(),
                0);
        hour.add(new HostSnapshot(START.plusSeconds(second), Machine.UNKNOWN, List.of(device), List.of(), ok));
    }

    private static Counter counter(String file) {
        return CounterCatalogue.onHosts().stream()
                .filter(row -> row.path().equals("counters/" + file))
                .findFirst()
                .orElseThrow();
    }
}
