package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The commands on the simulated host with eight RoCE rails. */
class RoceCommandsTest {
    private static final String PASTE = """
            [root@node001 ~]# ethtool -S eth1
            NIC statistics:
                 rx0_packets: %1$d
                 rx_crc_errors_phy: %1$d
                 rx_prio3_pause_duration: 7
            """;

    @TempDir
    Path folder;

    /** A word {@code DEVICE=FAULT} is injected. */
    private static String[] words(String command, String... more) {
        return Stream.concat(
                        Stream.of(command, "--simulate", "--simulate.roce", "--collector.lldp"),
                        Stream.of(more).map(word -> word.matches("mlx5_.=.*") ? "--simulate.host-fault=" + word : word))
                .toArray(String[]::new);
    }

    private static Run run(String command, String... more) {
        return Run.rdmawatch(words(command, more));
    }

    private static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text);
    }

    @ParameterizedTest
    @CsvSource({
        "noisy-cable, link_errors",
        "flapping, flapping",
        "pause-storm, pausing_switch",
        "paused, path_congested",
        "congested, path_congested",
        "icrc-errors, path_errors",
        "lossy-path, path_errors",
        "lossless-drops, lossless_discards",
        "wrong-mtu, mtu_mismatch",
        "pfc-off, pfc_mismatch",
        "no-address, no_routable_gid",
        "miscabled, shared_switch",
        "hot-module, module_alarm"
    })
    void eachFaultDegradesTheNodeAsItsOwnKind(String fault, String kind) {
        Run run = run("status", "mlx5_1=" + fault, "--format=json");

        assertThat(json(run.out()).get("health").asString()).isEqualTo("degraded");
        assertThat(json(run.out()).get("findings").findValuesAsString("kind")).containsOnly(kind);
    }

    @Test
    void statusAndDoctorShowSettingsModulesAndSwitchPorts() {
        assertThat(run("status", "mlx5_4=pfc-off").out())
                .containsPattern("mlx5_4 +eth4 +9000 +off +dscp +3 +roce-leaf4 swp1");
        assertThat(run("status", "eth4").out())
                .contains("SIM-400G-SR4", "10.4.0.1, RoCE v2", "rx_prio3_pause_duration");
        assertThat(run("doctor", RunningAgent.ANY_PORT).out())
                .contains("read those of eth0", "eth7 is cabled to roce-leaf7 port swp1");
    }

    @Test
    void topAndMeasureShowTheTimePaused() {
        assertThat(run("top", "mlx5_1=paused", "--count=1", "--interval=200ms").out())
                .contains("PAUSED", "PAUSING");
        JsonNode port = json(run("measure", "mlx5_1=paused", "--format=json", "--output=-", "--", "sleep", "0.2")
                        .out())
                .at("/ports/1");

        assertThat(port.get("paused_seconds").asDouble())
                .isGreaterThan(0.13)
                .isGreaterThan(10 * port.get("pausing_seconds").asDouble());
    }

    @Test
    void cablesListsThisHostsOwnWithTheLeastMarginFirst() {
        JsonNode cables =
                json(run("cables", "mlx5_3=hot-module", "--format=json").out()).get("cables");

        assertThat(cables).hasSize(8);
        assertThat(cables.at("/0/id").asString()).isEqualTo("mlx5_3/1-roce-leaf3/swp1");
        assertThat(cables.findValuesAsString("kind")).containsOnlyOnce("module_alarm");
        assertThat(run("cables", "mlx5_5=port-down", "eth5").out()).contains("Last down    no cable is plugged in");
    }

    @Test
    void aCableWithErrorsHasItsFindingThoughItsModuleIsWell() {
        assertThat(run("cables", "mlx5_2=noisy-cable", "eth2").out()).contains("DEGRADED", "rx_pcs_symbol_err_phy");
    }

    @Test
    void explainNamesTheCablesSwitchPortAndTheHostThatPauses() throws Exception {
        try (var agent = RunningAgent.inThisJvm(
                words("serve", "mlx5_1=noisy-cable", "mlx5_2=pause-storm", "--poll.interval=200ms"))) {
            Await.until("the first poll", () -> agent.get("/metrics").body().contains("pausing_switch"));

            assertThat(Run.rdmawatch("explain", "--agent", agent.url(), "--hosts=simulated-node")
                            .out()
                            .replaceAll("\\s+", " "))
                    .containsSubsequence(
                            "The likeliest cause is simulated-node mlx5_1",
                            "cabled to roce-leaf1 port swp1",
                            "mlx5_2: this port paused its switch");
        }
    }

    @Test
    void theAgentServesGidsPausesModulesAndTheSwitchPort() throws Exception {
        try (var agent = RunningAgent.inThisJvm(words("serve", "mlx5_3=hot-module"))) {
            Await.until(
                    "the first poll", () -> agent.get("/api/v1/cables").body().contains("module_alarm"));

            JsonNode port = json(agent.get("/api/v1/host").body()).at("/ports/3");
            assertThat(port.at("/gids/3/type").asString()).isEqualTo("RoCE v2");
            assertThat(port.at("/interfaces/0/neighbor/name").asString()).isEqualTo("roce-leaf3");
            assertThat(port.at("/interfaces/0/module/transceiver/part_number").asString())
                    .isEqualTo("SIM-400G-SR4");
            assertThat(Run.rdmawatch("cables", "--agent", agent.url(), "--switch=roce-leaf3")
                            .out())
                    .contains("temperature 83.5 C");
            assertThat(agent.scrape())
                    .containsEntry(
                            "rdmawatch_port_module_temperature_celsius{device=\"mlx5_3\",netdev=\"eth3\",port=\"1\"}",
                            83.5);
        }
    }

    @Test
    void twoSnapshotsDifferInSettingsStatisticsAndSwitchPorts() throws IOException {
        String before = folder.resolve("before.json").toString();
        String after = folder.resolve("after.json").toString();
        run("snapshot", "--output", before);
        run(
                "snapshot",
                "--output",
                after,
                "mlx5_1=wrong-mtu",
                "mlx5_2=miscabled",
                "mlx5_3=lossless-drops",
                "mlx5_4=no-address");
        String serial = json(run("cables", "eth5", "--format=json").out())
                .findValuesAsString("serial_number")
                .getFirst();
        Files.writeString(Path.of(after), Files.readString(Path.of(after)).replace(serial, "SPARE1"));

        assertThat(Run.rdmawatch("diff", before, after).out())
                .contains("1500", "roce-leaf3 port swp2", "rx_prio3_discards", "10.4.0.1 at index 3", serial, "SPARE1");
    }

    /** The pattern to replace, and what with. */
    @ParameterizedTest
    @ValueSource(
            strings = {"^=", "^=\uFEFF", "\n=\r\n", "\n=\n\n", "\n += ", "NIC statistics:\n=", "(?m)^=> ", ": =:\t"})
    void pastedStatisticsDifferHoweverTheyWereSaved(String change) throws IOException {
        String[] parts = change.split("=", 2);
        Path before =
                Files.writeString(folder.resolve("before"), PASTE.formatted(5).replaceAll(parts[0], parts[1]));
        Path after =
                Files.writeString(folder.resolve("after"), PASTE.formatted(1205).replaceAll(parts[0], parts[1]));

        Run run = Run.rdmawatch("diff", before.toString(), after.toString());

        assertThat(run.out())
                .as(run.err())
                .contains("eth1", "rx_crc_errors_phy", "1,200")
                .doesNotContain("rx0_packets");
    }

    @Test
    void aPasteIsComparedWithThePortThatHasItsInterface() throws IOException {
        String before = folder.resolve("before.json").toString();
        run("snapshot", "--output", before);
        Path paste = Files.writeString(folder.resolve("paste"), PASTE.formatted(1200));

        assertThat(Run.rdmawatch("diff", before, paste.toString()).out())
                .containsPattern("mlx5_1.*rx_crc_errors_phy.*1,200");
    }
}
