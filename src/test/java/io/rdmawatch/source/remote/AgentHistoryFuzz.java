package io.rdmawatch.source.remote;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.fuzz.FuzzTarget;
import io.rdmawatch.model.explain.Evidence;
import io.rdmawatch.model.explain.Inquiry;
import io.rdmawatch.model.explain.Question;
import io.rdmawatch.model.explain.Witness;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.history.Count;
import io.rdmawatch.model.history.Episode;
import io.rdmawatch.model.history.HistoryJson;
import io.rdmawatch.model.history.HistoryReport;
import io.rdmawatch.model.history.Span;
import io.rdmawatch.model.history.Troubles;
import io.rdmawatch.model.jobs.Job;
import io.rdmawatch.output.json.Json;
import io.rdmawatch.output.terminal.ExplainText;
import io.rdmawatch.output.terminal.HistoryText;
import io.rdmawatch.output.terminal.Screen;
import io.rdmawatch.report.explain.Explainer;
import io.rdmawatch.sim.fabric.DemoFaults;
import io.rdmawatch.testing.SimRig;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What an agent says of the past, as {@code explain} and {@code links --since} use it. */
public final class AgentHistoryFuzz {
    private static final Instant NOW = Instant.ofEpochSecond(1_800_000_000);
    private static final AgentConnection CLIENT = new AgentConnection("never.invalid", AgentTls.DEFAULT);

    private record Saved(Evidence evidence) implements Witness {
        @Override
        public Evidence evidence(Inquiry inquiry) {
            return evidence.finalWith(evidence.notes());
        }

        @Override
        public List<Job> runsOf(String id) {
            return List.of();
        }

        @Override
        public List<Job> jobsOn(String host, Span window) {
            return List.of();
        }
    }

    private AgentHistoryFuzz() {}

    public static FuzzTarget target() {
        HistoryReport history = history();
        List<Evidence.Rate> traffic = List.of(new Evidence.Rate("node001", "mlx5_0/1", 1e9));
        var evidence = new Evidence(
                true,
                false,
                Optional.of(new Evidence.OfNode(
                        "node001",
                        "i-1",
                        List.of(new Evidence.Port("mlx5_0/1", "0x1", List.of("fe80::1"))),
                        history.only(_ -> false),
                        traffic)),
                Optional.of(new Evidence.OfFabric(
                        Shard.parse("1/2"),
                        List.of("node001"),
                        Map.of("0x2", "node002"),
                        history,
                        Map.of(history.troubles().getFirst().subject().id(), 4),
                        1,
                        traffic)),
                List.of("A note."));
        return FuzzTarget.folded(
                "agent-history",
                target("evidence", evidence, Evidence.class, AgentHistoryFuzz::explained),
                target(
                        "links",
                        HistoryJson.of(history, true),
                        HistoryJson.class,
                        read -> new HistoryText(Screen.PLAIN).lines(read.toReport(), true)));
    }

    private interface Use<T> {
        List<String> linesOf(T response) throws InterruptedException;
    }

    private static <T extends Record> FuzzTarget target(String name, T seed, Class<T> type, Use<T> use) {
        return new FuzzTarget(
                name,
                List.of(Json.line(Json.of(seed))),
                input -> assertThat(use.linesOf(CLIENT.decode(
                                new ByteArrayInputStream(input), body -> AgentConnection.read(body, type))))
                        .noneMatch(line -> line.contains("\u001b[2J")));
    }

    private static List<String> explained(Evidence evidence) throws InterruptedException {
        var explainer = new Explainer(
                Map.of("agent", new Saved(evidence)), Optional.empty(), _ -> List.of(), InstantSource.fixed(NOW));
        return new ExplainText(Screen.PLAIN)
                .lines(explainer.explain(new Question(
                        Optional.empty(),
                        List.of("node001", "node002"),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty())));
    }

    private static HistoryReport history() {
        var rig = new SimRig(3);
        DemoFaults.inject(rig.fabric, 1);
        FabricSnapshot first = rig.sweep();
        rig.time.advance(Duration.ofSeconds(10));
        Finding finding =
                SimRig.compare(first, rig.sweep()).allFindings().findFirst().orElseThrow();
        var poll = new Span(NOW.minusSeconds(70), NOW.minusSeconds(60));
        var troubles = new Troubles();
        troubles.add(finding.subject(), Episode.of(finding, poll));
        troubles.add(
                finding.subject(),
                Count.of(Count.Kind.LINK_DOWN, "leaf01 port 1 \u001b[2J", "LinkDownedCounter", 2, poll));
        var window = new Span(NOW.minusSeconds(3600), NOW);
        return new HistoryReport(window, List.of(new Span(window.from(), NOW.minusSeconds(1800))), troubles.list());
    }
}
