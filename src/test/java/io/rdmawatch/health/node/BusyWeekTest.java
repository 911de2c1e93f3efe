package io.rdmawatch.health.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Limit;
import io.rdmawatch.health.SignalRules;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.counter.Counter;
import io.rdmawatch.model.counter.CounterClass;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.HostCounters;
import io.rdmawatch.model.host.HostDevice;
import io.rdmawatch.model.host.HostPort;
import io.rdmawatch.model.host.HostSnapshot;
import io.rdmawatch.model.host.Machine;
import io.rdmawatch.store.SavedState;
import io.rdmawatch.store.StateFile;
import io.rdmawatch.store.StateFolder;
import io.rdmawatch.testing.SysfsTree;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A seeded week of a healthy node that is busy and congested, and faults injected in the same noise. */
class BusyWeekTest {
    private static final int POLLS_AN_HOUR = 240;
    private static final int POLLS_A_WEEK = 7 * 24 * POLLS_AN_HOUR;
    private static final HealthRules ALL_RAILS = HealthRules.DEFAULT.withRails(Pattern.compile("ib|roce|efa"));

    private final SplittableRandom random = new SplittableRandom(4);
    private final Map<String, Map<Counter, Long>> counters = new LinkedHashMap<>();
    private HostSnapshot model;
    private NodeState memory = NodeState.BLANK;
    private Instant now = Instant.parse("2026-03-30T00:00:00Z");
    private Duration uptime = Duration.ofDays(30);
    private int boots;
    private int wraps;

    @TempDir
    Path folder;

    @BeforeEach
    void build() {
        var tree = new SysfsTree(folder);
        tree.infiniBand("ib").counter("symbol_error", 4000).counter("link_downed", 17);
        tree.roce("roce");
        tree.efa("efa");
        model = tree.read();
        model.devices()
                .forEach(device -> counters.put(
                        device.name(),
                        new LinkedHashMap<>(device.ports().getFirst().counters().values())));
    }

    @Test
    void aHealthyWeekRaisesNoAlarm() throws IOException {
        var file = new StateFolder(folder);
        for (int poll = 0; poll < POLLS_A_WEEK; poll++) {
            if (poll == POLLS_A_WEEK / 2) {
                reboot();
            } else if (poll % 9000 == 8999) {
                counters.get("ib").replaceAll((_, _) -> 0L);
            } else if (random.nextInt(2000) == 0) {
                new StateFile(file).write(new SavedState(memory, List.of(), Duration.ZERO));
                NodeState restored =
                        new StateFile(file).readIfChanged().orElseThrow().state();
                assertThat(restored).isEqualTo(memory);
                memory = restored;
                now = now.plusSeconds(random.nextInt(-7200, 7200));
            }
            if (poll % (POLLS_AN_HOUR / 4) == 0) {
                add("ib", "symbol_error", random.nextInt(3));
            }
            assertThat(poll().findings()).isEmpty();
        }
        assertThat(wraps).isGreaterThan(100);
    }

    @ParameterizedTest
    @CsvSource({
        "ib, symbol_error, 1, 10, DEGRADED",
        "ib, symbol_error, 100, 3, UNHEALTHY",
        "roce, port_rcv_errors, 100, 3, UNHEALTHY",
        "ib, link_error_recovery, 2, 5, DEGRADED",
        "ib, link_downed, 1, 1, DEGRADED",
        "ib, link_downed, 1, 3, UNHEALTHY",
        "ib, local_link_integrity_errors, 1, 1, UNHEALTHY",
        "ib, excessive_buffer_overrun_errors, 1, 1, UNHEALTHY",
        "efa, rx_drops, 40, 3, DEGRADED",
        "efa, rdma_read_wr_err, 40, 3, DEGRADED",
        "efa, rdma_write_wr_err, 40, 3, DEGRADED",
        "efa, retrans_timeout_events, 40, 3, DEGRADED",
        "efa, unresponsive_remote_events, 40, 3, DEGRADED",
        "efa, impaired_remote_conn_events, 40, 3, DEGRADED"
    })
    void anInjectedFaultIsNamedInThePollInWhichItPassesItsLimit(
            String device, String counter, int eachPoll, int polls, Health expected) {
        for (int quiet = random.nextInt(50, 100); quiet > 0; quiet--) {
            poll();
        }
        for (int poll = 1; poll < polls; poll++) {
            add(device, counter, eachPoll);
            assertThat(poll().health()).isLessThan(expected);
        }
        add(device, counter, eachPoll);

        assertThat(poll().findings())
                .extracting(finding -> finding.device() + " " + finding.counter() + " " + finding.health())
                .containsExactly(device + " " + counter + " " + expected);
    }

    private void add(String device, String file, long amount) {
        counters.get(device).replaceAll((counter, value) -> counter.file().equals(file) ? value + amount : value);
    }

    private void reboot() {
        boots++;
        uptime = Duration.ofSeconds(40);
        now = now.plusSeconds(300);
        counters.values().forEach(values -> values.replaceAll((_, _) -> 0L));
        add("ib", "symbol_error", 300);
        add("ib", "link_downed", 1);
    }

    private Verdict poll() {
        Duration step = JudgedNode.POLL.plusMillis(random.nextInt(-50, 50));
        now = now.plus(step);
        uptime = uptime.plus(step);
        var devices = new ArrayList<HostDevice>();
        for (HostDevice device : model.devices()) {
            counters.get(device.name()).replaceAll(this::busy);
            devices.add(withCounters(device, counters.get(device.name())));
        }
        var machine = new Machine("node001", "", "boot " + boots, Optional.of(uptime));
        var host = new HostSnapshot(now, machine, devices, List.of(), model.attempt());
        memory = NodeJudge.judge(ALL_RAILS, memory, Observation.of(host)).state();
        return memory.verdict();
    }

    /** Everything that is no error of this link increases fast, and saturates or wraps as the hardware does. */
    private long busy(Counter counter, long value) {
        if (counter.isGauge() || counter.counterClass() == CounterClass.LINK_ERROR) {
            return value;
        }
        long usual =
                Limit.ofRoce(counter.symptom()).map(limit -> limit.count() / 6).orElse(5_000_000L);
        long next = value + random.nextLong(SignalRules.needs(Thresholds.NONE, counter) ? 5 : usual);
        if (counter.motion() == Counter.Motion.INCREASES || next <= counter.maxValue()) {
            return next;
        }
        wraps += counter.motion() == Counter.Motion.WRAPS ? 1 : 0;
        return counter.motion() == Counter.Motion.WRAPS ? next & counter.maxValue() : counter.maxValue();
    }

    private static HostDevice withCounters(HostDevice device, Map<Counter, Long> values) {
        HostPort port = device.ports().getFirst();
        var read = new HostPort(
                1,
                port.address(),
                port.stateId(),
                port.physicalStateId(),
                port.rate(),
                new HostCounters(values, Set.of()));
        return new HostDevice(
                device.name(),
                device.identity(),
                false,
                device.pcie(),
                device.function(),
                List.of(read),
                device.counters(),
                device.attempt(),
                List.of(),
                0);
    }
}
