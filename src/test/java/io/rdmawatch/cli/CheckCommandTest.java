package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.sim.host.AdapterFiles;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.SysfsTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class CheckCommandTest {
    private static final String REASON = "mlx5_11: symbol_error increased more than threshold (0 -> 1, threshold=1)";

    @TempDir
    Path folder;

    private SysfsTree tree;
    private AdapterFiles port;
    private Path state;

    @BeforeEach
    void build() {
        tree = new SysfsTree(folder);
        port = tree.infiniBand("mlx5_11");
        state = folder.resolve("state");
    }

    private Run check(String... flags) {
        return Run.rdmawatch(Stream.concat(Stream.of("check", tree.flag(), "--state.dir=" + state), Stream.of(flags))
                .toArray(String[]::new));
    }

    @Test
    void aRunRemembersForTheNextThatAnInterfaceWasSetDown() {
        AdapterFiles nic = tree.roce("mlx5_1").set("device/net/eth1/flags", "0x1003");
        String rails = "--health.rails=mlx5";
        assertThat(check(rails).exitCode()).isZero();
        nic.down().set("device/net/eth1/flags", "0x1002");
        assertThat(check(rails).exitCode()).isEqualTo(1);
        nic.set("device/net/eth1/flags", "0x1003");

        assertThat(check(rails).out()).contains("DEGRADED", "has no link yet");
        assertThat(check(rails).out()).contains("UNHEALTHY");
    }

    private static String oneLine(Run run) {
        return JsonMapper.shared().readTree(run.out()).toString();
    }

    private Run events(String... flags) {
        return Run.rdmawatch(Stream.concat(Stream.of("events", "--state.dir=" + state), Stream.of(flags))
                .toArray(String[]::new));
    }

    @Test
    void anIncreaseBetweenTwoRunsIsUnhealthyInGpudsShape() {
        assertThat(check("--health.threshold", "1", "--format", "json").exitCode())
                .isZero();
        port.counter("symbol_error", 1);
        Run run = check("--health.threshold", "1", "--format", "json");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(oneLine(run).replaceFirst("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ", "TIME"))
                .startsWith("{\"component\":\"accelerator-nvidia-infiniband\",\"states\":[{\"time\":\"TIME\","
                        + "\"component\":\"accelerator-nvidia-infiniband\",\"name\":\"accelerator-nvidia-infiniband\","
                        + "\"health\":\"Unhealthy\",\"reason\":\"" + REASON + "\",")
                .contains("\"repair_actions\":[\"HARDWARE_INSPECTION\"]");
        assertThat(check().out()).contains("UNHEALTHY", REASON, "to do");
    }

    @ParameterizedTest
    @CsvSource({"text, 0 1 3 2", "json, 0 1 3 2", "nagios, 0 1 3 2", "npd, 0 0 2 1", "slurm, 0 0 0 1"})
    void eachFormatHasItsToolsExitCodes(String format, String healthyDegradedUnknownUnhealthy) {
        var codes = new StringJoiner(" ");
        for (String portState : List.of("4: ACTIVE", "2: INIT", "?", "1: DOWN")) {
            port.set("ports/1/state", portState);
            codes.add(Integer.toString(check("--format", format).exitCode()));
        }

        assertThat(codes).hasToString(healthyDegradedUnknownUnhealthy);
        assertThat(check("--format", format, "--health.threshold", "x").exitCode())
                .isEqualTo(3);
    }

    @Test
    void unknownIsDegradedWithAnErrorInJson() {
        port.unplug();

        assertThat(oneLine(check("--format=json")))
                .contains("\"health\":\"Degraded\"", "\"error\":\"the check could not be made");
    }

    @Test
    void aDevicesNameStaysTextForNagiosAndTheTerminal() {
        tree.bare("a|b\u001b[2J", "ports/1/state=2: INIT");

        assertThat(check("--format=nagios").out().lines().findFirst().orElseThrow())
                .matches("RDMA WARNING - a/b \\[2J: [^|]*\\| active_ports=1;;;0 findings=1;;;0");
        assertThat(check().out() + events().out()).contains("a|b").doesNotContain("\u001b");
    }

    @Test
    void aTypoStopsStartUpAndNamesTheNearest() throws IOException {
        Path config = Files.writeString(folder.resolve("config.yml"), "health:\n  treshold: 5\n");

        assertThat(List.of(
                        check("--config.file", config.toString()),
                        check("--health.threshold", "symbol_eror=1"),
                        check("--format", "nagois"),
                        Run.rdmawatch("serve", tree.flag(), "--health.threshold=link_down=1")))
                .allMatch(run -> run.exitCode() >= 2)
                .map(run -> run.err().replaceFirst("(?s).*did you mean '(.*)'.*", "$1"))
                .containsExactly("health.threshold", "symbol_error", "nagios", "link_downed");
        assertThat(state).doesNotExist();
    }

    @Test
    void aCounterThatOnlyThisHostHasCanHaveARule() {
        port.counter("vendor_fault", 0);
        check("--health.threshold=vendor_fault=2");
        port.counter("vendor_fault", 2);

        assertThat(check("--health.threshold=vendor_fault=2").exitCode()).isEqualTo(2);
    }

    @Test
    void clearAcknowledgesARepairAndEventsTellTheStory() {
        tree.infiniBand("mlx5_12");
        check();
        port.down();
        assertThat(check().exitCode()).isEqualTo(2);
        assertThat(check("--repaired").exitCode()).isEqualTo(2);
        Run cleared = check("--clear");
        assertThat(cleared.exitCode()).isZero();
        assertThat(cleared.err()).contains("no longer expected: mlx5_11\n");
        assertThat(check().exitCode()).isZero();

        assertThat(events().out().lines().map(line -> line.substring(22)))
                .containsExactly(
                        "critical  mlx5_11: port 1 is DOWN (Polling)",
                        "critical  the node is unhealthy: mlx5_11: port 1 is DOWN (Polling), and was up before",
                        "info      an operator reported a repair",
                        "critical  mlx5_11: port 1 is DOWN (Polling)",
                        "info      an operator cleared the findings",
                        "info      mlx5_11 port 1: the finding port_down has ended.",
                        "info      the node is healthy: ok; 1 port is active");
        assertThat(events("--subject=mlx5_11", "--format=csv").out())
                .hasLineCount(4)
                .contains(",port,mlx5_11/1,port_down,");
        assertThat(JsonMapper.shared()
                        .readTree(events("--severity=critical", "--since=1h", "--format=json")
                                .out())
                        .get("events"))
                .hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "{\"version\":1,\"clock\":", "[]", "{\"version\":1}", "\0\0\0\0", "{\"version\":\"x\"}"})
    void aDamagedStateIsSetAsideAndReported(String content) throws IOException {
        check();
        Files.writeString(state.resolve("state.json"), content);
        Run run = check();

        assertThat(run.exitCode()).isZero();
        assertThat(run.err()).contains("is damaged", "state.json.damaged-1");
        assertThat(state.resolve("state.json.damaged-1")).hasContent(content);
        assertThat(events().out()).contains("is damaged");
        assertThat(check().err()).isEmpty();
    }

    @Test
    void aNewerStateIsRefusedAndLeftAlone() {
        AdapterFiles.write(state.resolve("state.json"), "{\"version\":2}");

        assertThat(check().out()).contains("UNKNOWN", "from a newer rdmawatch");
        assertThat(check("--clear").exitCode()).isEqualTo(3);
        assertThat(state.resolve("state.json")).hasContent("{\"version\":2}");
    }

    @Test
    void aStateThatCannotBeSavedIsReportedAndChangesNoVerdict() throws IOException {
        check();
        Files.createDirectories(state.resolve("state.json.draft/in-the-way"));
        assertThat(check().exitCode()).isZero();
        port.down();
        Run run = check();

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("cannot save the state");
        assertThat(check("--clear").err()).contains("nothing was cleared");
    }

    @Test
    void eventsWaitInTheStateWhileTheHistoryCannotBeWritten() throws IOException {
        check();
        Path elsewhere = Files.writeString(folder.resolve("precious"), "keep");
        Files.createSymbolicLink(state.resolve("history.db"), elsewhere);
        port.down();
        Run run = check();
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("history.db is not a plain file");
        assertThat(elsewhere).hasContent("keep");

        Files.delete(state.resolve("history.db"));
        check();
        assertThat(events().out()).hasLineCount(2);
    }

    @Test
    void simulatedStateNeverMixesWithRealState() {
        Run run =
                check("--simulate", "--simulate.host-fault=mlx5_1=flapping", "--simulate.host-fault=mlx5_2=port-down");

        assertThat(run.out()).contains("mlx5_1: the link is flapping", "mlx5_2: port 1 is DOWN");
        assertThat(run.err()).contains("simulated").doesNotContain("were cleared");
        assertThat(check().exitCode()).isZero();
        assertThat(events().out()).isEmpty();
        assertThat(events("--simulate").out()).contains("flapping");
    }

    @Test
    void clearedCountersAreTold() {
        port.counter("symbol_error", 5);
        check();
        port.counter("symbol_error", 0);

        Run run = check();

        assertThat(run.exitCode()).isZero();
        assertThat(run.err()).contains("counters of mlx5_11 were cleared");
    }
}
