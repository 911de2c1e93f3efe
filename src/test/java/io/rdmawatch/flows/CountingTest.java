package io.rdmawatch.flows;

import static io.rdmawatch.flows.Logs.flows;
import static io.rdmawatch.flows.Logs.json;
import static io.rdmawatch.flows.Logs.mac;
import static io.rdmawatch.flows.Logs.pairs;
import static io.rdmawatch.flows.Logs.record;
import static org.assertj.core.api.Assertions.assertThat;

import io.rdmawatch.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CountingTest {
    private static final String JSON = "--format=json";
    private static final List<String> BOTH_ENDS = List.of(
            record(1, 1, 2, 6000, 60, 119),
            record(1, 1, 2, 6000, 120, 179),
            record(2, 1, 2, 2000, 20, 79),
            record(2, 1, 2, 6000, 80, 139),
            record(2, 1, 2, 4000, 140, 199));

    private static long bytes(List<String> rows, String... flags) {
        return json(flows(rows, Stream.concat(Stream.of(JSON), Stream.of(flags)).toArray(String[]::new)))
                .at("/total/bytes")
                .asLong();
    }

    @Test
    void oneRecordIsOnePairWithOrWithoutAHeader() {
        String row =
                "2 3794735123 eni-10000001 01:23:45:67:89:ab 05:23:45:67:89:ab - - - 9 5689 1521232534 1524512343 ACCEPT OK";
        String guide =
                "version accountId  eniId   srcAddress  destAddress  sourcePort destPort protocol packets bytes start   end  action log-status";
        for (List<String> rows :
                List.of(List.of(row), List.of(Logs.HEADER, row), List.of(guide, row.replace(" ", "   ")))) {
            assertThat(pairs(flows(rows, JSON))).containsExactly("01:23:45:67:89:ab 05:23:45:67:89:ab 9 5689");
        }
    }

    @Test
    void aFlowLoggedAtBothEndsCountsOnceInAnyRange() {
        assertThat(bytes(BOTH_ENDS)).isEqualTo(12_000);
        assertThat(bytes(BOTH_ENDS, "--since=1970-01-01T00:02")).isEqualTo(6000);
        assertThat(bytes(BOTH_ENDS, "--until=1970-01-01 01:01:00+01:00")).isEqualTo(2000);
    }

    @Test
    void repeatsAreFoundAlsoWhenTheyNoLongerFitMemory() {
        var rows = new ArrayList<>(Collections.nCopies(270_000, BOTH_ENDS.getFirst()));
        rows.addAll(BOTH_ENDS);
        assertThat(bytes(rows)).isEqualTo(12_000);
        assertThat(bytes(rows.subList(0, 3), "--keep-repeats")).isEqualTo(18_000);
    }

    @Test
    void totalsThatAreTooLowSaySo() {
        List<String> rows = List.of(
                record(1, 1, 2, 900, 60, 119),
                record(2, 1, 2, 500, 7200, 7259),
                "2 1 eni-7 - - - - - - - 60 119 - SKIPDATA");
        assertThat(json(flows(rows, JSON)).get("warnings").toString())
                .contains("1 SKIPDATA record (eni-7)", "the two ends logged different times");
    }

    @Test
    void rejectedAndOneWayFlowsAreListedApart() {
        List<String> rows = List.of(
                record(1, 1, 2, 900, 60, 120), record(1, 2, 1, 500, 60, 120).replace("ACCEPT", "REJECT"));
        assertThat(pairs(flows(rows, JSON))).containsExactly(mac(1) + " " + mac(2) + " 9 900");
        assertThat(flows(rows).out())
                .containsSubsequence(
                        "Top talkers", "120 b/s", "Rejected flows", "500 B", "security group", "one way only", "900 B");
    }

    @Test
    void namesGroupByHostAndStayText(@TempDir Path folder) throws IOException {
        List<String> rows =
                List.of(record(1, 1, 3, 900, 60, 120), record(1, 1, 2, 100, 60, 120), record(3, 2, 3, 500, 60, 120));
        Path csv = Files.writeString(
                folder.resolve("csv"),
                "Our nodes\r\nRack;Host;MAC\r\n7;=a<b>;eni-00000001\r\n7;=a<b>;0A-BC-00-00-00-02\r\n8;c;" + mac(3));
        assertThat(pairs(flows(rows, JSON, "--by=host", "--names=" + csv)))
                .containsExactly("=a<b> c 14 1400", "=a<b> =a<b> 1 100");
        assertThat(flows(rows, "--format=csv", "--by=host", "--top=1", "--names=" + csv)
                        .out())
                .endsWith("second\n'=a<b>,15,1500,25.000,1,100,1.667\n");
        assertThat(flows(rows, "--format=html", "--by=host", "--names=" + csv).out())
                .contains("=a&lt;b&gt; → c: 1.4 kB")
                .doesNotContain("a<b>");
        Path described = Files.writeString(folder.resolve("json"), """
                {"NetworkInterfaces": [{"Attachment": {"InstanceId": "i-3"}, "MacAddress": "%s", "NetworkInterfaceId": "eni-c"}]}""".formatted(mac(3)));
        JsonNode pair = json(flows(rows, JSON, "--by=interface", "--names=" + described))
                .at("/pairs/0");
        assertThat(Stream.of("src", "dst", "dst_host")
                        .map(name -> pair.get(name).asString()))
                .containsExactly("eni-00000001", "eni-c", "i-3");
        Files.writeString(csv, "\"" + mac(3) + "\",\"c, \"\"d\"\"\"\n");
        assertThat(json(flows(rows, JSON, "--names=" + csv))
                        .at("/pairs/0/dst_host")
                        .asString())
                .isEqualTo("c, \"d\"");
        Files.writeString(csv, "eni-1,a\neni-1,b\n");
        assertThat(flows(rows, "--names=" + csv).err()).contains("line 2 gives eni-1 to 'b'");
    }

    @Test
    void aCustomFormatSaysWhatItLacks() {
        Run run = flows(List.of("70 " + mac(2) + " " + mac(1)), JSON, "--record-format=${bytes} ${dstaddr} ${srcaddr}");
        assertThat(json(run).at("/pairs/0/src").asString()).isEqualTo(mac(1));
        assertThat(json(run).at("/pairs/0/packets").isNull()).isTrue();
        assertThat(run.err()).contains("may count twice", "count as accepted");
    }
}
