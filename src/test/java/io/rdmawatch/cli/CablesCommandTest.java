package io.rdmawatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Await;
import io.rdmawatch.testing.Run;
import io.rdmawatch.testing.RunningAgent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CablesCommandTest {
    private static final String[] QUICK = {"cables", "--simulate", "--interval=200ms", "--fabric.timeout=20ms"};

    private static RunningAgent agent;

    @BeforeAll
    static void start() throws Exception {
        agent = RunningAgent.inThisJvm(
                "serve",
                "--simulate",
                "--fabric",
                "--collector.cables",
                "--cables.interval=500ms",
                "--poll.interval=200ms",
                "--fabric.timeout=20ms");
        Await.until(
                "the weak lane is found",
                () -> agent.get("/api/v1/cables").body().contains("weak_lane"));
    }

    @AfterAll
    static void stop() throws IOException {
        agent.close();
    }

    @Test
    void aSweepListsTheLeastMarginFirst() {
        Run run = Run.rdmawatch(QUICK);

        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).containsSubsequence("193 cables", "symbol BER", "temperature 83.5 C", "raw BER 2.0e-06");
        assertThat(run.err()).contains("simulated", "1 device does not respond.");
    }

    @Test
    void anAgentGivesTheSameCablesAsASweep() {
        JsonNode swept = json(Run.rdmawatch(
                Stream.concat(Stream.of(QUICK), Stream.of("--format=json")).toArray(String[]::new)));
        JsonNode asked = json(cables("--format=json"));

        assertThat(asked.get("cables").findValuesAsString("id"))
                .hasSize(193)
                .containsExactlyInAnyOrderElementsOf(swept.get("cables").findValuesAsString("id"));
        assertThat(Set.copyOf(asked.findValuesAsString("serial_number")))
                .isEqualTo(Set.copyOf(swept.findValuesAsString("serial_number")));
        assertThat(asked.get("cables").findValues("margin"))
                .extracting(margin -> margin.get("ratio").doubleValue())
                .isSorted();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --hosts=node[001-003]        | 3
            --switch=LEAF04              | 16
            --switch=0x0200000000010630  | 16
            --part=sim-400g              | 97
            --serial=q516u3              | 1
            --serial=SIM68DAKLP713       | 2
            leaf04/4                     | 1
            0x0200000000010630/4         | 1
            node028                      | 1
            node028.cluster.local        | 1
            leaf04 port 4                | 1
            --switch=0x200000000010630   | 16
            SIMKQ516U3POI                | 1
            """)
    void theListCanBeNarrowed(String argument, int cables) {
        JsonNode found = json(cables(argument, "--format=json"));

        assertThat(found.get("cables")).hasSize(cables);
        assertThat(found.get("installed").intValue()).isEqualTo(193);
    }

    @Test
    void oneCableIsShownInFull() {
        Run run = cables("node028");

        assertThat(run.out().lines()).allMatch(line -> line.length() <= 80);
        assertThat(run.out().replaceAll("\\s+", " "))
                .containsSubsequence(
                        "node028 mlx5_0 port 1 <-> leaf04 port 4",
                        "DEGRADED",
                        "Clean the fibre",
                        "PSID",
                        "SIMKQ516U3POI",
                        "FEC bins",
                        "First seen",
                        "2 -4.5 dBm 1.6 dBm 8.4 mA 8.0e-06",
                        "low alarm -8.4 dBm",
                        "leaf04 port 4",
                        "SIM68DAKLP713");
    }

    @Test
    void csvHasARowForEachEnd() {
        assertThat(cables("node028", "--format=csv").out().lines())
                .satisfiesExactly(
                        headings -> assertThat(headings).startsWith("name,guid,port,"),
                        host -> assertThat(host)
                                .startsWith("node028 mlx5_0,")
                                .contains(",SIMKQ516U3POI,", ",weak_lane,"),
                        leaf -> assertThat(leaf).startsWith("leaf04,").contains(",SIM68DAKLP713,"));
    }

    @Test
    void theLinksOfTheAgentCarryTheSerialNumbers() throws Exception {
        assertThat(json(Run.rdmawatch("links", "--agent", agent.url(), "--hosts=node028", "--format=json"))
                        .findValuesAsString("serial_number"))
                .containsExactly("SIMKQ516U3POI", "SIM68DAKLP713");
    }

    @Test
    void aPortHasAtMostSevenSeriesInBaseUnits() throws Exception {
        Map<String, Double> series = agent.scrape();
        String port = "{guid=\"0x02000000000101b0\",port=\"1\"}";

        assertThat(series.keySet())
                .filteredOn(name -> name.startsWith("rdmawatch_cable_") && name.contains("0x02000000000101b0"))
                .hasSize(7);
        assertThat(series)
                .containsEntry("rdmawatch_cable_min_receive_power_watts" + port, 353e-6)
                .containsEntry("rdmawatch_cable_temperature_celsius" + port, 44.25)
                .containsEntry("rdmawatch_cable_symbol_bit_error_ratio" + port, 0.0);
        assertThat(series.get("rdmawatch_cable_raw_bit_error_ratio" + port)).isBetween(1.9e-6, 2.1e-6);
    }

    @Test
    void noMatchAndMisuseGetOneMessage() {
        assertThat(cables("--serial=nothing"))
                .matches(run -> run.exitCode() == 1 && run.out().isEmpty())
                .extracting(Run::err)
                .asString()
                .contains("none of the 193 cables matches");
        assertThat(cables("--simulate"))
                .matches(run -> run.exitCode() == 2)
                .extracting(Run::err)
                .asString()
                .contains("leave one out");
        assertThat(cables("--hosts=node["))
                .matches(run -> run.exitCode() == 2)
                .extracting(Run::err)
                .asString()
                .contains("--hosts");
    }

    private static Run cables(String... args) {
        try {
            return Run.rdmawatch(Stream.concat(Stream.of("cables", "--agent", agent.url()), Stream.of(args))
                    .toArray(String[]::new));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode json(Run run) {
        return JsonMapper.shared().readTree(run.out());
    }
}
