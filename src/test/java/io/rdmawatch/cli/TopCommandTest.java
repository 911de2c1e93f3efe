package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Run;
import java.util.Comparator;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class TopCommandTest {
    @Test
    void jsonIsALineForEachReadingWithTheChosenRows() {
        Run run = Run.rdmawatch(
                "top",
                "--simulate",
                "--interval=100ms",
                "--count=2",
                "--format=json",
                "--filter=mlx5",
                "--host.bandwidth=1400");

        assertThat(run.out().lines()).hasSize(2);
        JsonNode last = JsonMapper.shared().readTree(run.out().lines().toList().getLast());
        assertThat(last.get("ports"))
                .extracting(port -> port.get("device").asString())
                .containsExactly("mlx5_0", "mlx5_1", "mlx5_2");
        assertThat(last.at("/sent/mean_share").asDouble())
                .isCloseTo(last.at("/sent/mean_bytes_per_second").asDouble() / 175e9, Offset.offset(1e-4))
                .isPositive();
    }

    @Test
    void theFabricsBusiestLinksComeInOrder() {
        Run run = Run.rdmawatch(
                "top",
                "--simulate",
                "--no-simulate.faults",
                "--fabric",
                "--interval=100ms",
                "--count=1",
                "--format=json",
                "--sort=busiest",
                "--limit=5");

        assertThat(JsonMapper.shared().readTree(run.out()).get("links").values())
                .extracting(link -> link.at("/a/sent_bytes_per_second").asLong()
                        + link.at("/b/sent_bytes_per_second").asLong())
                .hasSize(5)
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void aFabricThatCannotBeReadEndsItAtOnce() {
        Run run = Run.rdmawatch("top", "--fabric", "--ibnetdiscover.path=/bin/false");

        assertThat(run.exitCode()).isOne();
        assertThat(run.out()).isEmpty();
    }

    @Test
    void aPortThatPausesItsSwitchIsNamedBelowTheTable() throws Exception {
        Run run = Run.rdmawatch(
                "top",
                "--simulate",
                "--simulate.roce",
                "--simulate.host-fault=mlx5_1=pause-storm",
                "--count=1",
                "--interval=200ms");

        assertThat(run.out()).containsPattern("mlx5_1: pausing its switch for \\d+% of the time");
    }
}
