package io.rdmawatch.health.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.health.HealthRules;
import io.rdmawatch.model.Observation;
import io.rdmawatch.model.finding.Finding;
import io.rdmawatch.model.finding.Health;
import io.rdmawatch.model.health.NodeState;
import io.rdmawatch.model.health.Verdict;
import io.rdmawatch.model.host.Qos;
import io.rdmawatch.sim.fabric.SimModule;
import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.store.SavedState;
import io.rdmawatch.store.StateFile;
import io.rdmawatch.store.StateFolder;
import io.rdmawatch.testing.FakeNetdevs;
import io.rdmawatch.testing.FakeNetdevs.Nic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Four RoCE rails, each on its own switch. */
class RoceRulesTest {
    private static final String NO_GID = "0000:0000:0000:0000:0000:0000:0000:0000";

    private final List<AdapterFiles> rails = new ArrayList<>();
    private final List<Nic> nics = new ArrayList<>();
    private final Map<String, Long> hardware = new HashMap<>();
    private JudgedNode node;
    private FakeNetdevs kernel;

    @TempDir
    Path folder;

    @BeforeEach
    void build() {
        node = new JudgedNode(folder);
        kernel = new FakeNetdevs(node.tree);
        node.interfaces = kernel.source(node.clock)::poll;
    }

    private Nic start(String driver) {
        for (int i = 0; i < 4; i++) {
            rails.add(node.tree.roce("rail" + i));
            nics.add(kernel.on(rails.get(i), driver).cabledTo("leaf" + i, "swp7"));
            if (!driver.equals("ionic")) {
                nics.get(i).fec.put("fec_uncorrectable_blocks", 0L);
            }
        }
        assertThat(node.poll().findings()).isEmpty();
        return nics.getFirst();
    }

    private void add(String counter, long amount) {
        Nic nic = nics.getFirst();
        if (nic.statistics.containsKey(counter) || nic.fec.containsKey(counter)) {
            nic.add(counter, amount);
        } else {
            rails.getFirst().counter(counter, hardware.merge(counter, amount, Long::sum));
        }
    }

    private static List<String> kinds(Verdict verdict) {
        return verdict.findings().stream()
                .map(finding -> (finding.device() + " " + finding.kind().wireName() + " "
                                + finding.health().wireName() + " " + finding.counter())
                        .strip())
                .toList();
    }

    private void letDrain() {
        HealthRules rules = node.rules;
        node.rules = new HealthRules(
                rules.thresholds().withNetdevDrains(true), rules.minPorts(), 0, rules.hold(), rules.watched());
    }

    @ParameterizedTest
    @CsvSource({
        "mlx5, rx_pcs_symbol_err_phy, 4, 3, link_errors",
        "mlx5, rx_symbol_err_phy, 4, 3, link_errors",
        "mlx5, fec_uncorrectable_blocks, 4, 3, link_errors",
        "mlx5, link_down_events_phy, 1, 1, link_fell",
        "bnxt_en, rx_pcs_symbol_err, 4, 3, link_errors",
        "bnxt_en, rx_fec_uncorrectable_blocks, 4, 3, link_errors",
        "bnxt_en, link_down_events, 1, 1, link_fell",
        "ice, illegal_bytes.nic, 4, 3, link_errors",
        "ice, fec_uncorrectable_blocks, 4, 3, link_errors",
        "mlx5, tx_prio3_pause_duration, 4000000, 3, pausing_switch",
        "mlx5, tx_global_pause_duration, 4000000, 3, pausing_switch",
        "bnxt_en, pfc_pri3_tx_duration_us, 4000000, 3, pausing_switch",
        "ionic, tx_pripause_3_1us_count, 4000000, 3, pausing_switch",
        "mlx5, tx_pause_storm_warning_events, 1, 1, pausing_switch",
        "mlx5, tx_pause_storm_error_events, 1, 1, pausing_switch",
        "bnxt_en, continuous_roce_pause_events, 1, 1, pausing_switch",
        "mlx5, rx_prio3_pause_duration, 10000000, 3, path_congested",
        "bnxt_en, pfc_pri3_rx_duration_us, 10000000, 3, path_congested",
        "ionic, rx_pripause_3_1us_count, 10000000, 3, path_congested",
        "mlx5, rp_cnp_handled, 15000000, 2, path_congested",
        "mlx5, np_ecn_marked_roce_packets, 15000000, 2, path_congested",
        "mlx5, packet_seq_err, 2000, 3, path_errors",
        "mlx5, out_of_sequence, 2000, 3, path_errors",
        "mlx5, local_ack_timeout_err, 40, 3, path_errors",
        "mlx5, rx_icrc_encapsulated, 15000, 1, path_errors",
        "mlx5, rx_crc_errors_phy, 40, 3, path_errors",
        "bnxt_en, rx_fcs_err_frames, 40, 3, path_errors",
        "ice, rx_crc_errors.nic, 40, 3, path_errors",
        "ionic, frames_rx_bad_fcs, 40, 3, path_errors",
        "mlx5, rx_prio3_discards, 1, 1, lossless_discards"
    })
    void aFaultIsNamedInThePollInWhichItPassesItsLimitAndEndsWithTheHold(
            String driver, String counter, long eachPoll, int polls, String kind) {
        start(driver);
        for (int poll = 1; poll < polls; poll++) {
            add(counter, eachPoll);
            assertThat(node.poll().findings()).isEmpty();
        }
        add(counter, eachPoll);
        Verdict verdict = node.poll();

        assertThat(kinds(verdict)).containsExactly("rail0 " + kind + " degraded " + counter);
        assertThat(verdict.reason()).contains(counter).endsWith("; it is cabled to leaf0 port swp7");
        assertThat(node.afterMinutes(9).findings()).hasSize(1);
        assertThat(node.afterMinutes(1).findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"rx_pcs_symbol_err_phy, 1000, link_errors", "link_down_events_phy, 1, flapping"})
    void aBadCableDrainsOnlyIfTheOperatorSaysSo(String counter, long eachPoll, String kind) {
        start("mlx5");
        node.thresholds("1");
        for (int poll = 0; poll < 3; poll++) {
            add(counter, eachPoll);
            node.poll();
        }
        assertThat(kinds(node.state.verdict())).containsExactly("rail0 " + kind + " degraded " + counter);
        assertThat(node.state.verdict().findings()).noneMatch(Finding::drains);
        assertThat(node.state.verdict().reason()).contains("this drains only with --health.netdev-drains");

        node.thresholds();
        letDrain();
        Observation now = Observation.of(node.interfaces.apply(node.tree.read(node.clock)));
        assertThat(kinds(RuleOverlay.verdict(node.rules, node.state, now)))
                .as("check beside an agent")
                .containsExactly("rail0 " + kind + " unhealthy " + counter);
        assertThat(kinds(node.poll())).containsExactly("rail0 " + kind + " unhealthy " + counter);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rx_prio3_pause_duration",
                "tx_prio3_pause_duration",
                "tx_pause_storm_error_events",
                "rp_cnp_handled",
                "rx_icrc_encapsulated",
                "rx_crc_errors_phy",
                "rx_prio3_discards"
            })
    void whatIsNotTheCableNeverDrainsByTheFlagOrTheGeneralThreshold(String counter) {
        start("mlx5");
        node.thresholds("1");
        letDrain();
        for (int poll = 0; poll < 8; poll++) {
            add(counter, 15_000_000);
            node.poll();
        }
        assertThat(node.poll().health()).isEqualTo(Health.DEGRADED);
    }

    @Test
    void aThresholdThatNamesAStatisticDrainsAndOffSilencesIt() {
        node.thresholds("rx_discards_phy=5", "tx_pause_storm_error_events=off");
        start("mlx5").add("rx_discards_phy", 5).add("tx_pause_storm_error_events", 1);

        assertThat(node.line())
                .isEqualTo("unhealthy: rail0: rx_discards_phy increased more than threshold (0 -> 5, threshold=5)");
        assertThat(node.state.verdict().findings()).hasSize(1);
    }

    @Test
    void crcErrorsBesideSymbolErrorsAreTheCables() {
        start("mlx5").add("rx_pcs_symbol_err_phy", 8).add("rx_crc_errors_phy", 150);

        assertThat(kinds(node.poll())).containsExactly("rail0 link_errors degraded rx_crc_errors_phy");
    }

    @Test
    void oneStraySymbolErrorDoesNotPutAFloodOfBadFramesOnThisCable() {
        Nic nic = start("mlx5");
        letDrain();
        for (int poll = 0; poll < 5; poll++) {
            nic.add("rx_pcs_symbol_err_phy", 1).add("rx_crc_errors_phy", 50_000);
            assertThat(kinds(node.poll())).containsExactly("rail0 path_errors degraded rx_crc_errors_phy");
        }
    }

    @Test
    void oneFaultThatMovesSeveralCountersIsOneFinding() {
        Nic nic = start("mlx5").set("carrier_down_count", "0");
        node.poll();
        nic.add("rx_pcs_symbol_err_phy", 50).add("fec_uncorrectable_blocks", 20).add("rx_crc_errors_phy", 20);
        List.of("np_cnp_sent", "np_ecn_marked_roce_packets").forEach(counter -> add(counter, 40_000_000));
        node.poll();
        nic.add("link_down_events_phy", 1).set("carrier_down_count", "1");

        assertThat(kinds(node.poll()))
                .containsExactlyInAnyOrder(
                        "rail0 link_errors degraded rx_pcs_symbol_err_phy",
                        "rail0 link_fell degraded link_down_events_phy",
                        "rail0 path_congested degraded np_cnp_sent");
    }

    @ParameterizedTest
    @CsvSource({"mlx5, link_down_events_phy", "bnxt_en, link_down_events"})
    void aLinkThatGoesDownEveryFewHoursIsRecurringForADay(String driver, String counter) {
        Nic nic = start(driver);
        for (int occasion = 0; occasion < 3; occasion++) {
            assertThat(node.poll().findings()).isEmpty();
            nic.add(counter, 1);
            node.poll();
            node.afterMinutes(180);
        }

        assertThat(kinds(node.poll())).containsExactly("rail0 recurring degraded");
        assertThat(node.line()).contains("on 3 occasions", "leaf0");
        assertThat(node.afterMinutes(18 * 60).findings()).isEmpty();
    }

    @Test
    void discardsOnALossyPriorityAreCongestion() {
        start("mlx5").add("rx_prio0_discards", 1_000_000).add("rx_discards_phy", 1_000_000);

        assertThat(node.poll().findings()).isEmpty();
    }

    @Test
    void rareChecksTakeAMinutesShareOfALongGap() {
        start("mlx5").add("tx_prio3_pause_duration", 300_000_000);

        assertThat(node.afterMinutes(60).findings()).isEmpty();
    }

    @Test
    void theSameCountersOfAnInfiniBandPortAreNotJudged() {
        AdapterFiles port = node.tree.infiniBand("mlx5_0");
        node.poll();
        port.counter("local_ack_timeout_err", 1_000_000).counter("packet_seq_err", 1_000_000);

        assertThat(node.poll().findings()).isEmpty();
    }

    @Test
    void statisticsStartAfreshWhenTheirInterfaceIsBackAndExcuseNothingElse() {
        Nic nic = start("mlx5");
        nic.inThisNamespace = false;
        assertThat(node.poll().findings()).isEmpty();
        nic.add("link_down_events_phy", 4).add("rx_pcs_symbol_err_phy", 900).inThisNamespace = true;
        assertThat(node.poll().findings()).isEmpty();

        nic.inThisNamespace = false;
        node.poll();
        rails.getFirst().counter("port_rcv_errors", 50);
        assertThat(kinds(node.poll())).containsExactly("rail0 link_errors degraded port_rcv_errors");
    }

    @Test
    void zerosFromFirmwareThatDidNotRespondAreNoBaselineAndARealResetHidesNothing() {
        Nic nic = start("mlx5");
        Map<String, Long> lifetime = Map.of(
                "rx_pcs_symbol_err_phy", 9_000_000L, "link_down_events_phy", 7L, "tx_prio3_pause_duration", 1L << 40);
        nic.statistics.putAll(lifetime);
        node.poll();
        node.afterMinutes(61);
        letDrain();

        lifetime.keySet().forEach(name -> nic.statistics.put(name, 0L));
        assertThat(node.poll().findings()).isEmpty();
        assertThat(node.poll().findings()).isEmpty();
        nic.statistics.putAll(lifetime);
        assertThat(node.poll().findings()).isEmpty();

        lifetime.keySet().forEach(name -> nic.statistics.put(name, 0L));
        node.poll();
        nic.add("rx_pcs_symbol_err_phy", 12);
        assertThat(node.poll().reason()).contains("rx_pcs_symbol_err_phy increased by 12 ");
    }

    @Test
    void aModuleOutsideItsOwnLimitsIsDegradedAndASpareLaneIsNot() {
        var module = new SimModule("SR4", 1);
        module.receiveMicrowatts[3] = 0;
        Nic nic = start("mlx5").plugIn(module);
        letDrain();
        assertThat(node.afterMinutes(1).findings()).isEmpty();

        module.receiveMicrowatts[3] = 100;
        nic.plugIn(module);
        assertThat(node.afterMinutes(1).findings()).singleElement().satisfies(finding -> {
            assertThat(finding.health()).isEqualTo(Health.DEGRADED);
            assertThat(finding.text())
                    .startsWith("rail0: in eth0, module " + module.serialNumber)
                    .endsWith("receive power -10.0 dBm on lane 3, below its alarm limit of -8.4 dBm");
            assertThat(finding.action()).startsWith("Clean the fibre").contains("the module in leaf0 port swp7");
        });
    }

    @Test
    void statisticsThatCannotBeReadMakeTheVerdictUnknownOnlyIfItDependsOnThem() {
        start("mlx5").beforeStatistics = () -> {
            throw new IOException("input/output error");
        };
        assertThat(node.poll().findings()).isEmpty();

        letDrain();
        assertThat(node.line())
                .isEqualTo(
                        "unknown: rail0: could not be checked: eth0: its statistics cannot be read: input/output error");
    }

    @Test
    void aDownLinkHasItsReasonAndItsSwitchPortAlsoForANewProcess() throws IOException {
        start("mlx5").down("no cable is plugged in");
        rails.getFirst().down();
        var file = new StateFolder(folder);
        new StateFile(file).write(new SavedState(node.state, List.of(), Duration.ZERO));
        NodeState restored = new StateFile(file).readIfChanged().orElseThrow().state();
        assertThat(restored).isEqualTo(node.state);
        node.state = restored;
        node.interfaces = kernel.source(node.clock)::poll;

        assertThat(node.poll().reason())
                .isEqualTo(
                        "rail0: port 1 is DOWN (Disabled), and was up before: no cable is plugged in; it was last seen on leaf0 port swp7");
        assertThat(node.events)
                .anyMatch(event ->
                        event.kind().equals("port_down") && event.text().endsWith("leaf0 port swp7"));
    }

    @Test
    void aRailWithAnotherMtuIsNamed() {
        start("mlx5").set("mtu", "1500");

        assertThat(node.line())
                .isEqualTo(
                        "degraded: rail0: eth0 has MTU 1500, and like rails have MTU 9000; it is cabled to leaf0 port swp7");
        nics.get(1).set("mtu", "1500");
        assertThat(kinds(node.poll()))
                .as("a tie")
                .containsExactly("rail0 mtu_mismatch degraded", "rail1 mtu_mismatch degraded");
        nics.forEach(nic -> nic.set("mtu", "1500"));
        assertThat(node.poll().findings()).isEmpty();
    }

    @Test
    void aRailWithOtherPfcOrTrustSettingsIsNamed() {
        start("mlx5").qos = Optional.of(new Qos(List.of(), true));
        nics.get(1).qos = Optional.of(new Qos(List.of(3), false));
        Verdict verdict = node.afterMinutes(1);

        assertThat(kinds(verdict)).containsExactly("rail0 pfc_mismatch degraded", "rail1 pfc_mismatch degraded");
        assertThat(verdict.reason())
                .contains("eth0 has PFC off with trust dscp, and like rails have PFC on priority 3 with trust dscp");
    }

    @Test
    void aRailWhoseGidIsMissingOrElsewhereIsNamed() {
        start("mlx5");
        FakeNetdevs.address(rails.get(0), 2, NO_GID, "");
        FakeNetdevs.address(rails.get(1), 2, NO_GID, "");
        FakeNetdevs.address(rails.get(1), 6, "0000:0000:0000:0000:0000:ffff:0a01:0207", "eth1");

        assertThat(node.poll().reason())
                .isEqualTo("rail0: it has no routable RoCE v2 GID, and like rails have one at index 3;"
                        + " rail1: its RoCE v2 GID for 10.1.2.7 is at index 7, and like rails have theirs at 3");
    }

    @Test
    void railsWithoutAddressesAreFineThoughPodsOrOneRailHaveSome() {
        start("mlx5");
        rails.subList(1, 4).forEach(rail -> FakeNetdevs.address(rail, 2, NO_GID, ""));
        rails.subList(1, 3)
                .forEach(rail -> FakeNetdevs.address(rail, 4, "0000:0000:0000:0000:0000:ffff:0a01:0207", "net1"));

        assertThat(node.poll().findings()).isEmpty();
    }

    @Test
    void twoRailsOnOneSwitchAreNamedOnlyWhereTheOthersAreApart() {
        start("mlx5").cabledTo("leaf1", "swp8");
        Verdict verdict = node.afterMinutes(1);
        assertThat(kinds(verdict)).containsExactly("rail0 shared_switch degraded", "rail1 shared_switch degraded");
        assertThat(verdict.reason()).startsWith("rail0: it is cabled to leaf1 port swp8, the same switch as rail1,");

        nics.get(2).cabledTo("leaf3", "swp8");
        assertThat(node.afterMinutes(1).findings()).as("in pairs").isEmpty();
        nics.forEach(nic -> nic.cabledTo("top-of-rack", nic.name));
        assertThat(node.afterMinutes(1).findings()).as("all on one").isEmpty();
    }

    @Test
    void aFrontEndPortIsNotComparedWithTheRails() {
        start("mlx5");
        kernel.on(node.tree.roce("front").set("board_id", "other"), "mlx5")
                .set("mtu", "1500")
                .cabledTo("leaf0", "swp9");

        assertThat(node.afterMinutes(1).findings()).isEmpty();
    }

    @Test
    void eachMemberOfABondIsJudgedByItself() {
        node.tree.bond(node.tree.roce("mlx5_bond_0"));
        Nic first = kernel.named("eth0", "mlx5").cabledTo("leaf-a", "swp1");
        Nic second = kernel.named("eth1", "mlx5").cabledTo("leaf-b", "swp1");
        node.poll();
        first.add("rx_prio3_pause_duration", 15_000_000);
        second.add("rx_prio3_pause_duration", 15_000_000).add("rx_pcs_symbol_err_phy", 20);
        assertThat(node.poll().findings())
                .singleElement()
                .extracting(Finding::text)
                .asString()
                .startsWith("mlx5_bond_0: rx_pcs_symbol_err_phy of eth1 increased by 20 in 15s")
                .endsWith("UTC; eth1 is cabled to leaf-b port swp1");

        first.down("the module is overheated");
        node.afterMinutes(11);
        first.add("rx_pcs_symbol_err_phy", 1_000_000);
        assertThat(node.poll().reason())
                .isEqualTo(
                        "mlx5_bond_0: in bond0, member eth0 is down: the module is overheated; eth0 was last seen on leaf-a port swp1");
    }

    @Test
    void anIpoibInterfaceIsReportedOnlyIfItWasUp() {
        Nic used = kernel.on(node.tree.infiniBand("mlx5_0"), "mlx5");
        kernel.on(node.tree.infiniBand("mlx5_1"), "mlx5").set("operstate", "down");
        assertThat(node.poll().findings()).isEmpty();
        used.set("operstate", "down");

        assertThat(node.line()).isEqualTo("degraded: mlx5_0: its IPoIB interface ib0 is down, and was up before");
        assertThat(node.acknowledge(Acknowledgement.CLEARED).findings()).isEmpty();
    }

    @Test
    void ipoibGivesAnInfiniBandLinkItsPhysicalCountersAndRepeatsNoFinding() {
        AdapterFiles port = node.tree.infiniBand("mlx5_0");
        Nic ipoib = kernel.on(port, "mlx5");
        node.poll();
        ipoib.add("rx_pcs_symbol_err_phy", 20).add("tx_pause_storm_error_events", 1);
        assertThat(kinds(node.poll())).containsExactly("mlx5_0 link_errors degraded rx_pcs_symbol_err_phy");

        node.afterMinutes(61);
        ipoib.add("link_down_events_phy", 1);
        port.counter("link_downed", 1);
        assertThat(kinds(node.poll())).containsExactly("mlx5_0 link_fell degraded link_downed");
    }
}
