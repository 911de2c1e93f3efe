package io.rdmawatch.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.health.Thresholds;
import io.rdmawatch.model.health.Health;
import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.store.History;
import io.rdmawatch.store.StateFolder;
import io.rdmawatch.testing.MovingClock;
import io.rdmawatch.testing.SysfsTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveVerdictTest {
    private static final Duration INTERVAL = Duration.ofSeconds(15);

    private final MovingClock clock = new MovingClock();
    private SysfsTree tree;
    private AdapterFiles port;
    private StateFolder state;

    @BeforeEach
    void build(@TempDir Path folder) {
        tree = new SysfsTree(folder);
        port = tree.infiniBand("mlx5_0");
        state = new StateFolder(folder.resolve("state"));
    }

    private HealthMonitor monitor(Duration interval) {
        var rules =
                new HealthRules(Thresholds.parse(List.of("4"), List::of), OptionalInt.empty(), 0, INTERVAL, _ -> true);
        return new HealthMonitor(
                rules,
                () -> tree.read(clock),
                state,
                new History(state, History.Bounds.DEFAULT, clock),
                clock,
                interval);
    }

    @Test
    void anAgentThatStopsPollingIsNeitherHealthyNorFollowed() throws InterruptedException {
        try (HealthMonitor agent = monitor(INTERVAL)) {
            var verdict = new LiveVerdict(agent, INTERVAL, clock);
            assertThat(verdict.latest().initializing()).isTrue();
            verdict.poll();
            port.down();
            assertThat(monitor(Duration.ZERO).poll().health()).isEqualTo(Health.HEALTHY);

            clock.advance(Duration.ofMinutes(2));
            assertThat(verdict.latest().health()).isEqualTo(Health.UNKNOWN);
            assertThat(monitor(Duration.ZERO).poll().health()).isEqualTo(Health.UNHEALTHY);
        }
    }

    @Test
    void checksOnDemandDoNotCutARiseIntoSmallOnes() throws InterruptedException {
        try (HealthMonitor agent = monitor(INTERVAL)) {
            agent.poll();
            port.counter("symbol_error", 2);
            assertThat(agent.look().health()).isEqualTo(Health.HEALTHY);
            port.counter("symbol_error", 4);

            assertThat(agent.poll().health()).isEqualTo(Health.UNHEALTHY);
        }
    }

    @Test
    void anAgentWithoutADiskRemembersInMemory() throws Exception {
        Files.writeString(state.path(), "a file where the folder should be");
        try (HealthMonitor agent = monitor(INTERVAL)) {
            assertThat(agent.poll().notes()).singleElement().asString().contains("cannot save the state");
            port.down();

            assertThat(agent.poll().health()).isEqualTo(Health.UNHEALTHY);
        }
    }

    @Test
    void aSecondAgentFollowsTheFirstAndThenTakesOver() throws InterruptedException {
        try (HealthMonitor second = monitor(INTERVAL)) {
            try (HealthMonitor first = monitor(INTERVAL)) {
                first.poll();
                port.down();
                assertThat(second.poll().health()).isEqualTo(Health.HEALTHY);
            }
            assertThat(second.poll().health()).isEqualTo(Health.UNHEALTHY);
        }
    }
}
