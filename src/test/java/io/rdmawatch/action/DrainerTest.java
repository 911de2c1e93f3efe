package io.rdmawatch.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.model.OperatorException;
import io.rdmawatch.model.drain.Cap;
import io.rdmawatch.model.drain.DrainLedger;
import io.rdmawatch.model.drain.DrainReport;
import io.rdmawatch.model.fabric.LinkEnd;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.finding.Subject;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.output.terminal.DrainText;
import io.rdmawatch.store.DrainFile;
import io.rdmawatch.store.History;
import io.rdmawatch.store.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snakeyaml.engine.v2.nodes.Node;

/** The decisions, on a scheduler in memory. DrainIT has the real ones. */
class DrainerTest implements Scheduler, Sweeper {
    private static final Instant NOW = Instant.parse("2026-03-01T12:00:00Z");

    @TempDir
    Path folder;

    private final Map<String, Node> nodes = new TreeMap<>();
    private final List<Link> links = new ArrayList<>();
    private final List<Finding> others = new ArrayList<>();
    private UnaryOperator<LinkReport> sweeper = UnaryOperator.identity();
    private boolean refusing;

    @Test
    void itStopsAtTheCapAndCountsWhatItAlreadyHolds() throws Exception {
        IntStream.rangeClosed(1, 4).forEach(number -> host("gpu" + number, FindingKind.FLAPPING));

        assertThat(DrainText.lines(drainer("50%", false).drain()))
                .anyMatch(line -> line.startsWith("Would drain gpu1: flapping on gpu1 mlx5_0 port 1 <-> leaf port 1"));
        assertThat(held()).isEmpty();
        assertThat(folder).isEmptyDirectory();

        assertThat(drainer("50%", true).drain().exitCode()).isEqualTo(2);
        assertThat(DrainText.lines(drainer("50%", true).drain()))
                .anyMatch(line -> line.contains("gpu[3-4] stay in service") && line.contains("one common cause"));
        assertThat(held()).containsExactly("gpu1", "gpu2");
        assertThat(new DrainFile(new StateFolder(folder)).read(_ -> {}).drained())
                .isEqualTo(2);
    }

    @Test
    void aSchedulerThatFailsIsAskedNoMoreOftenThanTheCapAllows() throws Exception {
        IntStream.rangeClosed(1, 4).forEach(number -> host("gpu" + number, FindingKind.FLAPPING));
        refusing = true;
        DrainReport report = drainer("1", true).drain();

        assertThat(report.stepsOf(DrainReport.Action.FAIL)).hasSize(1);
        assertThat(report.exitCode()).isEqualTo(3);
    }

    @Test
    void unknownAndAmbiguousNamesAndOthersDrainsAreLeftAlone() throws Exception {
        List.of("stranger", "twice", "cloned", "cloned", "taken").forEach(name -> host(name, FindingKind.FLAPPING));
        nodes.remove("stranger");
        nodes.put("twice.other", new Node("twice.other", "", Hold.NONE, false, ""));
        nodes.put("taken", new Node("taken", "", Hold.OTHERS, false, "rdmawatch: mlx5_0 is down"));

        assertThat(drainer("9", true).drain().steps())
                .extracting(DrainReport.Step::reason)
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("no node of this name"),
                        reason -> assertThat(reason).contains("it fits twice and twice.other"),
                        reason -> assertThat(reason).contains("two machines on the fabric"),
                        reason -> assertThat(reason).contains("someone else"));
        assertThat(drainer("9", true).resume(List.of("taken")).exitCode()).isEqualTo(1);
        assertThat(held()).isEmpty();
    }

    @Test
    void aHostThatMayJustBeOffIsDrainedOnlyOnceTheSchedulerStillHearsFromItMinutesLater() throws Exception {
        List.of("off", "unplugged").forEach(name -> host(name, FindingKind.LINK_GONE));
        nodes.put("rebooting", new Node("rebooting", "", Hold.NONE, false, ""));
        others.add(Finding.of(
                        FindingKind.HOST_OFF,
                        new Subject.Host(new LinkEnd(NodeKind.ADAPTER, "rebooting", 9, 0, 9)),
                        Health.DEGRADED,
                        "off")
                .withDrains(true));
        drainer("9", true).drain();
        assertThat(held()).isEmpty();

        nodes.put("off", new Node("off", "", Hold.NONE, true, ""));
        sweeper = report -> report.withEachFinding(finding -> finding.withSince(NOW.minusSeconds(600)));
        drainer("9", true).drain();
        assertThat(held()).containsExactly("unplugged");
    }

    @Test
    void nothingIsDoneOnAStaleOrUnknownReport() {
        host("gpu1", FindingKind.FLAPPING);
        sweeper = report -> report.asStale("no poll");
        assertThatThrownBy(() -> drainer("9", true)).hasMessageContaining("report is stale");

        sweeper = _ -> LinkReport.failed(NOW, "no port");
        assertThatThrownBy(() -> drainer("9", true)).hasMessageContaining("report is unknown: no port");
    }

    @Test
    void aQuietLinkIsNoRepairAndANewSerialNumberIs() throws Exception {
        host("gpu1", FindingKind.FLAPPING);
        drainer("9", true).drain();
        for (List<String> serials : List.of(List.of("", ""), List.of("A", "B"), List.of("", "B"), List.of("B", "A"))) {
            quiet(serials.getFirst(), serials.getLast());
            drainer("9", true).drain();
            assertThat(held()).as("%s", serials).containsExactly("gpu1");
        }

        quiet("A", "C");
        assertThat(drainer("9", true).drain().stepsOf(DrainReport.Action.RESUME))
                .hasSize(1);
        assertThat(held()).isEmpty();
    }

    @Test
    void aHostWhoseErrorsReturnAfterTheRepairStaysDrained() throws Exception {
        host("gpu1", FindingKind.PHYSICAL_ERRORS);
        drainer("9", true).drain();

        assertThat(DrainText.lines(drainer("9", true).resume(List.of("GPU1.cluster")))
                        .getFirst())
                .startsWith("Did not resume gpu1: physical_errors");
        assertThat(held()).containsExactly("gpu1");
    }

    @Test
    void theFirstFormatOfTheLedgerOpens() throws IOException {
        Files.writeString(folder.resolve("drain.json"), """
                {"version":1,"ledger":{"drained":3,"resumed":2,"failed":1,"blamed":{"gpu1":[{"id":"x","a":"A","b":""}]}}}""");

        assertThat(new DrainFile(new StateFolder(folder)).read(_ -> {}))
                .isEqualTo(new DrainLedger(3, 2, 1, Map.of("gpu1", List.of(new DrainLedger.BlamedLink("x", "A", "")))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            n|h|idle|none                          ; NONE   ; false
            n|h|allocated*|none                    ; NONE   ; true
            n|h|idle~|none                         ; NONE   ; true
            n|h|down*|Not responding               ; OTHERS ; true
            n|h|drained|rdmawatch: a | b           ; OTHERS ; false
            n|h|draining|rdmawatch-drain: flapping ; OURS   ; false
            """)
    void slurmsStatesSayWhoseADrainIsAndWhetherTheNodeIsOff(String line, Hold hold, boolean off) {
        assertThat(SlurmScheduler.parse(line).orElseThrow())
                .extracting(Node::hold, Node::off)
                .containsExactly(hold, off);
    }

    private void host(String name, FindingKind fault) {
        int number = links.size() + 1;
        var a = new LinkEnd(NodeKind.ADAPTER, name + " mlx5_0", 100 + number, 1, number);
        var b = new LinkEnd(NodeKind.SWITCH, "leaf", 1, number, 99);
        Finding finding = Finding.of(fault, new Subject.Link(a, b), Health.UNHEALTHY, "bad")
                .withSince(NOW);
        links.add(new Link(
                side(a, ""),
                side(b, ""),
                fault.equals(FindingKind.LINK_GONE) ? Link.State.DOWN : Link.State.ACTIVE,
                null,
                List.of(finding)));
        nodes.put(name, new Node(name, "", Hold.NONE, false, ""));
    }

    private void quiet(String serialOfA, String serialOfB) {
        links.replaceAll(link -> new Link(
                side(link.a().end(), serialOfA), side(link.b().end(), serialOfB), Link.State.ACTIVE, null, List.of()));
    }

    private static Link.Side side(LinkEnd end, String serial) {
        return new Link.Side(end, OptionalDouble.empty(), Map.of(), serial);
    }

    private Drainer drainer(String max, boolean apply) throws IOException {
        var state = new StateFolder(folder);
        var history = new History(state, History.Bounds.DEFAULT, InstantSource.system(), InstantSource.system());
        return new Drainer(this, this, new Journal(new DrainFile(state), history, apply), Cap.parse(max));
    }

    private List<String> held() {
        return nodes.values().stream()
                .filter(node -> node.hold() == Hold.OURS)
                .map(Node::name)
                .toList();
    }

    @Override
    public List<Node> nodes() {
        return List.copyOf(nodes.values());
    }

    @Override
    public boolean drain(String node, String reason) {
        if (refusing) {
            throw new OperatorException("scontrol timed out");
        }
        return nodes.put(node, new Node(node, "", Hold.OURS, false, reason)) != null;
    }

    @Override
    public boolean resume(String node) {
        return nodes.put(node, new Node(node, "", Hold.NONE, false, "")) != null;
    }

    @Override
    public LinkReport report() {
        return sweeper.apply(LinkReport.of(NOW, Duration.ofSeconds(15), others, links, List.of(), false));
    }

    @Override
    public LinkReport reportAfterRepairOf(List<String> hosts) {
        return report();
    }
}
