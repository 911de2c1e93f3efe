package io.rdmawatch.health.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.rdmawatch.health.Silencing;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Severity;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.silence.Silence;
import io.rdmawatch.model.silence.Silences;
import io.rdmawatch.output.terminal.VerdictText;
import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.store.SavedState;
import io.rdmawatch.store.StateFile;
import io.rdmawatch.store.StateFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeSilenceTest {
    private JudgedNode node;
    private AdapterFiles first;
    private AdapterFiles second;

    @BeforeEach
    void twoRails(@TempDir Path folder) {
        node = new JudgedNode(folder);
        first = node.tree.infiniBand("mlx5_0");
        second = node.tree.infiniBand("mlx5_1");
        node.minimums(OptionalInt.of(2), 0);
        node.poll();
    }

    @Test
    void aPortThatWasDownUnderASilenceIsNotHeldAgainstTheNode() {
        silence(Silence.Cover.THIS_NODE, Duration.ofMinutes(2));
        first.down();
        Verdict during = node.poll();

        assertThat(VerdictText.line(during)).isEqualTo("healthy: ok; 1 port is active; 2 findings silenced");
        assertThat(node.events).isNotEmpty().allMatch(event -> event.severity() == Severity.INFO);

        first.up().counter("link_downed", 4);
        node.poll();
        first.counter("link_downed", 8);
        assertThat(node.afterMinutes(2).allFindings()).isEmpty();
    }

    @Test
    void aPortThatIsStillDownAtTheEndIsReportedAtOnce() {
        silence(Silence.Cover.THIS_NODE, Duration.ofSeconds(20));
        first.down();
        node.poll();
        node.events.clear();

        assertThat(node.poll().health()).isEqualTo(Health.UNHEALTHY);
        assertThat(node.events)
                .extracting(Event::kind, Event::severity)
                .contains(tuple("port_down", Severity.CRITICAL), tuple("verdict_changed", Severity.CRITICAL));
    }

    @Test
    void whatIsCountedWellAfterTheEndCounts() {
        silence(Silence.Cover.THIS_NODE, Duration.ofSeconds(16));
        node.poll();
        first.counter("link_downed", 4);

        assertThat(node.line()).startsWith("unhealthy").contains("flapping");
    }

    @Test
    void aSilenceOnOnePortCoversNoOther() {
        silence(new Silence.Cover(List.of(), List.of(), List.of("mlx5_0/1"), false), Duration.ofHours(1));
        first.down();
        assertThat(node.poll().health()).isEqualTo(Health.HEALTHY);

        second.down();
        assertThat(node.poll().findings())
                .extracting(Finding::kind)
                .containsExactlyInAnyOrder(FindingKind.PORT_DOWN, FindingKind.TOO_FEW_PORTS);
    }

    @Test
    void aSilenceOnOneRailDoesNotExcuseAnotherThatWasNeverUp() {
        node.tree.infiniBand("mlx5_2").down();
        node.minimums(OptionalInt.of(3), 0);
        silence(new Silence.Cover(List.of(), List.of(), List.of("mlx5_0/1"), false), Duration.ofHours(1));
        first.down();
        assertThat(node.poll().findings()).extracting(Finding::kind).containsExactly(FindingKind.TOO_FEW_PORTS);

        first.up();
        assertThat(node.poll().findings()).extracting(Finding::kind).containsExactly(FindingKind.TOO_FEW_PORTS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSilencedRailThatIsSlowOrWasNeverUpCountsTowardsTheMinimum(boolean slow, @TempDir Path folder)
            throws Exception {
        AdapterFiles third = node.tree.infiniBand("mlx5_2");
        if (slow) {
            third.state("4: ACTIVE", "5: LinkUp", "10 Gb/sec (4X SDR)");
        } else {
            third.down();
        }
        node.minimums(OptionalInt.of(3), 100);
        assertThat(node.poll().health()).isEqualTo(Health.UNHEALTHY);
        var file = new StateFolder(folder);
        new StateFile(file).write(new SavedState(node.state, List.of(), Duration.ZERO));
        Verdict stored =
                new StateFile(file).readIfChanged().orElseThrow().state().verdict();

        silence(new Silence.Cover(List.of(), List.of(), List.of("mlx5_2/1"), false), Duration.ofHours(1));

        assertThat(Silencing.of(stored, node.silences).health()).isEqualTo(Health.HEALTHY);
        assertThat(node.poll().health()).isEqualTo(Health.HEALTHY);

        first.state("4: ACTIVE", "5: LinkUp", "10 Gb/sec (4X SDR)");
        assertThat(node.poll().findings())
                .filteredOn(Finding::drains)
                .extracting(Finding::kind)
                .contains(FindingKind.TOO_FEW_PORTS);
    }

    @Test
    void aManagementPortThatIsDownDoesNotUndoTheSilenceOfARail() {
        AdapterFiles management = node.tree.roce("mlx5_2");
        node.poll();
        silence(new Silence.Cover(List.of(), List.of(), List.of("mlx5_0/1"), false), Duration.ofHours(1));
        first.down();
        management.down();

        assertThat(node.poll().health()).isEqualTo(Health.DEGRADED);
    }

    @Test
    void aStoredVerdictIsSilencedLikeALiveOne(@TempDir Path folder) throws Exception {
        silence(new Silence.Cover(List.of(), List.of(), List.of("mlx5_0/1"), false), Duration.ofHours(1));
        first.down();
        node.poll();
        new StateFile(new StateFolder(folder)).write(new SavedState(node.state, List.of(), Duration.ZERO));
        Verdict stored = new StateFile(new StateFolder(folder))
                .readIfChanged()
                .orElseThrow()
                .state()
                .verdict();

        assertThat(stored.findings()).hasSize(2);
        assertThat(Silencing.of(stored, node.silences).health()).isEqualTo(Health.HEALTHY);
    }

    @Test
    void aCheckWithItsOwnRulesDoesNotDrainBetweenTheEndAndTheAgentsNextPoll() {
        silence(Silence.Cover.THIS_NODE, Duration.ofSeconds(35));
        first.down();
        node.poll();
        first.up();
        List<Finding> held = node.poll().silenced().stream()
                .map(each -> Finding.of(each.kind(), each.subject(), each.health(), each.text()))
                .toList();
        NodeState stored = new NodeState(
                node.state.machine(),
                node.state.clock(),
                false,
                node.state.ports(),
                node.state.verdict().withFindings(held));
        node.clock.advance(Duration.ofSeconds(10));

        assertThat(held).isNotEmpty();
        assertThat(RuleOverlay.verdict(node.rules, stored, Observation.of(node.tree.read(node.clock), node.silences))
                        .health())
                .isEqualTo(Health.HEALTHY);
    }

    private void silence(Silence.Cover cover, Duration length) {
        node.clock.advance(Duration.ofMillis(1));
        node.silences = new Silences(List.of(new Silence(
                "s1",
                "this node",
                cover,
                node.clock.instant(),
                node.clock.instant().plus(length),
                "")));
    }
}
