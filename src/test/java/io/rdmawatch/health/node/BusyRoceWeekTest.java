package io.rdmawatch.health.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.Symptom;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.Machine;
import io.rdmawatch.source.host.InterfaceSource;
import io.rdmawatch.testing.FakeNetdevs;
import io.rdmawatch.testing.MovingClock;
import io.rdmawatch.testing.SysfsTree;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A seeded week of a healthy RoCE node whose jobs congest the network, polled every 15 s. */
class BusyRoceWeekTest {
    private static final int POLLS_A_WEEK = 7 * 24 * 240;

    /** The most in a second under ordinary load. Each is reached in bursts of up to 30 s, between which there is a tenth of it. */
    private static final Map<String, Long> PEAKS = Map.ofEntries(
            Map.entry("rx_prio3_pause_duration", 600_000L),
            Map.entry("tx_prio3_pause_duration", 250_000L),
            Map.entry("rx_prio3_pause", 100_000L),
            Map.entry("tx_prio3_pause", 50_000L),
            Map.entry("np_ecn_marked_roce_packets", 800_000L),
            Map.entry("np_cnp_sent", 250_000L),
            Map.entry("rp_cnp_handled", 250_000L),
            Map.entry("out_of_sequence", 100L),
            Map.entry("packet_seq_err", 100L),
            Map.entry("roce_adp_retrans", 1000L),
            Map.entry("roce_slow_restart", 1000L),
            Map.entry("local_ack_timeout_err", 2L),
            Map.entry("rx_prio0_discards", 5000L),
            Map.entry("rx_discards_phy", 5000L),
            Map.entry("out_of_buffer", 100_000L),
            Map.entry("rx_corrected_bits_phy", 10_000_000L),
            Map.entry("outbound_pci_stalled_wr_events", 1L),
            Map.entry("port_rcv_data", 6_000_000_000L));

    private final SplittableRandom random = new SplittableRandom(21);

    @Test
    void itRaisesNoAlarmEvenWhereStatisticsMayDrain(@TempDir Path folder) {
        var tree = new SysfsTree(folder);
        var kernel = new FakeNetdevs(tree);
        for (int i = 0; i < 2; i++) {
            kernel.on(tree.roce("rail" + i), "mlx5").cabledTo("leaf" + i, "swp1");
        }
        HostSnapshot model;
        try (InterfaceSource source = kernel.source(new MovingClock())) {
            model = source.read();
        }
        var rules = new HealthRules(
                Thresholds.NONE.withNetdevDrains(true), OptionalInt.empty(), 0, Duration.ofMinutes(10), _ -> true);
        HostDevice busy = model.devices().getFirst();
        HostPort port = busy.ports().getFirst();
        var values = new LinkedHashMap<>(port.counters().values());
        assertThat(values.keySet()).extracting(Counter::file).containsAll(PEAKS.keySet());
        values.keySet()
                .removeIf(counter -> !PEAKS.containsKey(counter.file())
                        && !counter.isLinkError()
                        && counter.symptom() != Symptom.BAD_FRAME);
        HostDevice idle = with(model.devices().getLast(), Map.of());
        NodeState state = NodeState.BLANK;
        Duration elapsed = Duration.ZERO;
        int bursts = 0;
        for (int poll = 0, burstEnds = -9; poll < POLLS_A_WEEK; poll++) {
            if (poll > burstEnds + 4 && random.nextInt(4) == 0) {
                burstEnds = poll + random.nextInt(1, 3);
                bursts++;
            }
            double load = poll < burstEnds ? 1 : 0.1;
            boolean stray = poll % 60 == 0;
            values.replaceAll((counter, value) -> (value + increase(counter, load, stray)) & counter.maxValue());
            elapsed = elapsed.plus(JudgedNode.POLL).plusMillis(random.nextInt(-50, 50));
            var machine = new Machine("node001", "", "boot", Optional.of(elapsed.plusDays(1)));
            var host = new HostSnapshot(
                    model.takenAt().plus(elapsed),
                    machine,
                    List.of(with(busy, values), idle),
                    List.of(),
                    model.attempt());
            state = NodeJudge.judge(rules, state, Observation.of(host)).state();
            assertThat(state.verdict().findings()).isEmpty();
        }
        assertThat(bursts).isGreaterThan(1000);
    }

    /** Four times an hour, a block is not corrected, and damages a frame. */
    private long increase(Counter counter, double load, boolean stray) {
        boolean damage = counter.file().equals("rx_pcs_symbol_err_phy") || counter.symptom() == Symptom.BAD_FRAME;
        return damage && stray
                ? 1
                : (long) (15 * load * random.nextDouble(0.5, 1) * PEAKS.getOrDefault(counter.file(), 0L));
    }

    private static HostDevice with(HostDevice device, Map<Counter, Long> values) {
        HostPort port = device.ports().getFirst();
        return device.withPorts(List.of(new HostPort(
                1,
                port.address(),
                port.stateId(),
                port.physicalStateId(),
                port.rate(),
                new HostCounters(values, Set.of()),
                port.netdev(),
                port.network())));
    }
}
