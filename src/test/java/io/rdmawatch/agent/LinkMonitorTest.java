package io.rdmawatch.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.Shard;
import io.rdmawatch.model.finding.Event;
import io.rdmawatch.model.finding.EventQuery;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.FabricState;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.links.LinkSelector;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.store.CableFile;
import io.rdmawatch.store.History;
import io.rdmawatch.store.StateFolder;
import io.rdmawatch.testing.Oversized;
import io.rdmawatch.testing.SimRig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinkMonitorTest {
    private static final String VERSION_1 = """
            {"version":1,"cables":[{
             "a":{"type":"adapter","name":"old mlx5_0","guid":"0x00000000000000aa","port":1,"lid":900},
             "b":{"type":"switch","name":"leaf02","guid":"0x0200000000010210","port":3,"lid":34},"lanes":4,"speed":"NDR"}]}
            """;

    @TempDir
    Path folder;

    private SimRig rig = new SimRig(32);

    @BeforeEach
    void discoverAtEachSweep() {
        rig.discoveryInterval = Duration.ZERO;
    }

    @Test
    void aLinkThatWentWhileTheAgentWasDownIsMissedUntilItIsForgotten() throws Exception {
        judge(start());
        rig.fabric.unplug(rig.port("leaf02", 3));
        var restarted = start();
        assertThat(judge(restarted).links())
                .extracting(Link::title)
                .containsExactly("node011 mlx5_0 port 1 <-> leaf02 port 3");
        assertThat(history().find(EventQuery.newest(10)))
                .extracting(Event::kind)
                .containsExactly("link_gone");

        assertThat(new LinkChanges(restarted).forget(new LinkSelector("LEAF02/3")))
                .isOne();
        assertThat(judge(start()).links()).isEmpty();
    }

    @Test
    void aFileOfVersionOneOpens() throws Exception {
        Files.writeString(folder.resolve("cables.json"), VERSION_1);
        rig.fabric.unplug(rig.port("leaf02", 3));

        assertThat(judge(start()).links())
                .extracting(Link::title)
                .containsExactly("old mlx5_0 port 1 <-> leaf02 port 3");
    }

    @Test
    void aDamagedFileIsSetAsideAndANewerOneLeftAlone() throws Exception {
        Path file = Files.writeString(folder.resolve("cables.json"), VERSION_1.substring(0, 60));
        assertThat(judge(start()).totals().links()).isEqualTo(64);
        assertThat(folder.resolve("cables.json.damaged-1")).hasContent(VERSION_1.substring(0, 60));

        Files.writeString(file, "{\"version\":2}");
        assertThat(judge(start()).totals().links()).isEqualTo(64);
        assertThat(file).hasContent("{\"version\":2}");
    }

    @Test
    void whatCouldNotBeStoredIsStoredOnceTheFolderWorksAgain() throws Exception {
        Path state = folder;
        folder = Files.createFile(state.resolve("blocked"));
        var monitor = start();
        judge(monitor);
        rig.fabric.unplug(rig.port("leaf02", 3));
        assertThat(judge(monitor).health()).isEqualTo(Health.UNHEALTHY);

        Files.delete(folder);
        judge(monitor);
        assertThat(history().find(EventQuery.newest(10)))
                .extracting(Event::kind)
                .containsExactly("link_gone");
        assertThat(judge(start()).links()).hasSize(1);
    }

    @Test
    void aFilePastTheLimitIsSetAsideUnread() throws IOException {
        Oversized.file(folder.resolve("cables.json"), 256);
        var warnings = new ArrayList<String>();
        assertThat(new CableFile(new StateFolder(folder), "").read(warnings::add))
                .isEmpty();
        assertThat(warnings).singleElement().asString().contains("at most 256 MiB", "cables.json.damaged-1");
    }

    @Test
    void theNewestTenThousandEventsWaitForAFolderThatFails() throws Exception {
        folder = Files.createFile(folder.resolve("blocked"));
        var monitor = start();
        Instant first = rig.time.instant();
        // Each round, the findings of all 64 links appear and clear.
        for (int round = 0; round < 80; round++) {
            judge(monitor);
            rig.fabric
                    .devices()
                    .forEach(device -> device.ports.forEach(port -> port.add(Counters.SYMBOL_ERRORS, 5000)));
            judge(monitor);
            rig.time.advance(Duration.ofHours(2));
        }
        Files.delete(folder);
        judge(monitor);
        List<Event> stored = history().find(EventQuery.newest(20_000));
        assertThat(stored).hasSize(10_000);
        assertThat(stored.getFirst().time()).isAfter(first.plus(Duration.ofHours(2)));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, -400, 400})
    void aFindingKeepsItsTimeAndItsHoldThroughARestartAndAStepOfTheClock(int days) throws Exception {
        var first = start();
        judge(first);
        rig.port("leaf02", 3).add(Counters.SYMBOL_ERRORS, 9000);
        Instant since = judge(first).time();
        rig.time.stepWallClock(Duration.ofDays(days));
        rig.time.advance(Duration.ofMinutes(9));

        var restarted = start();

        assertThat(judge(restarted).links().getFirst().findings())
                .extracting(Finding::health, Finding::since)
                .containsExactly(tuple(Health.UNHEALTHY, since));
        rig.time.advance(Duration.ofMinutes(1));
        assertThat(judge(restarted).health()).isEqualTo(Health.HEALTHY);
    }

    @Test
    void aStandingFaultIsNotLoggedAgainAndOneThatEndedWhileTheAgentWasDownGetsItsEvent() throws Exception {
        rig.port("leaf02", 3).trainTo(new LinkRate(2, LinkSpeed.NDR));
        rig.port("leaf03", 3).holdInInitialize();
        rig.port("leaf04", 3).trainTo(new LinkRate(2, LinkSpeed.NDR));
        var first = start();
        judge(first);
        judge(first);
        rig.port("leaf04", 3).trainTo(SimPort.FULL_RATE);

        judge(start());

        assertThat(history().find(EventQuery.newest(10)))
                .extracting(Event::kind)
                .containsExactly("narrow", "narrow", "stuck_in_initialize", "narrow_cleared");
    }

    @Test
    void onALargeFabricErrorsFromWhileTheAgentWasDownCountOnceAndOldOnesNever() throws Exception {
        rig = new SimRig(1000);
        discoverAtEachSweep();
        List<SimPort> ports = rig.fabric.devices().stream()
                .filter(device -> device.kind == NodeKind.ADAPTER)
                .map(device -> device.port(1))
                .toList();
        ports.forEach(port -> port.add(Counters.SYMBOL_ERRORS, 9000));
        var first = start();
        judge(first);
        ports.forEach(port -> port.add(Counters.SYMBOL_ERRORS, 5));
        judge(first);
        judge(first);
        ports.getLast().add(Counters.SYMBOL_ERRORS, 5);

        assertThat(judge(start()).links())
                .singleElement()
                .extracting(Link::health)
                .isEqualTo(Health.DEGRADED);
    }

    @Test
    void aCablesFileThatCannotBeWrittenHoldsBackNoEvent() throws Exception {
        Files.createDirectories(folder.resolve("cables.json.draft/in-the-way"));
        var monitor = start();
        judge(monitor);
        rig.fabric.unplug(rig.port("leaf02", 3));

        judge(monitor);

        assertThat(history().find(EventQuery.newest(10)))
                .extracting(Event::kind)
                .containsExactly("link_gone");
    }

    @Test
    void aLinkInPlaceOfTheCablesFileIsNotFollowed() throws Exception {
        Files.createSymbolicLink(
                folder.resolve("cables.json"), Files.writeString(folder.resolve("elsewhere"), VERSION_1));

        assertThat(new CableFile(new StateFolder(folder), "").read(_ -> {})).isEmpty();
        assertThat(folder.resolve("elsewhere")).hasContent(VERSION_1);
    }

    @Test
    void wordsAndFieldsOfANewerReleaseCostNoCable() throws Exception {
        Files.writeString(
                folder.resolve("cables.json"),
                VERSION_1.replace("\"NDR\"", "\"GDR\",\"serial\":[1]").replace("adapter", "gateway"));

        assertThat(new CableFile(new StateFolder(folder), "").read(_ -> {}))
                .extracting(cable -> cable.subject().title())
                .containsExactly("leaf02 port 3 <-> old mlx5_0 port 1");
    }

    @Test
    void aStaleReportIsUnknownAndDrainsNobodyUntilASweepEnds() throws Exception {
        var monitor = start();
        judge(monitor);
        rig.fabric.unplug(rig.port("leaf02", 3));
        Instant swept = judge(monitor).time();
        rig.time.advance(Duration.ofSeconds(64));
        assertThat(monitor.latest().orElseThrow().stale()).isFalse();
        rig.time.advance(Duration.ofSeconds(2));

        LinkReport stale = monitor.latest().orElseThrow();

        assertThat(stale)
                .extracting(LinkReport::stale, LinkReport::health, LinkReport::time)
                .containsExactly(true, Health.UNKNOWN, swept);
        assertThat(stale.links()).hasSize(64).extracting(Link::health).containsOnly(Health.UNKNOWN);
        assertThat(stale.hostsToDrain()).isEmpty();
        assertThat(stale.forHosts(List.of("node001")).health()).isEqualTo(Health.UNKNOWN);
        assertThat(judge(monitor).hostsToDrain()).containsExactly("node011");
    }

    private Monitor<FabricState, LinkReport> start() {
        var store = new LinkStateStore(new CableFile(new StateFolder(folder), ""), history(), Shard.WHOLE);
        return new Monitor<>(
                new FabricTarget(HealthRules.DEFAULT, rig::observe),
                store,
                Optional.empty(),
                Duration.ofSeconds(15),
                () -> Instant.EPOCH.plusNanos(rig.time.nanos()));
    }

    private History history() {
        return new History(new StateFolder(folder), History.Bounds.DEFAULT, rig.time);
    }

    private LinkReport judge(Monitor<FabricState, LinkReport> monitor) throws InterruptedException {
        rig.time.advance(Duration.ofSeconds(15));
        return monitor.poll().withoutQuietLinks();
    }
}
