package io.rdmawatch.source.fabric.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rdmawatch.model.cabling.Wiring;
import io.rdmawatch.model.fabric.FabricSnapshot;
import io.rdmawatch.source.fabric.NodeNameMap;
import io.rdmawatch.testing.FakeTools;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopologyTextTest {
    private static final List<String> CABLES =
            List.of("gpu01 mlx5_0 port 1 - leaf01 port 1 4x NDR", "gpu02 mlx5_0 port 1 - leaf01 port 2 4x NDR");

    @Test
    void bothFormsGiveTheSameCables() throws IOException {
        assertThat(cables(read(FakeTools.RECORDS))).isEqualTo(CABLES);
        assertThat(cables(read(FakeTools.PORTS))).isEqualTo(CABLES);
    }

    @ParameterizedTest
    @ValueSource(strings = {FakeTools.RECORDS, FakeTools.PORTS})
    void aTerminalsLogWillDo(String output) throws IOException {
        String log = "Last login: today\r\n\u001b[01;32mroot@ufm\u001b[0m:~# ibnetdiscover\r\n"
                + output.replace("\t", "    ").replace("\n", "\r\n") + "root@ufm:~# exit";

        assertThat(cables(read(log))).isEqualTo(CABLES);
    }

    @Test
    void aWarningOfLostResponsesMakesTheDiscoveryIncomplete() throws IOException {
        FabricSnapshot sweep = read(
                "src/query_smp.c:195; umad (DR path slid 0; dlid 0; 0,1,3 Attr 0x11:0) bad status 110; Connection timed out\n"
                        + FakeTools.RECORDS);

        assertThat(cables(sweep)).isEqualTo(CABLES);
        assertThat(sweep.discovery().errors()).isOne();
    }

    @Test
    void damagedOutputIsRefusedAndNotTakenForMissingCables() {
        String whole = FakeTools.RECORDS;

        assertThatThrownBy(() -> read(whole.substring(0, whole.lastIndexOf("Ca\t"))))
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> read(whole.replace("lid 11 4xNDR", "lid 11\n4xNDR")))
                .hasMessageContaining("line 4 is damaged: it is cut off or wrapped");
        assertThatThrownBy(() -> read(whole + whole)).hasMessageContaining("two runs");
        assertThatThrownBy(() -> read(FakeTools.PORTS.substring(0, FakeTools.PORTS.lastIndexOf("CA    12"))))
                .hasMessageContaining("damaged");
        assertThatThrownBy(() -> read("CA 'mlx5_0'\n"))
                .hasMessageContaining("neither the output of ibnetdiscover nor a snapshot");
    }

    private static FabricSnapshot read(String text) throws IOException {
        return TopologyText.read(new BufferedReader(new StringReader(text)), "saved", NodeNameMap.EMPTY, Instant.EPOCH);
    }

    private static List<String> cables(FabricSnapshot sweep) {
        return new Wiring(sweep.topology())
                .cables().stream()
                        .map(cable -> cable.a() + " - " + cable.b() + " " + cable.bestRate())
                        .toList();
    }
}
