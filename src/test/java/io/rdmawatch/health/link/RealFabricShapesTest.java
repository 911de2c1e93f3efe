package io.rdmawatch.health.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.model.counter.Counters;
import io.rdmawatch.model.fabric.LinkRate;
import io.rdmawatch.model.fabric.LinkSpeed;
import io.rdmawatch.model.fabric.NodeKind;
import io.rdmawatch.model.fabric.SubnetManager;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.FindingKind;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.links.Link;
import io.rdmawatch.model.links.LinkReport;
import io.rdmawatch.model.links.LinksJson;
import io.rdmawatch.output.terminal.LinksText;
import io.rdmawatch.output.terminal.Screen;
import io.rdmawatch.sim.fabric.SimDevice;
import io.rdmawatch.sim.fabric.SimPort;
import io.rdmawatch.source.mad.Attribute;
import io.rdmawatch.source.mad.Field;
import io.rdmawatch.source.mad.Query;
import io.rdmawatch.source.mad.Route;
import io.rdmawatch.testing.SimRig;
import io.rdmawatch.testing.Tap;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small made-up fabrics with the shapes of real ones: SHARP nodes, directors, planes and unnamed adapters. */
class RealFabricShapesTest {
    private static final String FACTORY_NAME = "MT4129 ConnectX7   Mellanox Technologies";

    private final SimRig rig = new SimRig();
    private final JudgedFabric fabric = new JudgedFabric(rig);

    private SimDevice add(NodeKind kind, String name, int ports) {
        SimDevice device = rig.fabric.add(kind, name, ports);
        device.systemGuid = device.guid;
        return device;
    }

    /** With this host on its port 1. */
    private SimDevice firstSwitch(String name, int ports) {
        SimDevice local = add(NodeKind.ADAPTER, "sweeper mlx5_0", 1);
        SimDevice leaf = add(NodeKind.SWITCH, name, ports);
        rig.fabric.plug(local.port(1), leaf.port(1));
        return leaf;
    }

    private SimDevice attach(NodeKind kind, String name, SimPort to) {
        SimDevice device = add(kind, name, kind == NodeKind.SWITCH ? 41 : 1);
        rig.fabric.plug(device.port(1), to);
        return device;
    }

    private SimDevice aggregationNode(SimDevice itsSwitch) {
        SimDevice node = attach(NodeKind.ADAPTER, "Mellanox Technologies Aggregation Node", itsSwitch.port(41));
        node.systemGuid = itsSwitch.systemGuid;
        return node;
    }

    private LinkReport afterErrorsAt(SimPort port) {
        fabric.poll();
        port.add(Counters.SYMBOL_ERRORS, 9000);
        return fabric.poll();
    }

    private static String worstAction(LinkReport report) {
        return report.links().getFirst().findings().getFirst().action();
    }

    private static String text(LinkReport report) {
        var bytes = new ByteArrayOutputStream();
        new LinksText(new PrintStream(bytes, true, UTF_8), Screen.PLAIN).print(report, true);
        return bytes.toString(UTF_8);
    }

    @Test
    void anAggregationNodeIsNeitherAHostNorACable() {
        aggregationNode(firstSwitch("leaf01", 41));
        assertThat(fabric.poll().links())
                .extracting(Link::title)
                .containsExactly("sweeper mlx5_0 port 1 <-> leaf01 port 1");
    }

    @Test
    void errorsToAnAggregationNodeBlameItsSwitchEvenUnderAHostLikeName() {
        SimDevice leaf = firstSwitch("leaf01", 41);
        SimDevice node = aggregationNode(leaf);
        node.name = "leaf01 sharp";
        node.deviceId = 0xCF09;
        LinkReport report = afterErrorsAt(leaf.port(41));

        assertThat(worstAction(report)).contains("has no cable", "Restart leaf01");
        assertThat(report.hostsToDrain()).isEmpty();
        assertThat(LinksJson.of(report, false, false).toReport().hostsToDrain()).isEmpty();
        assertThat(report.notes()).isEmpty();
    }

    @Test
    void anAggregationNodeGoesWithItsSwitchWhenThatIsReplaced() {
        SimDevice leaf = firstSwitch("leaf01", 41);
        SimDevice spine = attach(NodeKind.SWITCH, "spine01", leaf.port(2));
        aggregationNode(spine);
        fabric.poll();
        rig.fabric.unplug(leaf.port(2));
        aggregationNode(attach(NodeKind.SWITCH, "spine01", leaf.port(2)));

        assertThat(fabric.poll().health()).isEqualTo(Health.HEALTHY);
        assertThat(fabric.state.knownCables()).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(longs = {0xC00, 0})
    void aLinkInsideADirectorNamesItsModulesWithOrWithoutASystemGuid(long systemGuid) {
        SimDevice leafModule = firstSwitch("MF0;core1:MCS8500/L01/U1", 41);
        SimDevice spineModule = attach(NodeKind.SWITCH, "MF0;core1:MCS8500/S01/U1", leafModule.port(21));
        attach(NodeKind.SWITCH, "MF0;core2:MCS8500/L01/U1", leafModule.port(2));
        leafModule.systemGuid = systemGuid;
        spineModule.systemGuid = systemGuid;
        LinkReport report = afterErrorsAt(leafModule.port(21));

        assertThat(worstAction(report))
                .contains("core1/L01/U1 and core1/S01/U1", "has no cable")
                .doesNotContain("Replace the cable");
        assertThat(text(report)).startsWith("1 of 3 links is bad (1 inside switches)");
    }

    @Test
    void twoSwitchesOfOneNameAreNoDirectorAndAreToldApart() {
        SimDevice one = firstSwitch("MF0;switch:MQM8700/U1", 41);
        SimDevice other = attach(NodeKind.SWITCH, one.name, one.port(2));
        one.systemGuid = 0;
        other.systemGuid = 0;
        LinkReport report = afterErrorsAt(one.port(2));

        assertThat(worstAction(report)).contains("Replace the cable");
        assertThat(text(report)).contains("switch 010010", "switch 010020");
    }

    @Test
    void aTableKeepsThePartInWhichLongNamesDiffer() {
        SimDevice spine = firstSwitch("spine", 41);
        IntStream.rangeClosed(1, 3)
                .forEach(n -> attach(
                        NodeKind.SWITCH,
                        "MF0;datacentre-hall-b-row-0" + n + "-infiniband-compute-leaf:MQM9700/U1",
                        spine.port(1 + n)));

        assertThat(text(fabric.poll())).contains("row-01", "row-02", "row-03").doesNotContain("MF0;");
    }

    @ParameterizedTest
    @CsvSource({
        "0xD2F0, 41, 7, 1/7",
        "0xD2F0, 81, 14, 1/7/2",
        "0xD2F2, 65, 3, 1/2/1",
        "0xD2F2, 129, 7, 1/2/2/1",
        "0xD2F2, 128, 128, 1/32/2/2",
        "0xD2F4, 145, 4, sw2p2",
        "0xD2F2, 65, 65, ''",
        "0xD2F2, 36, 3, ''",
        "0xC738, 36, 3, ''"
    })
    void aPortHasItsFrontPanelLabelOnlyOnAKnownModel(int deviceId, int ports, int port, String label) {
        SimDevice leaf = firstSwitch("leaf01", ports);
        leaf.deviceId = deviceId;
        attach(NodeKind.ADAPTER, "node01 mlx5_0", leaf.port(port));

        assertThat(fabric.poll().links().getLast().b().end().label()).isEqualTo(label);
    }

    @Test
    void anUnnamedAdapterIsDrainedUnderTheHostOfItsCardAlsoThroughTheApi() {
        SimDevice leaf = firstSwitch("leaf01", 8);
        SimDevice named = attach(NodeKind.ADAPTER, "node07 mlx5_0", leaf.port(2));
        attach(NodeKind.ADAPTER, FACTORY_NAME, leaf.port(3)).systemGuid = named.systemGuid;
        LinkReport report = afterErrorsAt(leaf.port(3));

        assertThat(LinksJson.of(report, false, true).toReport().hostsToDrain()).containsExactly("node07");
        assertThat(report.notes()).isEmpty();
    }

    @Test
    void aCardThatServesSeveralHostsNamesNone() {
        SimDevice leaf = firstSwitch("leaf01", 8);
        List.of("node07 mlx5_0", "node08 mlx5_0", FACTORY_NAME)
                .forEach(name -> attach(
                                NodeKind.ADAPTER,
                                name,
                                leaf.port(rig.fabric.devices().size()))
                        .systemGuid = 0xCA);

        assertThat(afterErrorsAt(leaf.port(4)).hostsToDrain()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                FACTORY_NAME,
                "localhost mlx5_0",
                "localhost.localdomain HCA-1",
                "ALL mlx5_0",
                "all",
                "n[1-9] mlx5_0",
                "a,b",
                ""
            })
    void aBadLinkThatNoHostlistCanCoverIsMentioned(String name) {
        SimDevice leaf = firstSwitch("leaf01", 8);
        attach(NodeKind.ADAPTER, name, leaf.port(2));
        LinkReport report = afterErrorsAt(leaf.port(2));

        assertThat(report.hostsToDrain()).isEmpty();
        assertThat(report.forHosts(List.of("sweeper")).notes())
                .singleElement()
                .asString()
                .contains("No list or filter by host", "leaf01 port 2");
    }

    @Test
    void twoCardsThatClaimOneNameAreMentionedButNotTwoPortsOfOneCard() {
        SimDevice leaf = firstSwitch("leaf01", 8);
        SimDevice card = attach(NodeKind.ADAPTER, "node07 HCA-1", leaf.port(2));
        attach(NodeKind.ADAPTER, card.name, leaf.port(3)).nodeGuid = card.guid;
        assertThat(fabric.poll().notes()).isEmpty();

        attach(NodeKind.ADAPTER, card.name, leaf.port(4));
        assertThat(fabric.poll().notes()).singleElement().asString().contains("Two adapters claim", "'node07 HCA-1'");
    }

    @Test
    void planesUnderOnePortGuidAreEachJudgedThroughTheirOwnLocalPlane() {
        var tap = new Tap(rig);
        SimDevice local = add(NodeKind.ADAPTER, "sweeper mlx5_0", 4);
        SimDevice host = add(NodeKind.ADAPTER, "node07 mlx5_0", 4);
        for (int plane = 1; plane <= 4; plane++) {
            SimDevice chip = add(NodeKind.SWITCH, "MF0;leaf01:Q3400_RA/U" + plane, 8);
            rig.fabric.plug(local.port(plane), chip.port(1));
            rig.fabric.plug(host.port(plane), chip.port(2));
        }
        SimDevice third = host.port(3).farEnd().device;
        LinkReport report = afterErrorsAt(host.port(3));

        assertThat(report.totals().links()).isEqualTo(8);
        assertThat(JudgedFabric.summary(report))
                .containsExactly("UNHEALTHY physical_errors node07 mlx5_0 port 3 <-> " + third.name + " port 2");
        assertThat(tap.sent)
                .extracting(Query::route)
                .filteredOn(route -> route instanceof Route.ByLid byLid && byLid.lid() == third.lid())
                .containsOnly(new Route.ByLid(third.lid(), 1, 0, 3));
    }

    @Test
    void aSweepStartsFromAnotherPlaneWhenTheFirstIsDown() {
        SimDevice local = add(NodeKind.ADAPTER, "sweeper mlx5_0", 2);
        SimDevice chip = add(NodeKind.SWITCH, "leaf01", 8);
        rig.fabric.plug(local.port(2), chip.port(1));

        assertThat(fabric.poll().links())
                .extracting(Link::title)
                .containsExactly("sweeper mlx5_0 port 2 <-> leaf01 port 1");
    }

    @ParameterizedTest
    @CsvSource({"XDR, false", "NDR, true"})
    void portGuidsOfOneCardMayShareALidOnlyAsPlanes(LinkSpeed speed, boolean duplicate) {
        SimDevice leaf = firstSwitch("leaf01", 8);
        SimDevice first = attach(NodeKind.ADAPTER, "node07 mlx5_0", leaf.port(2));
        SimDevice second = attach(NodeKind.ADAPTER, "node07 mlx5_0", leaf.port(3));
        second.nodeGuid = first.guid;
        rig.fabric.assignLid(second, first.lid());
        first.port(1).best = new LinkRate(4, speed);
        second.port(1).best = new LinkRate(4, speed);
        fabric.poll();

        assertThat(fabric.poll().findings())
                .extracting(Finding::kind)
                .isEqualTo(duplicate ? List.of(FindingKind.DUPLICATE_LID) : List.of());
    }

    @ParameterizedTest
    @CsvSource({"2, false, false", "2, true, true", "1, false, true"})
    void aTwoLaneLinkDrainsOnlyIfItHasRunWider(int lanes, boolean ranWider, boolean drains) {
        SimDevice leaf = firstSwitch("leaf01", 8);
        attach(NodeKind.ADAPTER, "node07 mlx5_0", leaf.port(2));
        if (ranWider) {
            fabric.poll();
        }
        leaf.port(2).trainTo(new LinkRate(lanes, LinkSpeed.NDR));
        Finding finding = fabric.poll().links().getFirst().findings().getFirst();

        assertThat(finding.kind()).isEqualTo(FindingKind.NARROW);
        assertThat(finding.drains()).isEqualTo(drains);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHostThatGivesNoCountersForLongIsNotRebootingSoItsLinkDownsCount(boolean respondedOnce) {
        SimDevice leaf = firstSwitch("leaf01", 8);
        SimDevice limited = attach(NodeKind.ADAPTER, "node07 mlx5_0", leaf.port(2));
        if (respondedOnce) {
            fabric.poll();
        }
        limited.unresponsiveTo = SimDevice.Unresponsive.PERFORMANCE;
        fabric.after(Duration.ofHours(1));
        fabric.flap(leaf.port(2), 3);

        assertThat(fabric.poll().hostsToDrain()).containsExactly("node07");
    }

    @Test
    void aSourceThatCannotSeeWhatPortsSupportSaysThatRatesAreNotFullyJudged() {
        var tap = new Tap(rig);
        firstSwitch("leaf01", 8);
        tap.onArrival = seen ->
                List.of(seen.query().attribute() == Attribute.PORT_INFO ? seen.with(Field.WIDTH_SUPPORTED, 0) : seen);

        assertThat(fabric.poll().notes()).singleElement().asString().contains("width and speed are judged only");
    }

    @Test
    void aSubnetManagerThatMissesOneQueryIsNotMissingEvenInASingleLook() {
        var tap = new Tap(rig);
        firstSwitch("leaf01", 8);
        var lost = new AtomicInteger();
        tap.onArrival = seen -> seen.query().attribute() == Attribute.SM_INFO && lost.incrementAndGet() <= 3
                ? List.of()
                : List.of(seen);

        assertThat(rig.sweep().subnetManager()).isInstanceOf(SubnetManager.Master.class);
        assertThat(lost).hasValue(4);
    }
}
